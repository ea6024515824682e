"""Reading and writing the pack, and deciding."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from apps.deliberation.queries import comments
from apps.evaluations.queries import evaluation
from apps.files.downloads import download
from apps.files.models import Attachment
from apps.packs import actions, writing
from apps.packs.assembly import pack_to_read
from apps.packs.documents import PassageEdit
from apps.packs.drafts import why_not_draft
from apps.packs.keys import signing_keys
from apps.packs.permissions import (
    readiness,
    why_not_comment,
    why_not_decide,
    why_not_issue,
    why_not_sign_off,
    why_not_write,
)
from apps.packs.queries import loose_ends, passages, results_for_pack, signed_pack
from apps.procurements.models import Participant
from apps.web.forms import Form
from apps.web.pages import (
    Request,
    done,
    form_page,
    procurement_page,
    public_page,
)
from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError, require
from evidencepack.core.narrative import Decision
from evidencepack.core.placement import Section
from evidencepack.rendering.sections import render_sections

_NO_AWARD = "none"


@procurement_page
def pack(request: Request, actor: Participant) -> HttpResponseBase:
    document, remarks = pack_to_read(actor), comments(actor)
    context = {
        "sections": [(each, [c for c in remarks if c.section == each.section]) for each in render_sections(document)],
        "readiness": readiness(actor, document) if document.is_draft and not actor.procurement.is_sealed else None,
        "may_comment": not why_not_comment(actor) and len(document.process.people) > 1,
        "may_sign_off": not why_not_sign_off(actor) and len(document.process.people) > 1,
        "signed": None if document.is_draft else signed_pack(actor),
        "may_print": not why_not_draft(actor),
        "may_write": not why_not_write(actor),
        "may_decide": not why_not_decide(actor),
        "may_issue": not why_not_issue(actor),
    }
    return render(request, "packs/pack.html", context)


@procurement_page
def write(request: Request, actor: Participant, section: Section) -> HttpResponseBase:
    require(why_not_write(actor))
    draft, results = writing.draft_of(actor, section), results_for_pack(actor)
    initial = draft.passage.as_json() | {"based_on": request.POST.get("based_on") or None}
    form = Form(PassageEdit, initial, options={"citations": list(draft.citable.items())}, without=["based_on"])

    def save(edit: PassageEdit) -> HttpResponseBase:
        if "move" in request.POST:
            writing.write_passage_moving_scores(actor, section, edit=edit)
            return done(request, "Saved. The sentences with benchmark scores are now in section 9.", "pack")
        writing.write_passage(actor, section, edit=edit)
        return done(request, f"Section {section.number} has been saved.", "pack")

    recommendation = results.analysis.recommendation if results and section is Section.VERDICT else None
    return form_page(
        request,
        form,
        save,
        "packs/write.html",
        section=section,
        revision=draft.revision,
        recommendation=recommendation,
        button="Save",
    )


@procurement_page
def decide(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_decide(actor))
    results = evaluation(actor).results
    assert results, "why_not_decide checks this"
    analysis = results.analysis
    awards = [
        (key, f"{name} (recommended)" if key == analysis.recommendation.candidate else name)
        for key, name in analysis.names.items()
    ]
    form = Form(Decision, options={"award": [*awards, (_NO_AWARD, "No award")]})
    form["award"].is_optional, form["award"].hint = False, "The pack says so if this departs from the recommendation."

    def save(decision: Decision) -> HttpResponseBase:
        # An unanswered question must not pass for a decision to make no award.
        if decision.award is None:
            raise InputError("Choose a candidate, or “No award”.", field="award")
        award = None if decision.award == _NO_AWARD else decision.award
        actions.record_decision(actor, decision=parse(Decision, decision.as_json() | {"award": award}))
        return done(request, "The decision has been recorded. Read the pack once more, then issue it.", "pack")

    return form_page(
        request,
        form,
        save,
        "packs/decide.html",
        title="Record the decision",
        button="Record the decision",
        recommendation=analysis.recommendation,
        reasons=passages(actor)[Section.VERDICT].passage,
        loose_ends=loose_ends(actor),
    )


@public_page
def certificate(request: HttpRequest) -> HttpResponseBase:
    return download(Attachment("trust.pem", signing_keys().trust_pem))
