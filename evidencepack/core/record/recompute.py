"""The finding `recomputed`: the same scorers and the same analysis, run again on the attachments."""

from collections.abc import Sequence
from typing import Any

import orjson

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.analysis.evidence import Evidence
from evidencepack.core.claim_noise import interval_of
from evidencepack.core.claims import Claim
from evidencepack.core.fit import Fit
from evidencepack.core.items import Item, Score
from evidencepack.core.prompts import Prompting
from evidencepack.core.readers.collector import collector_paused
from evidencepack.core.record.differences import TOLERANCE, difference
from evidencepack.core.record.evidence import Rows, answers_to, as_planned, parts_of, with_rows
from evidencepack.core.record.manifest import Kind
from evidencepack.core.record.reading import FaultError, Record, expect
from evidencepack.core.scorers import score_answers
from evidencepack.core.strength import strength_of


@collector_paused()
def check_figures(record: Record) -> int:
    """Gives the number of answers that were scored."""
    evidence = evidence_of(record)
    if found := difference(record.pack["local"]["analysis"], analyse(evidence).as_json()):
        raise FaultError(f"The pack's figures do not follow from its evidence: {found}.")
    return sum(len(each.answers) for part in parts_of(evidence).values() for each in part.candidates)


def evidence_of(record: Record) -> Evidence:
    sets, parts = {each.name: each for each in record.manifest.test_sets}, parts_of(record.outline)
    planned = Prompting.model_validate(record.of_kind(Kind.PLAN)[-1].content["prompting"])

    def rows_of(name: str, candidate: str, items: Sequence[Item]) -> Rows:
        (run,) = (each for each in sets[name].runs if each.candidate == candidate)
        answers = answers_to(items, record.answers(run))
        scores = score_answers(items, answers, parts[name].scoring)
        _check_scores(record.lines(run.scores), scores, run.scores)
        asked = record.records[run.record].content.get("prompting")
        return as_planned((answers, scores), Prompting.model_validate(asked) if asked else None, planned)

    return with_rows(record.outline, lambda name: record.items(sets[name]), rows_of)


def _check_scores(lines: list[bytes], scores: Sequence[Score], name: str) -> None:
    found = {(score.item_id, score.repeat, score.variant): score for score in scores}
    for row in map(orjson.loads, lines):
        score = found.pop((row["item_id"], row.get("repeat", 0), row.get("variant", "")), None)
        stated = row["outcome"], row.get("extracted", "")
        if not score or abs(score.value - row["value"]) > TOLERANCE or (score.outcome, score.extracted) != stated:
            raise FaultError(f"The score of item {row['item_id']:.60} in {name} does not follow from its answer.")
    expect(not found, f"Some answers have no score in {name}.")


def check_strengths(corroboration: dict[str, Any]) -> None:
    agreed = {each["key"]: Fit.model_validate(each["agreed"]) for each in corroboration["benchmarks"] if each["agreed"]}
    for stated in corroboration["claims"]:
        claim = Claim.model_validate(stated["claim"])
        fit, interval = agreed.get(stated["benchmark_key"] or claim.benchmark_key), interval_of(claim)
        weighed = {"strength": strength_of(claim, fit).as_json(), "interval": interval.as_json() if interval else None}
        if found := difference({name: stated[name] for name in weighed}, weighed):
            whose = f"{stated['candidate_name']}’s claim on {claim.tested.benchmark}"
            raise FaultError(f"The strength of {whose} does not follow from its fit and disclosure: {found}.")
