"""A candidate's prices, declared facts and answers to the plan's questions."""

from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from pydantic import Field, create_model

from apps.procurements.models import Participant
from apps.procurements.queries import current_plan
from apps.vendors.offers import latest_offers, save_offer
from apps.vendors.permissions import why_not_submit_for
from apps.vendors.queries import candidate
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from apps.workflow.queries import own_rule
from evidencepack.core.documents import Document, Prose, parse
from evidencepack.core.errors import require
from evidencepack.core.offers import Offer, OfferPart
from evidencepack.core.plan import Rules


@procurement_page
def offer(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    offered = candidate(actor, candidate_id)
    require(why_not_submit_for(actor, offered))
    version, last = current_plan(actor), latest_offers([offered]).get(offered.id)
    rules, earlier = version.plan if version else Rules(), last.offer if last else Offer()
    requirements = {f"requirement_{place}": each for place, each in enumerate(rules.requirements)}
    criteria = {f"response_{place}": each for place, each in enumerate(rules.rated_criteria)}
    fields: dict[str, Any] = {
        **{
            key: (bool | None, Field(None, title=each.name, description=each.question))
            for key, each in requirements.items()
        },
        **{key: (Prose, Field("", title=each.name, description=each.question)) for key, each in criteria.items()},
    }
    initial = {
        **earlier.as_json(),
        **{key: earlier.requirements.get(each.name) for key, each in requirements.items()},
        **{key: earlier.responses.get(each.name) for key, each in criteria.items()},
    }
    form = Form(
        create_model("OfferForm", __base__=Offer, **fields),
        initial,
        options={"confidential": OfferPart.choices()},
        without=["requirements", "responses"],
    )
    form.inputs.sort(key=lambda each: each.name.startswith("confidential"))
    if rules.volume.currency:
        form["prices"].hint = f"In {rules.volume.currency}. An empty price counts as unknown, not as free."

    def save(answers: Document) -> HttpResponseBase:
        given = answers.as_json()
        values = {
            **{name: given[name] for name in Offer.model_fields},
            "requirements": {each.name: given[key] for key, each in requirements.items() if given[key] is not None},
            "responses": {each.name: given[key] for key, each in criteria.items() if given[key]},
        }
        save_offer(actor, offered, offer=parse(Offer, values), rule=own_rule(actor))
        return done(request, f"The offer for {offered} has been saved.", "candidates")

    lead = "The pack marks all of this as declared, not measured. What is left empty cannot pass a gate or earn points."
    return form_page(request, form, save, title=f"Prices and facts for {offered}", lead=lead, button="Save")
