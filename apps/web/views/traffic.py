"""The share of real traffic in each slice, and which slices are critical."""

from typing import Any

from django.http import HttpResponseBase
from pydantic import Field, create_model

from apps.evaluations.queries import current_test_set
from apps.procurements.documents import Amendment
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from apps.web.views.plan import plan_to_change, unasked
from apps.workflow.actions import save_plan
from apps.workflow.documents import PlanEdit
from evidencepack.core.analysis.results import BLANK_SLICE
from evidencepack.core.documents import Document, parse
from evidencepack.core.errors import NotAllowedError
from evidencepack.core.measures import SliceShare


@procurement_page
def traffic(request: Request, actor: Participant) -> HttpResponseBase:
    content, test_set = plan_to_change(actor), current_test_set(actor)
    if not test_set or not test_set.slice_sizes:
        raise NotAllowedError("This needs a test set with a slice column, such as topic or language.")
    columns, planned = list(test_set.slice_sizes), content["traffic"]
    column = next(each for each in [request.GET.get("column"), planned["column"], columns[0]] if each in columns)
    sizes = {value or BLANK_SLICE: size for value, size in test_set.slice_sizes[column]}
    earlier = {each["value"]: each for each in planned["slices"]} if column == planned["column"] else {}
    slices = {f"slice_{place}": value for place, value in enumerate(sizes)}
    fields: dict[str, Any] = {key: (SliceShare, Field(title=value)) for key, value in slices.items()}
    form = Form(
        create_model("TrafficForm", __base__=Amendment, **fields),
        {key: earlier.get(value, {"value": value}) for key, value in slices.items()},
        without={f"{key}.value" for key in slices} | unasked(actor),
    )

    def save(answers: Document) -> HttpResponseBase:
        given = answers.as_json()
        changes = {"traffic": {"column": column, "slices": [given[key] for key in slices]}, "reason": given["reason"]}
        save_plan(actor, edit=parse(PlanEdit, content | changes))
        return done(request, "The plan has been saved.", "plan")

    rows = [(form[key], sizes[value], sizes[value] / test_set.item_count) for key, value in slices.items()]
    context = {"title": "The mix of real traffic", "button": "Save", "rows": rows, "column": column, "columns": columns}
    return form_page(request, form, save, "plan/traffic.html", **context)
