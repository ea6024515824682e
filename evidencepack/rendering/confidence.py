"""Section 4's part on stated confidence."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from evidencepack.core import wording
from evidencepack.core.analysis.details.results import Calibration
from evidencepack.rendering.plots import Plot, Point
from evidencepack.rendering.results import Results

_SHARES = [(0, "0%"), (0.5, "50%"), (1, "100%")]


class Panel(NamedTuple):
    name: str
    sentence: str
    brier: str
    plots: tuple[Plot, Plot]


@dataclass(frozen=True)
class Confidence:
    results: Results

    @cached_property
    def panels(self) -> list[Panel]:
        return [self._panel(each) for each in self.results.in_order(self.results.details.calibrations)]

    @property
    def silent(self) -> list[str]:
        stated = {each.candidate for each in self.results.details.calibrations}
        return [result.name for result in self.results.ranked if result.key not in stated]

    def _panel(self, found: Calibration) -> Panel:
        name, colour = self.results.names[found.candidate], self.results.colours[found.candidate]
        reliability = Plot(
            description=f"{name}’s score at each level of confidence",
            x_title="Stated confidence",
            y_title="Score",
            x_ticks=_SHARES,
            points=[Point(each.confidence, each.result, colour) for each in found.bins],
            has_diagonal=True,
        )
        coverage = Plot(
            description=f"{name}’s score when only its surest answers are kept",
            x_title="Answers kept",
            y_title="Score",
            x_ticks=_SHARES,
            points=[Point(each.share, each.result, colour) for each in found.coverage],
            is_joined=True,
        )
        brier = f"{found.brier.score:.3f}, plausibly {found.brier.low:.3f} to {found.brier.high:.3f}"
        return Panel(name, _sentence(name, found), brier, (reliability, coverage))


def _sentence(name: str, found: Calibration) -> str:
    if found.confidence > found.result.high:
        verdict = "it is overconfident"
    else:
        verdict = "it is too modest" if found.confidence < found.result.low else "the two agree"
    sentence = (
        f"{name} was {wording.percent(found.confidence)} sure on average and scored {wording.score(found.result)}: "
        f"{verdict}."
    )
    if len(found.coverage) > 1:
        half = min(found.coverage[:-1], key=lambda step: abs(step.share - 0.5))
        sentence += f" On its surest {wording.percent(half.share)} of answers it scored {wording.score(half.result)}."
    if found.without_confidence:
        sentence += f" That leaves out {wording.count(found.without_confidence, 'answer')} with no confidence."
    return sentence
