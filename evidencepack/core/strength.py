"""How much a benchmark claim counts as evidence: fit weight × disclosure, with caps. Its score plays no part."""

from collections.abc import Iterator
from fractions import Fraction

from evidencepack.core.claims import Claim, Disclosure, YesNoUnknown
from evidencepack.core.documents import Choice, Document
from evidencepack.core.fit import Fit, Level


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
        for cap, reason in _caps(claim, zero_axes):
            grade = min(grade, cap, key=lambda each: each.standing)
            notes.append(f"Strength is at most {cap}, because {reason}.")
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


def _caps(claim: Claim, zero_axes: list[str]) -> Iterator[tuple[Grade, str]]:
    named = "; ".join(title.lower() for title in zero_axes)
    if len(zero_axes) == 1:
        yield Grade.MODERATE, f"one axis of fit is rated 0 ({named})"
    elif zero_axes:
        yield Grade.WEAK, f"{len(zero_axes)} axes of fit are rated 0 ({named})"
    if claim.origin.contamination is YesNoUnknown.YES:
        yield Grade.WEAK, "the benchmark's items are known to have been in the training data"
    if claim.conditions.model_version.status is not Disclosure.STATED:
        yield Grade.WEAK, "the claim does not name the model version that was tested"
    if claim.origin.same_system is YesNoUnknown.NO:
        yield Grade.WEAK, "the system tested is not the one on offer"
    elif claim.origin.same_system is YesNoUnknown.UNKNOWN:
        yield Grade.WEAK, "the claim does not state that the system tested is the one on offer"
