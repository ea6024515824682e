"""What a reader should not conclude from the pack, written from its own evidence."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from evidencepack.core import wording
from evidencepack.core.analysis.rubric_results import RubricResult
from evidencepack.core.offers import Facts
from evidencepack.core.pack.local import Local
from evidencepack.core.provenance import PriorUse, Retrieval

THIN_SLICE = 30
"""With fewer items, the range around a middling score is wider than 35 points."""
FEW_REVIEWS = 50
"""With fewer, a judge that errs on one answer in twenty could well go unnoticed."""
_MOST_NAMED = 5


@dataclass(frozen=True)
class Limit:
    title: str
    text: str


def limits_of(local: Local) -> list[Limit]:
    return [Limit(title, text) for title, write in _WRITERS.items() if (text := " ".join(write(local)))]


def _scope(local: Local) -> Iterator[str]:
    if local.analysis is None:
        yield "No candidate has been measured on the buyer's own items, so nothing here shows how any would perform."
        return
    yield (
        f"The results hold for these versions of these systems, on these {wording.count(local.analysis.items, 'item')},"
        " under these scoring rules. A new version, another prompt or a change in the work calls for a new test."
    )
    if unmeasured := [each.name for each in local.shortlisted if each.key not in local.analysis.names]:
        yield f"There is no result for {wording.listed(unmeasured)}."


def _thin_slices(local: Local) -> Iterator[str]:
    if not (local.analysis and local.analysis.candidates):
        return
    thin = sorted((p for p in local.analysis.candidates[0].slices if p.items < THIN_SLICE), key=lambda p: p.items)
    if thin:
        named = [f"{part.column} “{part.value}” ({wording.count(part.items, 'item')})" for part in thin[:_MOST_NAMED]]
        more = [f"{len(thin) - _MOST_NAMED:,} more"] if len(thin) > _MOST_NAMED else []
        yield f"There are fewer than {THIN_SLICE} items for {wording.listed(named + more)}."
        yield "So few items can reveal a large weakness, but cannot show that a candidate is reliable there."


def _rubrics(local: Local) -> list[RubricResult]:
    return local.analysis.rubrics if local.analysis else []


def _subject(rubric: RubricResult) -> str:
    return f"“{rubric.name}”" if rubric.name else "the verdicts made elsewhere"


def _unchecked_judge(local: Local) -> Iterator[str]:
    if unchecked := [rubric for rubric in _rubrics(local) if any(each.is_unchecked for each in rubric.results)]:
        names = {local.names[each.candidate] for rubric in unchecked for each in rubric.results if each.is_unchecked}
        subjects = wording.listed(list(map(_subject, unchecked)))
        yield f"No person has checked the judge on {subjects} for {wording.listed(sorted(names), 'or')}."
        yield "It may be far too kind or harsh, which the ranges do not allow for."
        yield "Such figures meet no gate and earn no points."


def _few_reviews(local: Local) -> Iterator[str]:
    few = []
    for rubric in _rubrics(local):
        samples = [each.result.reviewed for each in rubric.results if each.result and each.narrowing is not None]
        if samples and min(samples) < FEW_REVIEWS:
            few.append(f"{wording.count(min(samples), 'item')} on {_subject(rubric)}")
    if few:
        yield f"People reviewed as few as {wording.listed(few)}."
        yield "The ranges allow for that, and are wide. They are wider still on a slice, which may hold no review."


def _own_judge(local: Local) -> Iterator[str]:
    if judges := local.analysis.judges_also_candidates if local.analysis else []:
        yield f"The model behind the judge{'s' * (len(judges) > 1)} {wording.quoted(judges)} is also a candidate’s."
        yield "Models tend to favour their own answers. Only figures corrected by people allow for that."


def _traffic(local: Local) -> Iterator[str]:
    yield from local.analysis.details.mix_problems if local.analysis else []


def _declarations(local: Local) -> Iterator[str]:
    if local.analysis is None:
        return
    costs, names = local.analysis.details.costs, local.analysis.names
    if costs.compared:
        yield "Costs assume that real tasks are like the test's, in length and in how often they go wrong."
        if unknown := [name for key, name in names.items() if key not in costs.compared]:
            yield f"The cost of {wording.listed(unknown)} is unknown."
    if any(each.facts != Facts() for each in costs.candidates):
        yield "Declared facts, such as where data goes, are taken on trust."


def _test_set(local: Local) -> Iterator[str]:
    if local.test_set is None:
        return
    provenance = local.test_set.provenance
    if provenance.prior_use is PriorUse.USED:
        yield "Some or all of the items were used in prompts or tuning, so scores may be higher than in real use."
    elif provenance.prior_use is PriorUse.UNKNOWN:
        yield "It is not known whether the items were used in prompts or tuning. If so, the scores may be too high."
    if not provenance.sampling:
        yield "How the items were sampled is not recorded, so they may not represent the real work."
    if not provenance.key_verified_by:
        yield "Nobody is recorded as having verified the answer key."


def _retrieval(local: Local) -> Iterator[str]:
    retrieval = local.test_set.provenance.retrieval if local.test_set else None
    if retrieval is Retrieval.SHARED:
        yield "Every candidate was given the same passages, so the results do not show how well each finds its own."
    elif retrieval is Retrieval.OWN:
        yield "Each candidate found its own passages, so the results do not tell a poor search from a poor answer."


def _uploads(local: Local) -> Iterator[str]:
    uploads = {local.names[run.candidate]: run.upload for run in local.runs if run.counts and run.upload}
    if not uploads:
        return
    uploaded = wording.listed(list(uploads))
    yield f"The answers of {uploaded} were uploaded as files, so which system gave them is taken on trust."
    if unwitnessed := [name for name, upload in uploads.items() if not upload.witnessed]:
        yield f"The buyer did not witness the run of {wording.listed(unwitnessed, 'or')}."
    else:
        yield "The buyer witnessed each run."


def _changed_models(local: Local) -> Iterator[str]:
    results = local.analysis.candidates if local.analysis else []
    if changed := [result.name for result in results if result.model_changed]:
        yield f"The model behind {wording.listed(changed)} changed during the run."
        yield "Such a score describes no single system."


def _disclosures(local: Local) -> Iterator[str]:
    if recipients := list(dict.fromkeys(disclosure.recipient for disclosure in local.disclosures)):
        yield f"Test items were disclosed to {wording.listed(recipients)}."
        yield "A system can be tuned to items that its maker has seen, so a further test should use fresh ones."


def _undisclosed(local: Local) -> Iterator[str]:
    for each in local.undisclosed:
        yield f"Claims for {local.names[each.candidate]} do not disclose: {wording.listed(each.conditions).lower()}."
    if local.undisclosed:
        yield "Such claims cannot be reproduced and count for less. No claim affects the recommendation."


_WRITERS: dict[str, Callable[[Local], Iterator[str]]] = {
    "What the results cover": _scope,
    "Thin slices": _thin_slices,
    "An unchecked judge": _unchecked_judge,
    "Few reviews": _few_reviews,
    "A judge that is also a candidate": _own_judge,
    "The mix of traffic": _traffic,
    "The test set": _test_set,
    "Retrieval": _retrieval,
    "Uploaded answers": _uploads,
    "Costs and declared facts": _declarations,
    "A model that changed": _changed_models,
    "Disclosed test items": _disclosures,
    "Undisclosed conditions": _undisclosed,
}
