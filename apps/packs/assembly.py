"""Gathers the record into the pack document, as one person may see it."""

from dataclasses import replace
from itertools import pairwise
from uuid import UUID

from apps.audit.queries import head
from apps.claims.models import ClaimRevision
from apps.clarifications.queries import Exchange, exchanges_by_claim
from apps.evaluations.basis import RunStanding
from apps.evaluations.documents import LiveTerms
from apps.evaluations.models import Results, TestSet
from apps.evaluations.queries import disclosures, main_versions, runs
from apps.fit.permissions import why_not_read_claims
from apps.fit.queries import benchmark_ratings, readable_revisions
from apps.fit.responses import responses
from apps.packs.corrections import with_correction
from apps.packs.failures import tagged_failures
from apps.packs.process import process_record
from apps.packs.queries import correction_open, passages, recorded_decision, results_for_pack, signed_pack
from apps.procurements.models import Participant, PlanVersion
from apps.procurements.queries import plan_versions
from apps.vendors.queries import candidates, display_names, shortlistings
from apps.workflow.queries import own_rule, prose_rule
from evidencepack.core.candidates import Candidate
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.narrative import Passage
from evidencepack.core.pack import local as records
from evidencepack.core.pack.corroboration import Clarification, Corroboration, FirstRating, Ratings, SubmittedClaim
from evidencepack.core.pack.document import Pack
from evidencepack.core.pack.process import Issue, Process, substance_fingerprint
from evidencepack.core.placement import Section
from evidencepack.core.wording import result_sentence


def pack_to_read(actor: Participant) -> Pack:
    """The issued document, unless there is none or it is being corrected: then a draft of the record as it stands."""
    issued = signed_pack(actor)
    return issued.pack if issued and not correction_open(actor) else with_correction(actor, assemble_pack(actor))


def assemble_pack(actor: Participant, *, issue: Issue | None = None) -> Pack:
    written = {section: revision.passage for section, revision in passages(actor).items()}
    closed_passages = {section: passage for section, passage in written.items() if section.is_closed}
    open_passages = {section: passage for section, passage in written.items() if not section.is_closed}
    results, is_blind = results_for_pack(actor), why_not_read_claims(actor)
    rule = prose_rule(actor, results)
    local = _local(actor, results, rule, closed_passages)
    # While submissions are sealed, the chain's length would show how busy the vendors have been.
    last = None if actor.procurement.is_sealed else head(actor.procurement_id)
    pack = Pack.assemble(
        local=local,
        corroboration=None if is_blind else _corroboration(actor, local, open_passages),
        process=Process(),
        chain_head=last.hash if last else "",
        chain_length=last.sequence if last else 0,
    )
    process = process_record(actor, issue, substance_fingerprint(pack.local, pack.corroboration))
    return pack.model_copy(update={"process": replace(rule, named_only=True).withheld(process)})


def _local(
    actor: Participant, results: Results | None, rule: ProseRule, written: dict[Section, Passage]
) -> records.Local:
    """A claim may arrive after the text that quotes it, so scores are withheld here as well as refused on saving."""
    procurement, fixed_text = actor.procurement, replace(rule, named_only=True)
    standings = runs(actor)
    tags, examples = tagged_failures(actor, [each.run for each in standings if each.gives_headline_figures], fixed_text)
    return records.Local(
        title=fixed_text.withheld(procurement.title),
        buyer=procurement.buyer,
        fictional=procurement.fictional,
        plan=fixed_text.withheld(_plan(plan_versions(actor))),
        test_set=fixed_text.withheld(_test_set(main_versions(actor))),
        candidates=_candidates(actor, rule),
        runs=fixed_text.withheld([_run(standing) for standing in standings]),
        tags=tags,
        examples=examples,
        disclosures=[
            records.TestSetDisclosure(
                recipient=fixed_text.withheld(each.recipient), made_on=each.created_at.date(), how=each.how
            )
            for each in disclosures(actor)
        ],
        analysis=results.analysis if results else None,
        decision=_decision(actor),
        passages={
            section: passage.model_copy(update={"text": rule.withheld(passage.text)})
            for section, passage in written.items()
        },
    )


def _plan(versions: list[PlanVersion]) -> records.PlanRecord | None:
    if not versions:
        return None
    amendments = [
        records.Amendment(number=each.number, made_on=each.created_at.date(), reason=each.reason)
        for each in versions
        if each.reason
    ]
    return records.PlanRecord(plan=versions[-1].plan, version=versions[-1].number, amendments=amendments)


