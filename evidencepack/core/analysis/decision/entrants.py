"""What the decision knows of each candidate."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from evidencepack.core.analysis.columns import find_name
from evidencepack.core.analysis.evidence import CandidateEvidence, Evidence, SideSet
from evidencepack.core.analysis.figures import Cost
from evidencepack.core.analysis.frames import Frames, NoEvidenceError
from evidencepack.core.analysis.item_scores import MAIN_PROMPT, ItemScores, by_variant
from evidencepack.core.analysis.judged import Judged
from evidencepack.core.analysis.layout import Layout
from evidencepack.core.analysis.measures import Performance

Given = TypeVar("Given")


class SideSets:
    """The probes and misuse sets, each prepared when a gate first names it."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._sets = {side.name: side for side in evidence.side_sets if side.items}
        self._frames: dict[str, Frames] = {}

    def performance(self, typed: str, key: str) -> Performance:
        if (name := find_name(typed, list(self._sets))) is None:
            raise NoEvidenceError(f"there is no set of items called “{typed}”")
        if name not in self._frames:
            self._frames[name] = self._prepare(self._sets[name])
        frames = self._frames[name]
        for own in self._sets[name].candidates:
            if own.key == key and (scores := by_variant(own.scores, frames.layout).get(MAIN_PROMPT)):
                return Performance(frames, scores, own.answers, Judged(own, scores, frames, self._evidence.judges))
        raise NoEvidenceError(f"it has not answered the set “{name}”")

    def _prepare(self, side: SideSet) -> Frames:
        column = self._evidence.cluster_column
        is_clustered = all(item.slices.get(column, "").strip() for item in side.items)
        layout = Layout(Evidence(side.items, side.scoring, [], cluster_column=column if is_clustered else ""))
        return Frames(layout, side.scoring, self._evidence.rules, is_main=False)


@dataclass(frozen=True)
class Entrant:
    candidate: CandidateEvidence
    performance: Performance
    prompts: dict[str, ItemScores]
    cost: Cost
    side_sets: SideSets


def answer_to(name: str, answers: Mapping[str, Given]) -> Given | None:
    found = find_name(name, list(answers))
    return None if found is None else answers[found]
