"""What the buyer needs and how candidates will be judged, fixed before submissions open."""

from typing import Self

from pydantic import Field, model_validator

from evidencepack.core.criteria import QUALITY, Criterion, MeasuredCriterion, PricedCriterion, RatedCriterion
from evidencepack.core.documents import Document, RequiredProse
from evidencepack.core.gates import Gate, MeasuredGate, Requirement
from evidencepack.core.judging.rubrics import Reviewing, Rubric
from evidencepack.core.measures import CostlyClass, Measure, Traffic, Volume
from evidencepack.core.procedure import Procedure
from evidencepack.core.prompts import Prompting


class Workload(Document):
    """The buyer's work. The last five fields are the axes on which benchmarks are rated."""

    intended_use: RequiredProse = Field(
        title="What will the system be used for?", description="Who uses it, for what, and how often."
    )
    error_cost: RequiredProse = Field(
        title="What does an error cost?", description="What happens when an answer is wrong, and who would notice."
    )
    input_type: RequiredProse = Field(
        title="Input type and format", description="The modality, lengths and vocabulary of your traffic."
    )
    task_framing: RequiredProse = Field(
        title="Task framing", description="The kind of job: classify, extract, reason or generate."
    )
    difficulty: RequiredProse = Field(title="Difficulty distribution", description="What makes your hard cases hard.")
    scoring_rule: RequiredProse = Field(
        title="Scoring-rule alignment", description="What you value in an answer, and what you fear."
    )
    population: RequiredProse = Field(
        title="Population representativeness", description="Your mix of cases, the rare and costly ones included."
    )


class Rules(Document):
    """How candidates are judged. The default is one criterion, quality, and no gates."""

    gates: list[Gate] = Field([], max_length=50)
    criteria: list[Criterion] = Field([QUALITY], max_length=50)
    rubrics: list[Rubric] = Field([], max_length=8)
    reviewing: Reviewing = Field(Reviewing(), title="Human review")
    traffic: Traffic = Field(Traffic(), title="The mix of real traffic")
    costly_class: CostlyClass = Field(CostlyClass(), title="The costly class")
    volume: Volume = Field(Volume(), title="Volume and the cost of checking")

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not self.criteria:
            raise ValueError("The plan needs at least one criterion. Add another before you remove this one.")
        for noun, entries in (("gates", self.gates), ("criteria", self.criteria), ("rubrics", self.rubrics)):
            names = [entry.name.casefold() for entry in entries]
            if repeated := next((entry for entry in entries if names.count(entry.name.casefold()) > 1), None):
                raise ValueError(f"Two {noun} are called “{repeated.name}”. Give each its own name.")
        if sum(rubric.is_quality for rubric in self.rubrics) > 1:
            raise ValueError("Only one rubric can be the quality score.")
        for entry in (*self.gates, *self.criteria):
            if lacking := self._what_is_lacking(entry):
                raise ValueError(f"“{entry.name}” needs the plan to say {lacking}.")
        return self

    def _what_is_lacking(self, entry: Gate | Criterion) -> str | None:
        if isinstance(entry, PricedCriterion) and not self.volume.tasks_a_year:
            return "how many tasks there are a year"
        if isinstance(entry, MeasuredGate) and entry.slice and not self.traffic.column:
            return "which slice column describes the traffic"
        if not isinstance(entry, MeasuredGate | MeasuredCriterion):
            return None
        if entry.rubric and entry.rubric not in {rubric.name for rubric in self.rubrics}:
            return f"what the rubric “{entry.rubric}” is"
        if entry.rubric and entry.measure is not Measure.QUALITY:
            return "that its measure is quality, since a rubric gives a share of passes"
        if entry.measure.needs_costly_class and not self.costly_class.label:
            return "which class is costly to miss"
        if entry.measure is Measure.REVIEW_EFFORT and not self.volume.minutes_to_fix:
            return "how long it takes to put a wrong answer right"
        return None

    @property
    def quality_rubric(self) -> Rubric | None:
        return next((rubric for rubric in self.rubrics if rubric.is_quality), None)

    @property
    def requirements(self) -> list[Requirement]:
        return [gate for gate in self.gates if isinstance(gate, Requirement)]

    @property
    def rated_criteria(self) -> list[RatedCriterion]:
        return [criterion for criterion in self.criteria if isinstance(criterion, RatedCriterion)]


class Plan(Rules):
    workload: Workload
    process: Procedure = Field(Procedure(), title="Deadline and approvals")
    prompting: Prompting = Prompting()
    repeats: int = Field(
        1, ge=1, le=100, title="Repeats", description="How many times a live run asks each item. Scores are averaged."
    )
