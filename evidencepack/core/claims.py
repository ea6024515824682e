"""A vendor's benchmark claim, with its four required fields. It is never a local measurement."""

import re
from typing import Any, Self

from pydantic import Field, GetJsonSchemaHandler, ValidationInfo, field_validator, model_validator
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from evidencepack.core.catalogue import look_up
from evidencepack.core.documents import Choice, Document, Line, Prose, RequiredLine, RequiredProse
from evidencepack.core.spelling import spelling_key

_FILLER = re.compile(
    r"n ?a|n ?d|x+|nil|null|various|here|not applicable|does not apply|no comment|see (above|below)|"
    r"(we )?(do not|don t) know|not sure|no idea|((available|provided) )?(on|upon) request|"
    # These stay a refusal whatever excuse follows them.
    r"(tb[acd]|todo|unknown|unspecified|undisclosed|withheld|redacted|under nda|trade secret"
    r"|(not|cannot|can t|will not|won t)( be)? (available|known|stated?|specified|disclosed?|provided?|shared?)"
    r"|to be (confirmed|determined|decided|announced))( .*)?|confidential|proprietary|pending|"
)
_DOES_NOT_APPLY = re.compile(r"(?:does not apply|not applicable|n/a)\b\W*(?=\w)", re.IGNORECASE)


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def is_filler(text: str) -> bool:
    return _FILLER.fullmatch(_words(text)) is not None


class Disclosure(Choice):
    STATED = "stated"
    NOT_DISCLOSED = "not_disclosed"
    DOES_NOT_APPLY = "does_not_apply"


class Statement(Document):
    """An answer that may be withheld. A plain string also works: the text, "not disclosed" or "does not apply: why"."""

    status: Disclosure = Disclosure.STATED
    text: Prose = ""

    @model_validator(mode="before")
    @classmethod
    def _read_plain_text(cls, data: Any) -> Any:
        given = {"text": data} if isinstance(data, str) else data
        if not isinstance(given, dict) or given.get("status", Disclosure.STATED) != Disclosure.STATED:
            return given
        text = str(given.get("text", "")).strip()
        if _words(text).startswith(("not disclosed", "undisclosed")):
            return {"status": Disclosure.NOT_DISCLOSED}
        if opening := _DOES_NOT_APPLY.match(text):
            return {"status": Disclosure.DOES_NOT_APPLY, "text": text[opening.end() :]}
        return given

    @model_validator(mode="after")
    def _refuse_filler(self) -> Self:
        if self.status is Disclosure.NOT_DISCLOSED:
            if self.text:
                raise ValueError("This is both stated and marked “not disclosed”. Keep one of the two.")
        elif is_filler(self.text):
            if self.status is Disclosure.DOES_NOT_APPLY:
                raise ValueError("Say why this does not apply.")
            opening = f"“{self.text}” is not disclosure. " if self.text else ""
            raise ValueError(f"{opening}State it, answer “not disclosed”, or say why it does not apply.")
        return self

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: CoreSchema, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        return {"anyOf": [{"type": "string"}, handler(schema)]}

    @property
    def is_disclosed(self) -> bool:
        return self.status is not Disclosure.NOT_DISCLOSED

    def __str__(self) -> str:
        if self.status is Disclosure.STATED:
            return self.text
        return f"{self.status.label}: {self.text}" if self.text else self.status.label


def _substantial(text: str) -> str:
    if is_filler(text):
        raise ValueError(f"“{text}” is not an answer. A claim cannot be submitted without this.")
    return text


class Tested(Document):
    benchmark: RequiredLine = Field(title="Benchmark", description="Its name alone, without version or score.")
    version: Statement = Field(title="Benchmark version")
    task: RequiredLine = Field(
        title="Task", description="As the benchmark names it, for example “question answering” or “anatomy”."
    )
    split: Line = Field("", title="Split", description="For example test or validation.")
    items: int | None = Field(None, ge=1, le=10**9, title="Number of items")

    _required = field_validator("benchmark", "task")(_substantial)


class Conditions(Document):
    model_version: Statement = Field(title="Model version", description="The exact model that was tested.")
    configuration: Statement = Field(title="Configuration", description="Prompt format, shots, attempts and tools.")
    quantisation: Statement = Field(title="Quantisation", description="For example bf16 or 4-bit.")
    decoding: Statement = Field(title="Decoding", description="Temperature, sampling and token limit.")
    hardware: Statement = Field(title="Hardware")


