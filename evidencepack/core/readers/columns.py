"""Which column holds what. Usual names are recognised; anything doubtful is asked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from evidencepack.core.errors import InputError, Problem
from evidencepack.core.readers.cells import Table
from evidencepack.core.readers.headers import UNNAMED, header_key
from evidencepack.core.readers.problems import MAX_PROBLEMS, listed, quoted
from evidencepack.core.readers.records import columns_of

ColumnMapping = Mapping[str, str]
"""From a file's column name to a role."""

SLICE = "slice"
IGNORE = "ignore"
UNDECIDED = ""

ITEM_ROLES = {
    "id": "Item id",
    "input": "Question or input",
    "target": "Right answer",
    "choices": "Options or labels",
    "context": "Context: sent to candidates",
    "source": "Source: proves the answer, never sent to candidates",
    "answerable": "Can be answered (yes or no)",
    "unanswerable": "Cannot be answered (yes or no)",
    SLICE: "Slice, such as topic or language",
    IGNORE: "Ignore",
}
ANSWER_ROLES = {
    "id": "Item id",
    "output": "The candidate's answer",
    "input": "Question, to find the item by",
    "repeat": "Repeat number",
    "variant": "Prompt variant",
    "error": "Error message",
    "cut_off": "Cut off (yes or no)",
    "finish_reason": "Finish reason",
    "confidence": "Confidence",
    "latency_ms": "Latency in milliseconds",
    "input_tokens": "Input tokens",
    "output_tokens": "Output tokens",
    "cost": "Cost",
    "model": "Model name",
    "settings": "Decoding settings",
    "judge": "Verdict made elsewhere (0 to 1, or pass or fail)",
    "human": "A person's verdict, for a random sample",
    IGNORE: "Ignore",
}

_SYNONYMS = {
    "id": "item_id question_id qid case_id sample_id example_id test_id task_id custom_id uid uuid identifier "
    "idx index row no nr number # item_no item_number question_no question_number",
    "input": "question questions prompt query instruction problem text sentence utterance inputs question_text "
    "input_text user_input",
    "target": "answer answers answers.text expected label targets reference references gold gold_answer gold_label "
    "ground_truth ideal solution answer_key correct_answer right_answer expected_answer expected_output "
    "expected_response expected_result reference_answer accepted_answers true_label correct_option",
    "choices": "options candidates answer_choices answer_options",
    "answerable": "is_answerable can_be_answered",
    "unanswerable": "is_unanswerable is_impossible cannot_be_answered",
    "output": "response prediction answer completion reply generation pred predicted outputs model_output "
    "model_answer model_response actual_output predicted_label predicted_answer generated_text output_text",
    "repeat": "repetition epoch trial",
    "variant": "prompt_variant",
    "error": "error_message",
    "cut_off": "truncated",
    "finish_reason": "stop_reason",
    "latency_ms": "duration_ms response_time_ms",
    "input_tokens": "prompt_tokens usage.prompt_tokens usage.input_tokens",
    "output_tokens": "completion_tokens usage.completion_tokens usage.output_tokens",
    "cost": "cost_usd cost_eur cost_gbp",
    "model": "model_name",
    "judge": "judge_score judge_verdict",
    "human": "human_score human_verdict human_label",
}
_PASSAGE = re.compile(
    r"(source|reference|supporting|retrieved|retrieval|gold|context)?"
    r"(passage|paragraph|excerpt|extract|evidence|context|snippet|chunk|background|quote)s?(text)?"
    r"|(source|reference|supporting|document|article)text"
)
_DOCUMENT = re.compile(r"(source|reference)?(doc|document|article|story)s?")
_LONGEST_DOCUMENT_NAME = 80
_OPTION = re.compile(r"(?:option|choice|answer)?([a-z])|(?:option|choice)(\d\d?)")
# `evidencepack run` writes these for itself, so they deserve no warning.
_KEPT_FOR_RESUMING = {"setup_digest", "prompt_digest"}
_SEVERAL_COLUMNS_ALLOWED = {"choices", SLICE, IGNORE, UNDECIDED}
_OBJECTS_KEPT_WHOLE = {"target", "output", "settings"}


