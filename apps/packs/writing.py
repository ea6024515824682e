"""The committee's own words in the pack."""

from apps.audit.models import committed
from apps.fit.permissions import why_not_read_claims
from apps.packs.assembly import assemble_pack
from apps.packs.documents import PassageEdit
from apps.packs.models import PassageRevision
from apps.packs.permissions import why_not_write
from apps.packs.queries import passages, results_for_pack
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, Phase
from apps.procurements.queries import current_plan
from apps.workflow.queries import plan_rule, prose_rule
from evidencepack.core.documents import Document, parse
from evidencepack.core.errors import InputError, Problem, require
from evidencepack.core.narrative import VERDICT_LIMIT, Passage
from evidencepack.core.pack.citations import claim_citations, local_citations
from evidencepack.core.placement import PlacementError, Section, move_out


class EditConflictError(InputError):
    shows_the_latest_text = True


class Draft(Document):
    passage: Passage
    revision: int
    """0 until someone writes."""
    citable: dict[str, str]
    """The picker's evidence, by key. A closed section is offered no claim."""


def draft_of(actor: Participant, section: Section) -> Draft:
    pack, last = assemble_pack(actor), passages(actor).get(section)
    # The words may quote scores, which a rater must not see too early.
    require(why_not_read_claims(actor))
    return Draft(
        passage=last.passage if last else Passage(),
        revision=last.number if last else 0,
        citable=local_citations(pack.local) | ({} if section.is_closed else claim_citations(pack.corroboration)),
    )


def write_passage(actor: Participant, section: Section, *, edit: PassageEdit) -> PassageRevision:
    with acting(actor, why_not_write):
        _check_unchanged(actor, section, edit.based_on)
        prose_rule(actor, results_for_pack(actor)).check_text(section, edit.text, edit.citations)
        if edit.citations and (unknown := set(edit.citations) - set(draft_of(actor, section).citable)):
            raise InputError(f"There is no such evidence to cite: {', '.join(sorted(unknown))}.", field="citations")
        if section is Section.VERDICT:
            _check_reasons(actor, edit.text)
        return _save(actor, section, edit.passage)


def write_passage_moving_scores(actor: Participant, section: Section, *, edit: PassageEdit) -> PassageRevision:
    """Save the text, but with each sentence that carries a benchmark score moved to the end of section 9."""
    with acting(actor, why_not_write):
        rule = prose_rule(actor, results_for_pack(actor))
        kept, moved = move_out(edit.text, rule.find(edit.text) if section.is_closed else [])
        if moved:
            there = passages(actor).get(Section.CORROBORATION)
            earlier = there.passage if there else Passage()
            joined = parse(Passage, {"text": f"{earlier.text}\n\n{moved}", "citations": earlier.citations})
            _save(actor, Section.CORROBORATION, joined)
        return write_passage(actor, section, edit=edit.model_copy(update={"text": kept}))


def _check_reasons(actor: Participant, text: str) -> None:
    if len(text) > VERDICT_LIMIT:
        message = f"The verdict fits one page, so use {VERDICT_LIMIT:,} characters or fewer. This has {len(text):,}."
        raise InputError(message, field="text")
    if not text and actor.procurement.phase == Phase.DECIDED:
        raise InputError("A decision must keep its reasons.", field="text")


def _check_unchanged(actor: Participant, section: Section, based_on: int | None) -> None:
    last = passages(actor).get(section)
    if last and based_on not in (None, last.number):
        message = f"{last.author} saved this section while you were writing. Their text: “{last.passage.text}”"
        raise EditConflictError(message, field="text")


def _save(actor: Participant, section: Section, passage: Passage) -> PassageRevision:
    last = passages(actor).get(section)
    number = last.number if last else 0
    revision = PassageRevision.objects.create(
        procurement=actor.procurement, section=section, number=number + 1, author=actor, **committed(passage)
    )
    record(actor, "passage.saved", f"wrote in section {section.number}, {section.label}", passage=revision.digest)
    return revision


def check_placement(actor: Participant) -> None:
    """Check all the text again, since a claim may have arrived after it was saved."""
    rule, plan = prose_rule(actor, results_for_pack(actor)), current_plan(actor)
    problems: list[Problem] = []
    try:
        if plan:
            plan_rule(actor).check(Section.WORKLOAD, plan.plan)
    except PlacementError as error:
        problems += [Problem(f"Amend the plan. {problem.message}") for problem in error.problems]
    for section, revision in passages(actor).items():
        try:
            rule.check_text(section, revision.passage.text, revision.passage.citations)
        except PlacementError as error:
            problems += [Problem(f"Edit section {section.number}. {problem.message}") for problem in error.problems]
    if problems:
        raise PlacementError(problems)
