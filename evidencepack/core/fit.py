"""Five-axis fit: how closely a benchmark resembles the workload. A weight, never pass or fail."""

from pydantic import Field

from evidencepack.core.documents import Choice, Document, RequiredProse


class Level(Choice):
    MATCH = "match"
    PARTIAL = "partial"
    MISMATCH = "mismatch"
    CANNOT_TELL = "cannot_tell"

    @property
    def points(self) -> float:
        return {Level.MATCH: 1.0, Level.PARTIAL: 0.5}.get(self, 0.0)


class AxisRating(Document):
    level: Level = Field(title="Rating")
    reason: RequiredProse = Field(title="Reason")


class Fit(Document):
    """One rating of one benchmark. The field names are those of the workload's five axes."""

    input_type: AxisRating = Field(
        title="Input type and format", description="Same modality, lengths and vocabulary as our traffic?"
    )
    task_framing: AxisRating = Field(
        title="Task framing",
        description="The same kind of job (classify, extract, reason, generate), or only similar-looking?",
    )
    difficulty: AxisRating = Field(title="Difficulty distribution", description="Hard in the way our cases are hard?")
    scoring_rule: AxisRating = Field(
        title="Scoring-rule alignment", description="Does the metric reward what we value and punish what we fear?"
    )
    population: AxisRating = Field(
        title="Population representativeness", description="Our mix of cases, the rare and costly ones included?"
    )

    @property
    def axes(self) -> dict[str, AxisRating]:
        """Each axis's rating under the axis's title."""
        return {str(field.title): getattr(self, name) for name, field in Fit.model_fields.items()}

    @property
    def weight(self) -> float:
        return sum(rating.level.points for rating in self.axes.values()) / len(self.axes)
