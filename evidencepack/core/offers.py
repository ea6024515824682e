"""What a vendor declares with a candidate. None of it is measured, and the pack marks it so."""

from pydantic import Field, ValidationInfo, field_validator

from evidencepack.core.documents import Choice, Document, Line, Prose, RequiredProse


class Prices(Document):
    """An empty price is unknown, never zero."""

    one_off: float | None = Field(None, ge=0, le=1e12, title="One-off price", description="Enter 0 if there is none.")
    yearly: float | None = Field(None, ge=0, le=1e12, title="Price a year", description="Enter 0 if there is none.")
    per_task: float | None = Field(
        None, ge=0, le=1e9, title="Price a task", description="Any token prices below are added to it."
    )
    per_million_input: float | None = Field(None, ge=0, le=1e9, title="Price of a million input tokens")
    per_million_output: float | None = Field(None, ge=0, le=1e9, title="Price of a million output tokens")


class Fact(Choice):
    CONTEXT_WINDOW = "context_window", "Context window, in tokens"
    MEMORY = "memory", "Memory needed, in GB"
    ENERGY = "energy", "Energy, in watt-hours a task"

    @property
    def higher_is_better(self) -> bool:
        return self is Fact.CONTEXT_WINDOW


class Facts(Document):
    context_window: int | None = Field(None, ge=1, le=10**12, title=Fact.CONTEXT_WINDOW.label)
    memory: float | None = Field(None, ge=0, le=1e9, title=Fact.MEMORY.label)
    energy: float | None = Field(None, ge=0, le=1e9, title=Fact.ENERGY.label)
    data_location: Line = Field("", title="Where does the buyer's data go?")


class OfferPart(Choice):
    PRICES = "prices"
    FACTS = "facts", "Declared facts"
    RESPONSES = "responses", "Written responses"
    SYSTEM = "system", "The system's description"


class Offer(Document):
    prices: Prices = Field(Prices(), title="Prices")
    facts: Facts = Field(Facts(), title="Declared facts")
    requirements: dict[str, bool] = Field({}, description="Yes or no to each of the plan's requirements, by its name.")
    responses: dict[str, Prose] = Field({}, description="The written response to each rated criterion, by its name.")
    confidential: list[OfferPart] = Field(
        [],
        title="What is confidential?",
        description="The public edition of the pack withholds it. The committee and auditors still see it.",
    )
    confidential_because: Line = Field(
        "", validate_default=True, title="Why is it confidential?", description="The public edition prints this."
    )

    @field_validator("confidential")
    @classmethod
    def _names_each_part_once(cls, parts: list[OfferPart]) -> list[OfferPart]:
        return [part for part in OfferPart if part in parts]

    @field_validator("confidential_because")
    @classmethod
    def _goes_with_a_mark(cls, reason: str, info: ValidationInfo) -> str:
        if (parts := info.data.get("confidential")) and not reason:
            raise ValueError("Say why this is confidential.")
        if reason and parts == []:
            raise ValueError("Mark what is confidential, or leave this empty.")
        return reason


class Standard(Choice):
    """The steps on which a written response is rated. The plan describes each."""

    POOR = "poor"
    ADEQUATE = "adequate"
    GOOD = "good"
    EXCELLENT = "excellent"

    @property
    def points(self) -> float:
        return 100 * list(Standard).index(self) / (len(Standard) - 1)


class ResponseRating(Document):
    level: Standard = Field(title="Rating")
    reason: RequiredProse = Field(title="Reason")
