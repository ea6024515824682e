"""What the buyer needs and how candidates will be judged, fixed before submissions open."""

from pydantic import Field

from evidencepack.core.documents import Document, RequiredProse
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


class Plan(Document):
    """The default plan has one criterion, quality, and no gates."""

    workload: Workload
    prompting: Prompting = Prompting()
