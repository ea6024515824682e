"""What the results say about whether the same evaluation, done a little differently, would pick the same leader."""

from collections.abc import Mapping

from evidencepack.core import wording
from evidencepack.core.analysis.decision.results import GateStatus, Stability
from evidencepack.core.analysis.results import Analysis, VariantResult
from evidencepack.core.pack.findings import ranked


def lead_sentence(analysis: Analysis) -> str:
    advice, names = analysis.recommendation, analysis.names
    if advice.awaits_review:
        return "There is no lead to test until the answers have been graded, and any judge has been checked by people."
    if advice.leader is None:
        return "Every candidate failed a gate, so there is no lead to test."
    leader = names[advice.leader]
    if not advice.leads:
        alone = "Only one candidate was measured" if len(names) == 1 else f"Every rival of {leader} failed a gate"
        return f"{alone}, so there is no lead to test."
    if close := [names[lead.rival] for lead in advice.leads if not lead.is_clear]:
        is_incomplete = any(each.unknown for each in analysis.standings if each.status is not GateStatus.FAILED)
        cause = "What is still unknown, or another sample of items," if is_incomplete else "Another sample of items"
        return f"{cause} could put {wording.listed(close, 'or')} ahead of {leader}."
    rivals = "every rival" if len(advice.leads) == len(names) - 1 else "every rival that failed no gate"
    margin = wording.points(min(lead.low for lead in advice.leads) / 100)
    return f"{leader} stays ahead of {rivals} even at the cautious end of the range, by at least {margin}."


def closest_lead_sentence(analysis: Analysis) -> str:
    advice, names = analysis.recommendation, analysis.names
    if advice.leader is None or not advice.leads:
        return ""
    closest = advice.leads[0]
    return wording.gap_sentence(names[advice.leader], names[closest.rival], closest.as_difference)


def gates_sentence(analysis: Analysis) -> str:
    verbs = {
        GateStatus.MET: "met every gate",
        GateStatus.NOT_SHOWN: "failed no gate, but did not show enough to meet them all",
        GateStatus.FAILED: "failed a gate, which no number of points makes up for",
    }
    names = analysis.names
    groups = {status: [names[s.candidate] for s in analysis.standings if s.status is status] for status in verbs}
    return " ".join(f"{wording.listed(group)} {verbs[status]}." for status, group in groups.items() if group)


def weakest_kind_sentence(stability: Stability, names: Mapping[str, str]) -> str:
    kind, tally = min(stability.by_kind, key=lambda each: each[1].same_first / each[1].versions)
    if tally.same_first == tally.versions:
        return "None of these variations changes which candidate, if any, comes first."
    leaders = sorted(tally.firsts.items(), key=lambda each: (-each[1], names[each[0]]))
    firsts = [f"{names[key]} in {versions:,}" for key, versions in leaders]
    if nobody := tally.versions - sum(tally.firsts.values()):
        firsts.append(f"nobody in {nobody:,}")
    return (
        f"The result is least stable with {kind.label.lower()}. "
        f"In {wording.count(tally.versions, 'such version')}, first place goes to {wording.listed(firsts)}."
    )


def variants(analysis: Analysis) -> dict[str, dict[str, VariantResult]]:
    """Each prompt variant's results under the candidate's key."""
    results: dict[str, dict[str, VariantResult]] = {}
    for result in ranked(analysis):
        for variant in result.variants:
            results.setdefault(variant.name, {})[result.key] = variant
    return results


def variant_sentences(analysis: Analysis) -> list[str]:
    return [_variant_sentence(name, results, analysis) for name, results in variants(analysis).items()]


def _variant_sentence(name: str, results: dict[str, VariantResult], analysis: Analysis) -> str:
    names, opening = analysis.names, f"With the prompt “{name}”"
    if len(results) < len(names):
        answered = wording.listed([names[key] for key in results])
        return f"{opening}, only {answered} answered, so it cannot test the ranking."
    if len(results) == 1:
        return f"{opening}, {ranked(analysis)[0].name} was {wording.result_phrase(*results.values())}."
    best = max(result.score for result in results.values())
    top = [names[key] for key, result in results.items() if result.score == best]
    if len(top) > 1:
        return f"{opening}, {wording.listed(top)} share the highest score."
    if top == [ranked(analysis)[0].name]:
        return f"{opening}, {top[0]} still has the highest score."
    return f"{opening}, the order changes: {top[0]} has the highest score."


def repeat_sentence(analysis: Analysis) -> str:
    repeated = [result for result in ranked(analysis) if result.repeats.most > 1]
    if not repeated:
        return "Each item was answered once, so this pack does not show how far answers vary from one try to the next."
    if any(rubric.is_quality and rubric.name for rubric in analysis.rubrics):
        return "Only the first answer to each item was graded, so this pack does not show how far tries vary."
    counts = [
        f"{result.name} ({'up to ' if result.repeats.is_uneven else ''}{result.repeats.most:,} times)"
        for result in repeated
    ]
    return (
        f"Items were answered more than once by {wording.listed(counts)}. An item's tries are averaged, "
        "so the scores show what a typical try gives and not the best of several."
    )