def _test_set(versions: list[TestSet]) -> records.TestSetRecord | None:
    if not versions:
        return None
    current = versions[-1]
    return records.TestSetRecord(
        version=current.version,
        item_count=current.item_count,
        fingerprint=current.digest,
        file_name=str(current.file),
        scoring=current.terms.scoring,
        provenance=current.terms.provenance,
        slice_columns=current.terms.slice_columns,
        cluster_column=current.terms.cluster_column,
        earlier_versions=[
            records.EarlierVersion(
                version=earlier.version,
                item_count=earlier.item_count,
                fingerprint=earlier.digest,
                reason=later.terms.reason or "Replaced during planning.",
            )
            for earlier, later in pairwise(versions)
        ],
    )


def _candidates(actor: Participant, rule: ProseRule) -> list[records.CandidateRecord]:
    visible = list(candidates(actor))
    names = display_names(visible)
    rated = [
        (each.candidate.id, records.RatedResponse(criterion=each.criterion.name, text=each.text, agreed=agreed))
        for each in responses(actor)
        if each.text is not None
        for agreed in [each.ratings.agreed.response if each.ratings.agreed else None]
    ]
    # What is withheld from the chair's own words would show a chair who has not rated which guesses are scores.
    is_blind = why_not_read_claims(actor)
    rule_for_system = own_rule(actor) if is_blind else rule
    return [
        records.CandidateRecord(
            key=str(each.id),
            name=names[each.id],
            vendor=str(each.vendor or ""),
            colour=place,
            candidate=_hidden(each.system) if is_blind and each.vendor else rule_for_system.withheld(each.system),
            is_left_out=each.is_left_out,
            responses=[rule.withheld(record) for key, record in rated if key == each.id],
        )
        for place, each in enumerate(visible)
    ]


def _hidden(system: Candidate) -> Candidate:
    return Candidate(name=system.name, model="Hidden until you have rated the benchmarks.")


def _run(standing: RunStanding) -> records.RunRecord:
    run = standing.run
    return records.RunRecord(
        candidate=str(run.candidate_id),
        made_on=run.created_at.date(),
        test_set=run.test_set.name,
        upload=run.provenance,
        endpoint=_asked(run.live) if run.live else None,
        state=records.RunState(run.state),
        counts=not standing.why_not,
        why_not=standing.why_not,
        fingerprint=run.answers_digest,
    )


def _asked(live: LiveTerms) -> records.AskedEndpoint:
    endpoint = live.endpoint
    settings = {"token cap": endpoint.token_cap, "temperature": endpoint.temperature, "repeats": live.repeats}
    return records.AskedEndpoint(model=endpoint.model, host=endpoint.host, settings=settings)


def _decision(actor: Participant) -> records.DecisionRecord | None:
    made = recorded_decision(actor)
    if not made:
        return None
    return records.DecisionRecord(
        decision=made.decision, decided_by=str(made.decided_by), decided_on=made.created_at.date()
    )


def _corroboration(actor: Participant, local: records.Local, written: dict[Section, Passage]) -> Corroboration:
    revisions = {each.id: each for each in readable_revisions(actor)}
    corrected, asked = {each.corrects_id for each in revisions.values()}, exchanges_by_claim(actor)
    ratings = {
        each.benchmark.claims[0].benchmark.key: Ratings(
            agreed=each.agreed.fit if each.agreed else None,
            first=[FirstRating(rater=str(rating.rater), fit=rating.fit) for rating in each.first],
            set_aside=[FirstRating(rater=str(rating.rater), fit=rating.fit) for rating in each.set_aside],
        )
        for each in benchmark_ratings(actor)
    }
    return Corroboration.assemble(
        [_claim(each, revisions, asked.get(each.id, [])) for each in revisions.values() if each.id not in corrected],
        ratings=ratings,
        names=local.names,
        passages=written,
        shortlist={str(key): entry for key, entry in shortlistings(list(candidates(actor))).items()},
        local_results={each.key: result_sentence(each) for each in local.analysis.candidates} if local.analysis else {},
    )


def _claim(revision: ClaimRevision, revisions: dict[UUID, ClaimRevision], asked: list[Exchange]) -> SubmittedClaim:
    figures, earlier = [], revision
    while earlier.corrects_id:
        earlier = revisions[earlier.corrects_id]
        figures.append(earlier.claim.metric.figure)
    return SubmittedClaim(
        id=str(revision.id),
        candidate=str(revision.candidate_id),
        revision=revision.number,
        claim=revision.claim,
        source_file=revision.source_file.name if revision.source_file else "",
        source_digest=revision.source_file.sha256 if revision.source_file else "",
        benchmark_key=revision.benchmark.key,
        split_off=revision.benchmark.is_split_off,
        warnings=revision.warnings,
        file_value=revision.changed_from,
        clarifications=[Clarification(question=each.question, answer=each.answer) for each in asked],
        earlier_figures=figures[::-1],
    )
