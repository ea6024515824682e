"""Typed documents: one definition gives the validation, the web form and the API schema."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import ErrorDetails

from evidencepack.core.errors import InputError, Problem

NAME_LIMIT = 80
LINE_LIMIT = 200
PROSE_LIMIT = 5_000

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


def _tidy_prose(text: Any) -> Any:
    return _CONTROL_CHARACTERS.sub(" ", text.replace("\r\n", "\n")) if isinstance(text, str) else text


def _tidy_line(text: Any) -> Any:
    return " ".join(_tidy_prose(text).split()) if isinstance(text, str) else text


Line = Annotated[str, Field(max_length=LINE_LIMIT), BeforeValidator(_tidy_line)]
RequiredLine = Annotated[str, Field(min_length=1, max_length=LINE_LIMIT), BeforeValidator(_tidy_line)]
ShortLine = Annotated[str, Field(max_length=NAME_LIMIT), BeforeValidator(_tidy_line)]
Name = Annotated[str, Field(min_length=1, max_length=NAME_LIMIT), BeforeValidator(_tidy_line)]
Prose = Annotated[str, Field(max_length=PROSE_LIMIT), BeforeValidator(_tidy_prose)]
RequiredProse = Annotated[str, Field(min_length=1, max_length=PROSE_LIMIT), BeforeValidator(_tidy_prose)]


class Document(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, allow_inf_nan=False)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


class Choice(StrEnum):
    """A closed set of answers, each with the words that people see for it."""

    label: str

    def __new__(cls, value: str, label: str = "") -> Self:
        member = str.__new__(cls, value)
        member._value_ = value
        member.label = label or value.replace("_", " ").capitalize()
        return member

    @classmethod
    def choices(cls) -> list[tuple[str, str]]:
        return [(member.value, member.label) for member in cls]


AnyDocument = TypeVar("AnyDocument", bound=Document)


def parse(kind: type[AnyDocument], data: Any) -> AnyDocument:
    """Validate what a person or a program sent, with one plain message per field."""
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        raise InputError(_problem(details) for details in error.errors()) from None


_MESSAGES: Mapping[str, str] = {
    "missing": "This needs an answer.",
    "string_too_short": "This needs an answer.",
    "too_short": "This needs an answer.",
    "too_long": "Use at most {max_length:,}.",
    "string_too_long": "Use {max_length:,} characters or fewer.",
    "extra_forbidden": "There is no such field.",
    "enum": "Choose {expected}.",
    "float_parsing": "Enter a number in digits, with a point for decimals, such as 92.4.",
    "datetime_from_date_parsing": "Enter a date and time, such as 2030-03-31T12:00.",
    "timezone_naive": "Give the local time without an offset, and name the time zone apart.",
    "int_parsing": "Enter a whole number in digits, such as 1200.",
    "greater_than_equal": "Enter {ge} or more.",
    "less_than_equal": "Enter {le} or less.",
    "model_type": "Send an object with named fields.",
    "value_error": "{error}",
}


def _problem(details: ErrorDetails) -> Problem:
    try:
        message = _MESSAGES[details["type"]].format(**details.get("ctx", {}))
    except KeyError:
        message = details["msg"].rstrip(".") + "."
    return Problem(message, ".".join(str(step) for step in details["loc"]))
