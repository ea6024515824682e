"""An item's right answers and its options."""

import re
from collections.abc import Sequence
from string import ascii_uppercase
from typing import Any

from evidencepack.core.items import NO_KEY, Item
from evidencepack.core.readers.cells import as_text
from evidencepack.core.readers.columns import ITEMS, Layout, option_position
from evidencepack.core.readers.problems import Problems, counted, quoted
from evidencepack.core.readers.values import converted, json_list, yes_or_no

CANNOT_BE_ANSWERED = "[cannot be answered]"
_CANNOT_BE_ANSWERED = re.compile(r"\[\s*(cannot be answered( from this)?|unanswerable)\s*]", re.IGNORECASE)

Texts = tuple[str, ...]


def read_targets(layout: Layout, problems: Problems, warnings: list[str]) -> list[Texts]:
    table, column = layout.table, layout.column("target") or ""
    targets: list[Texts] = []
    overruled = 0
    rows = zip(
        table.cells[column] if column else [None] * len(table),
        layout.trimmed("target"),
        _answerable(layout, problems),
        strict=True,
    )
    for index, (cell, text, answerable) in enumerate(rows):
        accepted: Texts = (text,)
        try:
            if text.startswith("["):
                # In a JSON file, a string that looks like a list is still a string.
                accepted = _accepted(text, cell if table.is_json else json_list(text))
        except ValueError as error:
            problems.add(table.message(index, f"{quoted(text)} in {quoted(column)} {error}"))
        if answerable is False:
            overruled += any(accepted)
            accepted = ()
        elif accepted == NO_KEY and layout.kind is ITEMS:
            cause = f"{quoted(column)} is empty. Give the right answer, or write {CANNOT_BE_ANSWERED} if there is none."
            problems.add(table.message(index, cause))
        elif answerable and not accepted:
            problems.add(
                table.message(index, f"the item is marked as answerable, but {quoted(column)} says it is not.")
            )
        targets.append(accepted)
    if overruled:
        marked = counted(overruled, "item is", "items are")
        warnings.append(f"{marked} marked as not answerable, so the text in {quoted(column)} is not used there.")
    return targets


def _accepted(text: str, entries: Any) -> Texts:
    if isinstance(entries, list):
        return _texts(entries)
    return () if _CANNOT_BE_ANSWERED.fullmatch(text) else (text,)


def _texts(entries: list[Any]) -> Texts:
    texts = tuple(as_text(entry).strip() for entry in entries)
    if "" in texts:
        raise ValueError("has an empty entry.")
    return texts


def _answerable(layout: Layout, problems: Problems) -> Sequence[bool | None]:
    can = converted(layout.table, layout.column("answerable"), yes_or_no, problems)
    cannot = converted(layout.table, layout.column("unanswerable"), yes_or_no, problems)
    for index, (yes, no) in enumerate(zip(can, cannot, strict=True)):
        if yes is no is not None:
            problems.add(layout.table.message(index, "the item is marked as both answerable and not answerable."))
    return [yes if no is None else not no for yes, no in zip(can, cannot, strict=True)]


def read_choices(layout: Layout, problems: Problems) -> Sequence[Texts]:
    table, columns = layout.table, layout.columns("choices")
    if len(columns) < 2:
        return converted(table, layout.column("choices"), _listed_choices, problems)
    if None not in map(option_position, columns):
        columns.sort(key=lambda column: option_position(column) or 0)
    choices = []
    for index, options in enumerate(zip(*map(table.trimmed, columns), strict=True)):
        given = tuple(filter(None, options))
        if given != options[: len(given)]:
            gap = quoted(columns[options.index("")])
            problems.add(table.message(index, f"the option {gap} is empty, but a later one is filled in."))
        choices.append(given)
    return choices


def _listed_choices(text: str) -> Texts:
    entries = json_list(text) if text else []
    if entries is None or any(isinstance(entry, dict | list) for entry in entries):
        raise ValueError('is not a list of options. Write it as ["first", "second"], or give each option a column.')
    return _texts(entries)


def letter_numbered_targets(items: Sequence[Item], name: str, problems: Problems, warnings: list[str]) -> None:
    """Where the key gives each right option's number, turn it into that option's letter."""
    keyed = [item for item in items if item.choices and item.targets and item.has_key]
    pairs = [(target, item.choices) for item in keyed for target in item.targets]
    are_positions = all(
        re.fullmatch(r"\d\d?", target) and int(target) <= len(choices) <= len(ascii_uppercase)
        for target, choices in pairs
    )
    if not are_positions or all(target in choices for target, choices in pairs):
        return
    from_zero = any(int(target) == 0 for target, _ in pairs)
    from_one = any(int(target) == len(choices) for target, choices in pairs)
    if 2 * sum(target in choices for target, choices in pairs) > len(pairs):
        doubt = "whether they are the options' texts or their positions"
    elif from_zero == from_one:
        doubt = "whether the first option is 0 or 1"
    else:
        first = int(from_one)
        for item in keyed:
            item.targets = tuple(ascii_uppercase[int(target) - first] for target in item.targets)
        warnings.append(f"The right answers are option numbers: {first} was read as A, {first + 1} as B, and so on.")
        return
    problems.add(f"{name}: the right answers are numbers, and it is unclear {doubt}. Give letters: A, B, C.")
