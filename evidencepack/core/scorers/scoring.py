"""The choice of scorer, as the plan records it."""

from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from evidencepack.core.documents import Choice, Document
from evidencepack.core.scorers.choice import ChoiceScorer
from evidencepack.core.scorers.chrf import ChrfScorer
from evidencepack.core.scorers.exact import ExactScorer
from evidencepack.core.scorers.f1 import F1Scorer
from evidencepack.core.scorers.json_fields import JsonScorer
from evidencepack.core.scorers.keyless import GradedScorer, RubricScorer
from evidencepack.core.scorers.label import LabelScorer
from evidencepack.core.scorers.number import NumberScorer
from evidencepack.core.scorers.protocol import Described, KeylessScorer, Scorer


class ScorerName(Choice):
    EXACT = "exact", "Exact text"
    NUMBER = "number", "Number"
    CHOICE = "choice", "Multiple choice"
    LABEL = "label", "One label from a set"
    F1 = "f1", "Word overlap (F1)"
    JSON = "json", "JSON, field by field"
    CHRF = "chrf", "Translation overlap (chrF)"
    RUBRIC = "rubric", "Graded against a rubric, by a judge or people"
    GRADED = "graded", "Verdicts made elsewhere"

    @property
    def needs_key(self) -> bool:
        return self in SCORERS


SCORERS: dict[ScorerName, type[Scorer[Any, Any]]] = {
    ScorerName.EXACT: ExactScorer,
    ScorerName.NUMBER: NumberScorer,
    ScorerName.CHOICE: ChoiceScorer,
    ScorerName.LABEL: LabelScorer,
    ScorerName.F1: F1Scorer,
    ScorerName.JSON: JsonScorer,
    ScorerName.CHRF: ChrfScorer,
}
KEYLESS_SCORERS: dict[ScorerName, type[KeylessScorer]] = {
    ScorerName.RUBRIC: RubricScorer,
    ScorerName.GRADED: GradedScorer,
}
_EVERY_SCORER: dict[ScorerName, type[Described]] = {**SCORERS, **KEYLESS_SCORERS}


class Scoring(Document):
    scorer: ScorerName = Field(
        title="How are answers scored?", description="Choose the kind of answer that your answer key holds."
    )
    tolerance: float = Field(
        0,
        ge=0,
        title="Tolerance",
        description="For numbers only: how far from the key an answer may be and still count, such as 0.01.",
    )
    is_by_program: bool = Field(
        False,
        title="The verdicts made elsewhere come from a program, such as unit tests",
        description="Then they count as they are. A model judge's count only once people have checked a sample.",
    )

    @field_validator("is_by_program")
    @classmethod
    def _is_for_verdicts(cls, is_by_program: bool, info: ValidationInfo) -> bool:
        if is_by_program and info.data.get("scorer", ScorerName.GRADED) is not ScorerName.GRADED:
            raise ValueError("This applies only to verdicts made elsewhere.")
        return is_by_program

    @property
    def is_judged_elsewhere(self) -> bool:
        return self.scorer is ScorerName.GRADED and not self.is_by_program

    @field_validator("tolerance")
    @classmethod
    def _is_for_numbers(cls, tolerance: float, info: ValidationInfo) -> float:
        if tolerance and info.data.get("scorer", ScorerName.NUMBER) is not ScorerName.NUMBER:
            raise ValueError("A tolerance applies only to the number scorer. Set it to 0 or score by number.")
        return tolerance

    @property
    def description(self) -> str:
        """One line on what the scorer rewards and what it cannot see."""
        margin = f", give or take {self.tolerance:,.12g}" if self.tolerance else ""
        source = " The buyer states that a program gave them." if self.is_by_program else ""
        return _EVERY_SCORER[self.scorer].description.format(margin=margin) + source

    @property
    def version(self) -> int:
        return _EVERY_SCORER[self.scorer].version

    @property
    def is_binary(self) -> bool:
        return _EVERY_SCORER[self.scorer].is_binary
