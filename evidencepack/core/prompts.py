"""How an item becomes a prompt. It is part of the plan, so every candidate is asked in the same words."""

import re
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated

from pydantic import AfterValidator, Field, field_validator

from evidencepack.core.documents import Document, Name, Prose, RequiredProse
from evidencepack.core.items import Item

DEFAULT_TEMPLATE = "{context}\n\n{input}\n\n{choices}"
MOST_VARIANTS = 20

_PLACEHOLDERS = ("input", "context", "choices")
_NEVER_SENT = frozenset({"source", "target", "targets"})
_BRACED_WORD = re.compile(r"\{\{ *(?P<literal>[^\W\d]\w*) *\}\}|\{ *(?P<name>[^\W\d]\w*) *\}")


def _check_template(template: str) -> str:
    for braced in _BRACED_WORD.finditer(template):
        name, literal = braced["name"], braced["literal"]
        if literal in _PLACEHOLDERS:
            raise ValueError(f"Write {{{literal}}} with single braces.")
        if name in _NEVER_SENT:
            raise ValueError(f"{braced[0]} gives the answer away, so it is never sent to candidates.")
        if name and name not in _PLACEHOLDERS:
            raise ValueError(
                f"{braced[0]} is not a placeholder. Use {{input}}, {{context}} or {{choices}}, "
                f"or write {{{{{name}}}}} to send the word in braces."
            )
    if "input" not in _names_in(template):
        raise ValueError("Put {input} where the item's question goes.")
    return template


def _names_in(template: str) -> set[str]:
    return {braced["name"] for braced in _BRACED_WORD.finditer(template)}


Template = Annotated[RequiredProse, AfterValidator(_check_template)]


class Variant(Document):
    name: Name = Field(title="Name", description="A short name for tables and charts.")
    template: Template = Field(title="Prompt template", description="It takes the same placeholders as the main one.")


class Prompting(Document):
    system: Prose = Field(
        "", title="System prompt", description="Instructions that every candidate gets ahead of each item."
    )
    template: Template = Field(
        DEFAULT_TEMPLATE,
        title="Prompt template",
        description="{input} is the item's question, {context} its passage and {choices} its options or labels. "
        "If you leave the last two out, the passage goes first and the options last.",
    )
    variants: list[Variant] = Field(
        [],
        max_length=MOST_VARIANTS,
        title="Prompt variants",
        description="Other wordings, to see whether the result depends on them. Each one asks every item again.",
    )

    @field_validator("variants")
    @classmethod
    def _names_differ(cls, variants: list[Variant]) -> list[Variant]:
        names = [variant.name.casefold() for variant in variants]
        if repeated := [variant.name for variant in variants if names.count(variant.name.casefold()) > 1]:
            raise ValueError(f"Two variants are called “{repeated[0]}”. Give each its own name.")
        return variants

    @property
    def templates(self) -> dict[str, str]:
        """Each template under its variant's name. The main one comes first, and its name is empty."""
        return {"": self.template} | {variant.name: variant.template for variant in self.variants}


def render_prompt(prompting: Prompting, item: Item, *, variant: str = "", lettered: bool = True) -> str:
    """The text that a candidate gets. The item's choices are options A, B, C when `lettered`, and otherwise labels."""
    layout = _layout(prompting.templates[variant], bool(item.context), bool(item.choices))
    choices = _list_choices(item.choices, lettered) if item.choices else ""
    return layout.format(input=item.input, context=item.context, choices=choices)


@lru_cache(maxsize=256)
def _layout(template: str, has_context: bool, has_choices: bool) -> str:
    """The template as a format string, with a place for all that the item has and no gap for what it lacks."""
    placed = _names_in(template)
    paragraphs = [
        *([] if "context" in placed else ["{context}"]),
        *template.split("\n\n"),
        *([] if "choices" in placed else ["{choices}"]),
    ]
    gaps = {gap for gap, filled in (("{context}", has_context), ("{choices}", has_choices)) if not filled}
    text = "\n\n".join(paragraph for paragraph in paragraphs if paragraph not in gaps)
    return re.sub(_BRACED_WORD.pattern + "|[{}]", _as_format_field, text)


def _as_format_field(braced: re.Match[str]) -> str:
    if braced["name"]:
        return f"{{{braced['name']}}}"
    return braced[0] if braced["literal"] else braced[0] * 2


def _list_choices(choices: tuple[str, ...], lettered: bool) -> str:
    if not lettered:
        return "Answer with exactly one of these labels:\n" + "\n".join(f"- {label}" for label in choices)
    options = "\n".join(f"{option_letter(place)}. {option}" for place, option in enumerate(choices))
    return f"{options}\n\nAnswer with the letter of the right option."


def option_letter(place: int) -> str:
    """A for the first option, and AA after Z."""
    rounds, letter = divmod(place, len(ascii_uppercase))
    return (option_letter(rounds - 1) if rounds else "") + ascii_uppercase[letter]
