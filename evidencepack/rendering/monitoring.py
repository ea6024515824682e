"""The chart of checks, for the monitoring page and the addendum."""

from collections.abc import Sequence

from django.utils import dateformat

from evidencepack.core.monitoring.addendum import DatedCheck
from evidencepack.rendering.charts import NEUTRAL, Chart, Group, Mark, colour, score_chart

_MOST_CHECKS = 13


def checks_chart(checks: Sequence[DatedCheck]) -> Chart | None:
    """The award run, then the latest checks. They are given the latest first, and drawn in order of time."""
    if not checks:
        return None
    marks = [
        Mark.of_score(
            f"Check {each.number}, {dateformat.format(each.checked_on, 'j M Y')}",
            colour(1 if each.finding.alerts else 0),
            each.finding.now,
            "Alert" if each.finding.alerts else "No alert",
        )
        for each in reversed(checks[:_MOST_CHECKS])
    ]
    return score_chart([Group([Mark.of_score("At the award", NEUTRAL, checks[0].finding.award), *marks])])