class Scale(Choice):
    PERCENT = "percent", "Percent, from 0 to 100"
    FRACTION = "fraction", "Fraction, from 0 to 1"
    OTHER = "other", "Another scale, such as Elo or tokens a second"


class Direction(Choice):
    HIGHER = "higher", "Higher is better"
    LOWER = "lower", "Lower is better"


_SCALE_TOPS = {Scale.PERCENT: 100, Scale.FRACTION: 1}


class Metric(Document):
    name: RequiredLine = Field(title="Metric", description="For example accuracy or F1.")
    scoring_rule: RequiredProse = Field(title="Scoring rule", description="In plain words: what earns a point?")
    scale: Scale = Field(title="Scale")
    direction: Direction = Field(title="Direction")
    value: float = Field(title="Value", ge=-1e15, le=1e15)
    stderr: float | None = Field(None, ge=0, le=1e12, title="Standard error", description="On the value’s own scale.")
    uncertainty: Line = Field("", title="Other uncertainty", description="For example “the range of five runs”.")

    _required = field_validator("name", "scoring_rule")(_substantial)

    @field_validator("value", mode="before")
    @classmethod
    def _is_no_truth_value(cls, value: Any) -> Any:
        if isinstance(value, bool):
            raise ValueError("Enter a number.")
        return value

    @field_validator("value")
    @classmethod
    def _lies_on_its_scale(cls, value: float, info: ValidationInfo) -> float:
        top = _SCALE_TOPS.get(info.data.get("scale", Scale.OTHER))
        if top and not 0 <= value <= top:
            raise ValueError(f"{value:g} is not on the scale you chose, which runs from 0 to {top}.")
        return value

    @property
    def figure(self) -> str:
        """The value as the vendor gave it."""
        return f"{self.value:,.12g}" + ("%" if self.scale is Scale.PERCENT else "")


class Relevance(Document):
    statement: Statement = Field(
        title="Relevance to the workload",
        description="Compare the benchmark with the workload on input type, task framing, difficulty, scoring rule "
        "and population.",
    )


class RunBy(Choice):
    VENDOR = "vendor", "The vendor or the model's maker"
    THIRD_PARTY = "third_party", "An independent party"
    UNKNOWN = "unknown", "Not known"


class YesNoUnknown(Choice):
    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown", "Not known"


class Origin(Document):
    source: RequiredLine = Field(title="Source", description="The report, model card or address that gives the result.")
    run_by: RunBy = Field(RunBy.UNKNOWN, title="Who ran the benchmark?")
    same_system: YesNoUnknown = Field(YesNoUnknown.UNKNOWN, title="Is the system tested the one on offer?")
    setups_tried: int | None = Field(
        None, ge=1, le=10**6, title="Set-ups tried", description="How many were tried, counting the one reported."
    )
    human_filtering: Prose = Field("", title="Human filtering", description="Did people select or edit any answers?")
    contamination: YesNoUnknown = Field(
        YesNoUnknown.UNKNOWN, title="Were the benchmark's items in the training data (contamination)?"
    )
    saturation: YesNoUnknown = Field(
        YesNoUnknown.UNKNOWN, title="Do leading systems all score near the top (saturation)?"
    )

    _required = field_validator("source")(_substantial)


class Claim(Document):
    tested: Tested = Field(title="What was tested")
    conditions: Conditions = Field(title="Under which conditions")
    metric: Metric = Field(title="By which metric")
    relevance: Relevance = Field(title="How closely it matches the workload")
    origin: Origin = Field(title="Where the result comes from")

    @property
    def named_conditions(self) -> dict[str, Statement]:
        return {str(field.title): getattr(self.conditions, name) for name, field in Conditions.model_fields.items()}

    @property
    def disclosures(self) -> dict[str, Statement]:
        """The seven things whose disclosure counts toward strength."""
        return {
            "Benchmark version": self.tested.version,
            **self.named_conditions,
            "Relevance statement": self.relevance.statement,
        }

    @property
    def undisclosed(self) -> list[str]:
        return [name for name, statement in self.disclosures.items() if not statement.is_disclosed]

    @property
    def benchmark_key(self) -> str:
        """Claims with the same key share one fit rating, whoever made them."""
        version = self.tested.version.text if self.tested.version.status is Disclosure.STATED else ""
        version = re.sub(r"^v(ersion)?\s*(?=\d)", "", version, flags=re.IGNORECASE)
        known = look_up(self.tested.benchmark)
        name = known.name if known else self.tested.benchmark
        return "|".join(map(spelling_key, (name, version, self.tested.task, self.metric.name)))
