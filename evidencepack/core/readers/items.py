"""A test set, from a file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from evidencepack.core.items import Item
from evidencepack.core.readers.collector import collector_paused
from evidencepack.core.readers.columns import ITEMS, QUESTIONS, SLICE, ColumnMapping, Layout, lay_out
from evidencepack.core.readers.harnesses.log import HarnessLog
from evidencepack.core.readers.harnesses.recognition import read_table_or_log
from evidencepack.core.readers.problems import Problems, counted, quoted
from evidencepack.core.readers.table import Table
from evidencepack.core.readers.targets import letter_numbered_targets, read_choices, read_targets
from evidencepack.core.readers.values import same_wording

MAX_ID_LENGTH = 200
MAX_SLICE_VALUES = 50
MAX_SLICE_VALUE_LENGTH = 80


@dataclass(frozen=True)
class ItemFile:
    items: list[Item]
    slice_columns: list[str]
    """The columns worth reporting by. `Item.slices` holds the others too, as one of them may name clusters."""
    mapping: dict[str, str]
    warnings: list[str]
    from_harness: bool = False
    """An Inspect log or lm-eval samples. Only a person can say that its items are not a public benchmark's."""


def read_items(
    content: bytes, name: str, mapping: ColumnMapping | None = None, *, need_targets: bool = True
) -> ItemFile:
    """Without `need_targets`, an item that is given no right answer gets NO_KEY."""
    with collector_paused():
        return items_from(item_layout(content, name, mapping, need_targets=need_targets))


def item_layout(content: bytes, name: str, mapping: ColumnMapping | None, *, need_targets: bool = True) -> Layout:
    kind = ITEMS if need_targets else QUESTIONS
    found = read_table_or_log(content, name, kind.expected(mapping))
    if isinstance(found, HarnessLog):
        # An agent's or a programming task has tests in place of a right answer.
        return lay_out(found.item_table(), QUESTIONS, mapping, from_harness=True)
    return lay_out(found, kind, mapping)


def items_from(layout: Layout) -> ItemFile:
    layout.require_settled()
    table, problems, warnings = layout.table, Problems(), layout.warnings
    slices = {column: _one_spelling(table.trimmed(column)) for column in layout.columns(SLICE)}
    items = list(
        map(
            Item,
            _ids(layout, problems, warnings),
            _inputs(layout, problems),
            read_targets(layout, problems, warnings),
            read_choices(layout, problems),
            _passages(layout, "context"),
            _passages(layout, "source"),
        )
    )
    for column, values in slices.items():
        for item, value in zip(items, values, strict=True):
            if value:
                item.slices[column] = value
    letter_numbered_targets(items, table.name, problems, warnings)
    problems.raise_any()
    warnings += _repeated_questions(items, table)
    useful = [column for column, values in slices.items() if _is_useful(values)]
    return ItemFile(items, useful, layout.roles, warnings, layout.from_harness)


def _ids(layout: Layout, problems: Problems, warnings: list[str]) -> list[str]:
    table = layout.table
    if layout.column("id") is None:
        warnings.append("There is no id column, so the items are numbered from 1 in the order of their rows.")
        return [str(number) for number in range(1, len(table) + 1)]
    ids = layout.trimmed("id")
    first_use: dict[str, int] = {}
    for index, item_id in enumerate(ids):
        if not item_id:
            problems.add(table.message(index, "the id is empty."))
        elif len(item_id) > MAX_ID_LENGTH:
            problems.add(table.message(index, f"the id is longer than {MAX_ID_LENGTH} characters."))
        elif (first := first_use.setdefault(item_id, index)) != index:
            problems.add(table.message(index, f"the id {quoted(item_id)} is already used in {table.place(first)}."))
    return ids


def _inputs(layout: Layout, problems: Problems) -> list[str]:
    [column] = layout.columns("input")
    inputs = layout.table.trimmed(column)
    for index, text in enumerate(inputs):
        if not text:
            problems.add(layout.table.message(index, f"{quoted(column)} is empty. Each item needs a question."))
    return inputs


def _passages(layout: Layout, role: str) -> list[str]:
    """A JSON list of passages becomes paragraphs."""
    texts = layout.trimmed(role)
    if column := layout.column(role):
        for index, cell in enumerate(layout.table.cells[column]):
            if isinstance(cell, list) and all(isinstance(passage, str) for passage in cell):
                texts[index] = "\n\n".join(cell).strip()
    return texts


def _one_spelling(values: list[str]) -> list[str]:
    """Values that differ only in case, spacing or a closing full stop all take their commonest spelling."""
    commonest: dict[str, str] = {}
    spellings = {value: commonest.setdefault(_slice_key(value), value) for value, _ in Counter(values).most_common()}
    return [spellings[value] for value in values]


def _slice_key(value: str) -> str:
    return same_wording(value).casefold().removesuffix(".") or value


def _is_useful(values: list[str]) -> bool:
    distinct = set(values) - {""}
    return (
        1 < len(set(values)) <= MAX_SLICE_VALUES
        and len(distinct) < len(values) - values.count("")
        and max(map(len, distinct)) <= MAX_SLICE_VALUE_LENGTH
    )


def _repeated_questions(items: Sequence[Item], table: Table) -> list[str]:
    questions = [same_wording(item.input).casefold() for item in items]
    if len(set(questions)) == len(items):
        return []
    first_use: dict[tuple[str, str, tuple[str, ...]], int] = {}
    repeats = [
        (index, first)
        for index, (question, item) in enumerate(zip(questions, items, strict=True))
        if (first := first_use.setdefault((question, item.context, item.choices), index)) != index
    ]
    conflicts = [(index, first) for index, first in repeats if items[index].targets != items[first].targets]
    return [
        f"{counted(len(pairs), 'question repeats', 'questions repeat')} an earlier one{detail}: "
        + ", ".join(f"{table.place(index)} repeats {table.place(first)}" for index, first in pairs[:5])
        + (" and more." if len(pairs) > 5 else ".")
        for pairs, detail in ((repeats, ""), (conflicts, " with a different right answer"))
        if pairs
    ]