@dataclass(frozen=True)
class FileKind:
    roles: Mapping[str, str]
    required: tuple[tuple[str, ...], ...]
    """One role of each group must be filled."""

    @property
    def holds_items(self) -> bool:
        return self.roles is ITEM_ROLES

    @cached_property
    def spellings(self) -> dict[str, str]:
        return {
            header_key(spelling): role
            for role in self.roles
            if role not in {SLICE, IGNORE}
            for spelling in (role, *_SYNONYMS.get(role, "").split())
        }

    def expected(self, mapping: ColumnMapping | None) -> list[str]:
        return [*self.spellings, *(mapping or {})]


ITEMS = FileKind(ITEM_ROLES, required=(("input",), ("target",)))
QUESTIONS = FileKind(ITEM_ROLES, required=(("input",),))
"""Items whose right answers are optional."""
ANSWERS = FileKind(ANSWER_ROLES, required=(("id", "input"), ("output", "judge")))
OUTPUTS = FileKind(ANSWER_ROLES, required=(("id", "input"), ("output",)))
VERDICTS = FileKind(ANSWER_ROLES, required=(("id", "input"), ("judge",)))


@dataclass
class Layout:
    """A table with a role for each column, and what must be settled before its rows can be read."""

    table: Table
    kind: FileKind
    roles: dict[str, str] = field(default_factory=dict)
    questions: list[str] = field(default_factory=list)
    from_harness: bool = False

    def columns(self, role: str) -> list[str]:
        return [column for column in self.table.cells if self.roles.get(column) == role]

    def column(self, role: str) -> str | None:
        return next(iter(self.columns(role)), None)

    def trimmed(self, role: str) -> list[str]:
        return self.table.trimmed(self.column(role))

    @property
    def warnings(self) -> list[str]:
        ignored = [column for column in self.columns(IGNORE) if column not in _KEPT_FOR_RESUMING]
        return [*self.table.warnings, *([f"These columns are not used: {listed(ignored)}."] if ignored else [])]

    def ask(self, question: str) -> None:
        self.questions.append(f"{self.table.name}: {question}")

    def require_settled(self) -> None:
        if self.questions:
            raise InputError(map(Problem, self.questions[:MAX_PROBLEMS]))


def lay_out(table: Table, kind: FileKind, mapping: ColumnMapping | None, *, from_harness: bool = False) -> Layout:
    parents = _add_nested_columns(table)
    layout = Layout(table, kind, from_harness=from_harness)
    _follow(mapping or {}, layout, kind)
    if kind.holds_items:
        _find_options(layout)
    doubtful = _recognise(layout, kind)
    if kind.holds_items:
        _ask_about_passages(layout)
    for column in table.cells:
        if column not in layout.roles:
            is_slice = kind.holds_items and _could_be_slice(column, layout, parents)
            layout.roles[column] = SLICE if is_slice else IGNORE
    for group in kind.required:
        if not {*doubtful, *layout.roles.values()}.intersection(group):
            layout.ask(
                f"no column was recognised as {quoted(group[0])} ({kind.roles[group[0]].lower()}). "
                f"The columns are {listed(table.cells, 20)}. Rename one, or choose it in the column mapping."
            )
    layout.roles = {column: layout.roles[column] for column in table.cells}
    return layout


def _add_nested_columns(table: Table) -> dict[str, str]:
    """Offer the fields of JSON objects as columns too, such as `usage.prompt_tokens`. Returns each one's parent."""
    cells = table.cells
    parents: dict[str, str] = {}
    waiting = [column for column in cells if table.is_json and header_key(column) not in _OBJECTS_KEPT_WHOLE]
    for column in waiting:
        if dict in table.kinds(column):
            objects = [cell if isinstance(cell, dict) else {} for cell in cells[column]]
            for key, values in columns_of(objects, table.name, beside=len(cells)).items():
                if (child := f"{column}.{key}") not in parents:
                    cells.setdefault(child, values)
                    parents[child] = column
                    waiting.append(child)
    return parents


