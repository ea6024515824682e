"""How much a benchmark claim counts as evidence: fit weight × disclosure, with caps. Its score plays no part."""

from collections.abc import Iterator
from fractions import Fraction

from evidencepack.core.claims import Claim, Disclosure, YesNoUnknown
from evidencepack.core.documents import Choice, Document
from evidencepack.core.fit import Fit, Level
from evidencepack.core.wording import listed


class Grade(Choice):
    STRONG = "strong"
    MODERATE = "moderate"
    WEAK = "weak"
    NONE = "none"
    ASSERTION = "assertion"

    @property
    def standing(self) -> int:
        """Higher for stronger evidence."""
        return -list(Grade).index(self)


class Strength(Document):
    grade: Grade
    value: float | None
    """Fit weight × disclosure, before any cap. None for an assertion."""
    fit_weight: float | None
    """None until the committee has agreed a fit."""
    disclosure: float
    zero_axes: list[str]
    adjacent: bool
    notes: list[str]


def strength_of(claim: Claim, fit: Fit | None) -> Strength:
    axes = fit.axes if fit else {}
    zero_axes = [title for title, rating in axes.items() if not rating.level.points]
    adjacent = sum(rating.level is Level.MISMATCH for rating in axes.values()) >= 2
    disclosure = 1 - Fraction(len(claim.undisclosed), len(claim.disclosures))

    grade, value, notes = Grade.ASSERTION, None, list(_reasons_for_no_weight(claim, fit))
    if fit and not notes:
        # In floats 0.7 × 5/7 falls just short of 0.5, and of its grade.
        exact = Fraction(fit.weight).limit_denominator(100) * disclosure
        grade, value = _grade_of(exact), float(exact)
        grade, notes = _capped(grade, claim, zero_axes)
    if adjacent:
        notes.append("The benchmark tests an adjacent capability and corroborates only weakly.")
    return Strength(
        grade=grade,
        value=value,
        fit_weight=fit.weight if fit else None,
        disclosure=float(disclosure),
        zero_axes=zero_axes,
        adjacent=adjacent,
        notes=notes,
    )


def _grade_of(value: Fraction) -> Grade:
    if value >= Fraction(3, 4):
        return Grade.STRONG
    if value >= Fraction(1, 2):
        return Grade.MODERATE
    return Grade.WEAK if value else Grade.NONE


def _reasons_for_no_weight(claim: Claim, fit: Fit | None) -> Iterator[str]:
    if not any(statement.is_disclosed for statement in claim.named_conditions.values()):
        yield "No test condition is disclosed, so the claim is an assertion with no weight."
    if fit is None:
        yield "The committee has agreed no fit for this benchmark, so the claim is an assertion with no weight."


def _capped(earned: Grade, claim: Claim, zero_axes: list[str]) -> tuple[Grade, list[str]]:
    """A cap is mentioned only where it sets the grade. Axes rated 0 are always named."""
    unfit = f"fit is rated 0 on {listed(zero_axes).lower()}"
    caps = [(Grade.WEAK if len(zero_axes) > 1 else Grade.MODERATE, unfit)] if zero_axes else []
    caps += [(Grade.WEAK, doubt) for doubt in _doubts(claim)]
    grade = min([earned, *(cap for cap, _ in caps)], key=lambda each: each.standing)
    reasons = [reason for cap, reason in caps if cap is grade and grade is not earned]
    notes = [f"Strength is at most {grade}, because {reason}." for reason in reasons]
    if zero_axes and unfit not in reasons:
        notes.append(f"{unfit.capitalize()}.")
    return grade, notes


def _doubts(claim: Claim) -> Iterator[str]:
    if claim.origin.contamination is YesNoUnknown.YES:
        yield "the benchmark's items are known to have been in the training data"
    if claim.conditions.model_version.status is not Disclosure.STATED:
        yield "the claim does not name the model version that was tested"
    if claim.origin.same_system is YesNoUnknown.NO:
        yield "the system tested is not the one on offer"
    elif claim.origin.same_system is YesNoUnknown.UNKNOWN:
        yield "the claim does not state that the system tested is the one on offer"
