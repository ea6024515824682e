"""The template library `decision`: the plan's rules in words, and the charts of gates, points and stability."""

from django import template

from evidencepack.core import wording
from evidencepack.core.criteria import Criterion, MeasuredCriterion, PricedCriterion
from evidencepack.core.gates import FactGate, Gate, MeasuredGate
from evidencepack.core.judging.wording import wording_of
from evidencepack.core.measures import SliceShare, Traffic
from evidencepack.core.pack.local import Local
from evidencepack.core.plan import Rules
from evidencepack.rendering.contest import ContestView

MOST_SLICES = 30

register = template.Library()

for phrase in (wording.number, wording.points_are_scores, wording.quoted, wording_of):
    register.filter(phrase.__name__, phrase)


@register.filter
def contest(local: Local) -> ContestView | None:
    return ContestView(local, local.analysis) if local.analysis else None


@register.filter
def demand(gate: Gate) -> str:
    if isinstance(gate, MeasuredGate):
        subject, is_floor = wording.gate_subject(gate), gate.measure.higher_is_better
        limit = wording.limit(gate.measure, gate.limit)
    elif isinstance(gate, FactGate):
        subject, is_floor = f"the declared {wording.FACT_NAMES[gate.fact]}", gate.fact.higher_is_better
        limit = wording.fact(gate.fact, gate.limit)
    else:
        return f"The vendor must answer yes: {gate.question}"
    return f"{subject[0].upper()}{subject[1:]} must be at {'least' if is_floor else 'most'} {limit}."


@register.filter
def weighted_criteria(rules: Rules) -> list[tuple[Criterion, float]]:
    total = sum(criterion.weight for criterion in rules.criteria)
    return [(criterion, criterion.weight / total) for criterion in rules.criteria]


@register.filter
def scale(criterion: Criterion, rules: Rules) -> str:
    if isinstance(criterion, MeasuredCriterion):
        subject = f"Measured {wording.measure_name(criterion)}"
        worst, best = (wording.limit(criterion.measure, anchor) for anchor in (criterion.worst, criterion.best))
    elif isinstance(criterion, PricedCriterion):
        subject = "Yearly price"
        worst, best = (wording.money(anchor, rules.volume.currency) for anchor in (criterion.worst, criterion.best))
    else:
        return "The committee rates the vendor’s written response against the descriptions below."
    return f"{subject}: no points at {worst}, full points at {best}."


@register.filter
def largest_slices(traffic: Traffic) -> list[SliceShare]:
    return sorted(traffic.slices, key=lambda each: (not each.is_critical, -(each.share or 0)))[:MOST_SLICES]


@register.filter
def assumptions(rules: Rules) -> list[tuple[str, str]]:
    """What the plan states about volume, checking and the costly class."""
    volume, costly, stated = rules.volume, rules.costly_class, []
    if volume.tasks_a_year:
        spread = f"One-off prices are spread over {wording.count(volume.years, 'year')}."
        stated.append(("Volume", f"{wording.count(volume.tasks_a_year, 'task')} a year. {spread}"))
    if volume.minutes_to_check or volume.minutes_to_fix:
        check, fix = map(wording.number, (volume.minutes_to_check, volume.minutes_to_fix))
        rate = f", at {wording.money(volume.hourly_cost, volume.currency)} an hour" if volume.hourly_cost else ""
        stated.append(
            ("Checking", f"{check} min to check an answer and {fix} min more to put a wrong one right{rate}.")
        )
    if costly.label:
        share = f" It is {wording.number(costly.prevalence)}% of real traffic." if costly.prevalence else ""
        miss = f"Missing “{costly.label}” costs {wording.number(costly.miss_cost)} times as much as any other error."
        stated.append(("The costly class", miss + share))
    return stated