def _follow(mapping: ColumnMapping, layout: Layout, kind: FileKind) -> None:
    columns = layout.table.cells
    for name, role in mapping.items():
        found = [name] if name in columns else [column for column in columns if header_key(column) == header_key(name)]
        if len(found) != 1:
            layout.ask(f"the mapping names {quoted(name)}, but the columns are {listed(columns, 20)}.")
        elif role in kind.roles:
            layout.roles[found[0]] = role
        elif role != UNDECIDED:
            layout.ask(f"{quoted(role)} is not a role for a column. The roles are {listed(kind.roles, 20)}.")
    for role in kind.roles:
        if role not in _SEVERAL_COLUMNS_ALLOWED and len(rivals := layout.columns(role)) > 1:
            layout.ask(f"{listed(rivals)} are each mapped to {quoted(role)}. Choose one.")


def option_position(column: str) -> int | None:
    """Where a column such as `B`, `option_b` or `Choice 2` comes among the options."""
    if match := _OPTION.fullmatch(header_key(column)):
        return ord(match[1]) - ord("a") + 1 if match[1] else int(match[2])
    return None


def _find_options(layout: Layout) -> None:
    keys = {column: header_key(column) for column in layout.table.cells if column not in layout.roles}
    if layout.column("choices") or "choices" in keys.values():
        return
    positions = {column: position for column in keys if (position := option_position(column)) is not None}
    gap = next(position for position in range(1, 101) if position not in positions.values())
    options = [column for column, position in positions.items() if position < gap]
    if len(options) > 1:
        layout.roles.update(dict.fromkeys(options, "choices"))


def _recognise(layout: Layout, kind: FileKind) -> set[str]:
    """Give each free role to the one column named for it. Returns the roles that several columns could fill."""
    keys = {column: header_key(column) for column in layout.table.cells if column not in layout.roles}
    doubtful = set()
    for role in kind.roles:
        named = [column for column, key in keys.items() if kind.spellings.get(key) == role]
        rivals = [column for column in named if keys[column] == header_key(role)] or named
        if layout.column(role) or not rivals:
            continue
        if len(rivals) == 1:
            layout.roles[rivals[0]] = role
        elif not (not kind.holds_items and role == "input" and layout.column("id")):
            doubtful.add(role)
            layout.roles.update(dict.fromkeys(rivals, UNDECIDED))
            layout.ask(f"{listed(rivals)} could each be {quoted(role)}. Rename one, or choose in the column mapping.")
    return doubtful


def _ask_about_passages(layout: Layout) -> None:
    if layout.column("context") and layout.column("source"):
        return
    for column, cells in layout.table.cells.items():
        key = header_key(column)
        # A document column that holds short names is a slice.
        holds_documents = _DOCUMENT.fullmatch(key) and any(len(str(cell)) > _LONGEST_DOCUMENT_NAME for cell in cells)
        if column not in layout.roles and (_PASSAGE.fullmatch(key) or holds_documents):
            layout.roles[column] = UNDECIDED
            layout.ask(
                f"{quoted(column)} could be “context”, which is sent to candidates, or “source”, which proves the "
                "answer and is never sent. Rename it, or choose in the column mapping."
            )


def _could_be_slice(column: str, layout: Layout, parents: Mapping[str, str]) -> bool:
    ancestor = column
    while ancestor in parents:
        ancestor = parents[ancestor]
        if layout.roles.get(ancestor, IGNORE) != IGNORE:
            return False
    return not column.startswith(UNNAMED) and not layout.table.kinds(column) & {list, dict}
