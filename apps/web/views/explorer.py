from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect, render

from apps.evaluations.documents import Tagging
from apps.evaluations.explorer import ITEMS_PER_PAGE, Filters, Showing, explorer
from apps.evaluations.permissions import why_not_tag
from apps.evaluations.rows import load_items
from apps.evaluations.tags import tag_answer
from apps.files.downloads import download
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import Request, form_page, link, procurement_page
from evidencepack.core.documents import parse
from evidencepack.core.errors import require
from evidencepack.core.export import FileFormat
from evidencepack.core.items import Outcome

_SLICES_OFFERED = 100
_EXPORTS: dict[str, FileFormat] = {"csv": "csv", "xlsx": "xlsx"}


def _chosen(request: Request) -> dict[str, str]:
    return {name: value for name, value in request.GET.dict().items() if value and name in Filters.model_fields}


@procurement_page
def answers(request: Request, actor: Participant) -> HttpResponseBase:
    exploring, filters = explorer(actor), parse(Filters, _chosen(request))
    if file_format := _EXPORTS.get(request.GET.get("export", "")):
        return download(exploring.export(filters, file_format))
    page = Paginator(range(exploring.matching(filters).count()), ITEMS_PER_PAGE).get_page(filters.page)
    slices = [
        (f"{column}={value}", f"{column}: {value}")
        for column, sizes in exploring.test_set.slice_sizes.items()
        for value, _ in sizes[:_SLICES_OFFERED]
        if value
    ]
    menus = {
        "show": Showing.choices(),
        "candidate": [("", "Any"), *((str(key), name) for key, name in exploring.names.items())],
        "outcome": [("", "Any"), *Outcome.choices()],
        "slice": [("", "Any"), *slices],
    }
    context = {
        "menus": [(name, options, request.GET.get(name, "")) for name, options in menus.items() if len(options) > 1],
        "filters": filters,
        "page": page,
        "rows": exploring.page(filters.model_copy(update={"page": page.number})),
        "may_tag": not why_not_tag(actor),
    }
    return render(request, "results/explorer.html", context)


@procurement_page
def tag(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_tag(actor))
    exploring, item_id = explorer(actor), request.GET.get("item", "")
    compared = exploring.compared(load_items(exploring.test_set.items.filter(item_id=item_id)))
    found = [each for row in compared for each in row.candidates if str(each.candidate) == request.GET.get("of")]
    if not found:
        raise Http404
    about = {"candidate": found[0].candidate, "item": item_id}
    form = Form(Tagging, about | {"tag": found[0].tag.as_json() if found[0].tag else None}, without=about)
    form["tag"].kind = "members"

    def save(tagging: Tagging) -> HttpResponseBase:
        tag_answer(actor, tagging=tagging.model_copy(update={"tag": None}) if "remove" in request.POST else tagging)
        messages.success(
            request, "The tag has been removed." if "remove" in request.POST else "The answer has been tagged."
        )
        return redirect(f"{link(actor, 'explorer')}?{urlencode(_chosen(request))}")

    context = {"item": compared[0].item, "answers": found[0], "title": "Tag this answer", "button": "Save"}
    return form_page(request, form, save, "results/tag.html", **context)
