"""One candidate's answers, from a file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from evidencepack.core.items import Answer, Item
from evidencepack.core.readers import values
from evidencepack.core.readers.batch import batch_as_table, is_batch_output
from evidencepack.core.readers.collector import collector_paused
from evidencepack.core.readers.columns import (
    ANSWERS,
    OUTPUTS,
    UNDECIDED,
    VERDICTS,
    ColumnMapping,
    FileKind,
    Layout,
    lay_out,
)
from evidencepack.core.readers.harnesses.log import HarnessLog
from evidencepack.core.readers.harnesses.recognition import read_table_or_log
from evidencepack.core.readers.headers import header_key
from evidencepack.core.readers.problems import Problems, counted, listed, quoted
from evidencepack.core.readers.table import Table
from evidencepack.core.readers.values import Value, same_wording
from evidencepack.core.replies import TOKEN_CAP_REASONS
from evidencepack.core.scorers import ScorerName

_NO_ERROR = values.NOTHING | {"false", "no", "0", "{}", "[]"}


@dataclass(frozen=True)
class AnswerFile:
    answers: list[Answer]
    mapping: dict[str, str]
    warnings: list[str]
    from_harness: bool = False


def read_answers(
    content: bytes,
    name: str,
    items: Sequence[Item],
    mapping: ColumnMapping | None = None,
    *,
    scorer: ScorerName | None = None,
) -> AnswerFile:
    """Given the `scorer`, a file that lacks what it reads is refused: verdicts for `graded`, and otherwise outputs."""
    with collector_paused():
        return answers_from(answer_layout(content, name, mapping, scorer), items)


def answer_layout(content: bytes, name: str, mapping: ColumnMapping | None, scorer: ScorerName | None = None) -> Layout:
    kind = ANSWERS if scorer is None else VERDICTS if scorer is ScorerName.GRADED else OUTPUTS
    found = read_table_or_log(content, name, kind.expected(mapping))
    if isinstance(found, HarnessLog):
        return _harness_layout(found, kind, mapping)
    return lay_out(batch_as_table(found) if is_batch_output(found) else found, kind, mapping)


def _harness_layout(log: HarnessLog, kind: FileKind, mapping: ColumnMapping | None) -> Layout:
    layout = lay_out(log.answer_table(), OUTPUTS, mapping, from_harness=True)
    if kind is OUTPUTS or layout.column("judge"):
        return layout
    mapped = {header_key(column) for column, role in (mapping or {}).items() if role != UNDECIDED}
    offered = [column for column in log.verdicts if header_key(column) not in mapped]
    if len(offered) == 1:
        layout.roles[offered[0]] = "judge"
    elif offered:
        layout.roles.update(dict.fromkeys(offered, UNDECIDED))
        layout.ask(f"{listed(offered)} could each be the verdict. Give one the role “judge” in the column mapping.")
    elif kind is VERDICTS:
        layout.ask("no score in it runs from 0 (worst) to 1 (best) for each item, as the graded scorer needs.")
    return layout


def answers_from(layout: Layout, items: Sequence[Item]) -> AnswerFile:
    layout.require_settled()
    table, problems = layout.table, Problems()

    def column(role: str, convert: Callable[[str], Value]) -> Sequence[Value]:
        return values.converted(table, layout.column(role), convert, problems)

    def measure(role: str, convert: Callable[[str], float | None]) -> Sequence[float | None]:
        return values.measured(table, layout.column(role), convert, problems)

    repeats = _from_zero(column("repeat", lambda text: values.whole_number(text) or 0))
    variants = column("variant", str)
    ids = (
        _ids(layout, items, problems)
        if layout.column("id")
        else _ids_by_question(layout, items, repeats, variants, problems)
    )
    _refuse_duplicates(table, ids, repeats, variants, problems)
    outputs = table.texts(*layout.columns("output")) if layout.column("output") else [""] * len(table)
    reasons = column("finish_reason", str)
    capped = {reason for reason in set(reasons) if reason.lower() in TOKEN_CAP_REASONS}
    cut_off = [
        flag or reason in capped for flag, reason in zip(column("cut_off", values.yes_or_no), reasons, strict=True)
    ]
    answers = list(
        map(
            Answer,
            ids,
            outputs,
            repeats,
            variants,
            column("error", lambda text: "" if text.lower() in _NO_ERROR else text),
            cut_off,
            measure("confidence", values.share),
            measure("latency_ms", values.amount),
            column("input_tokens", values.whole_number),
            column("output_tokens", values.whole_number),
            measure("cost", values.amount),
            reasons,
            column("model", str),
            column("settings", values.json_object),
            measure("judge", values.verdict),
            measure("human", values.verdict),
        )
    )
    problems.raise_any()
    warnings = layout.warnings + _warnings(answers, items)
    if not layout.column("output"):
        warnings.append("No column was recognised as “output”, so only the graded scorer can use this file.")
    return AnswerFile(answers, layout.roles, warnings, layout.from_harness)


def _from_zero(repeats: Sequence[int]) -> Sequence[int]:
    return [repeat - 1 for repeat in repeats] if min(repeats) == 1 else repeats


def _ids(layout: Layout, items: Sequence[Item], problems: Problems) -> list[str]:
    table, ids = layout.table, layout.trimmed("id")
    if unknown := set(ids).difference([item.id for item in items]):
        examples = listed([item.id for item in items], 2)
        for index, item_id in enumerate(ids):
            if item_id in unknown:
                cause = f"no item has the id {quoted(item_id)}. The test set has {examples}."
                problems.add(table.message(index, cause if item_id else "the id is empty."))
    elif layout.column("input"):
        # Ids that were renumbered after sorting all exist, yet point at the wrong items.
        asked = {item.id: item.input for item in items}
        owners = {item.input: item.id for item in items}
        for index, (item_id, question) in enumerate(zip(ids, layout.trimmed("input"), strict=True)):
            if question != asked[item_id] and question in owners:
                cause = f"the id is {quoted(item_id)}, but the question is that of item {quoted(owners[question])}."
                problems.add(table.message(index, cause))
            elif layout.from_harness and same_wording(question) != same_wording(asked[item_id]):
                # Harnesses number their items, so the ids of any other task would fit too.
                cause = f"the question is not that of item {quoted(item_id)}, so this may be another task."
                problems.add(table.message(index, f"{cause} If only the prompt differs, map “input” to “ignore”."))
    return ids


def _ids_by_question(
    layout: Layout, items: Sequence[Item], repeats: Sequence[int], variants: Sequence[str], problems: Problems
) -> list[str]:
    asking: dict[str, list[Item]] = defaultdict(list)
    for item in items:
        asking[same_wording(item.input)].append(item)
    # Copies that differ in nothing but their id may take their answers in any order.
    unclear = {
        question
        for question, (first, *others) in asking.items()
        if any(replace(other, id=first.id, input=first.input) != first for other in others)
    }
    seen: Counter[tuple[str, int, str]] = Counter()
    ids = [""] * len(layout.table)
    for index, key in enumerate(zip(map(same_wording, layout.trimmed("input")), repeats, variants, strict=True)):
        question, matches = key[0], asking.get(key[0])
        if matches and question not in unclear:
            ids[index] = matches[seen[key] % len(matches)].id
            seen[key] += 1
        else:
            who = "several items ask" if matches else "no item asks"
            problems.add(layout.table.message(index, f"{who} {quoted(question)}. Add an id column."))
    return ids


def _refuse_duplicates(
    table: Table, ids: Sequence[str], repeats: Sequence[int], variants: Sequence[str], problems: Problems
) -> None:
    if len(set(ids)) == len(ids):
        return
    first_use: dict[tuple[str, int, str], int] = {}
    for index, key in enumerate(zip(ids, repeats, variants, strict=True)):
        if (first := first_use.setdefault(key, index)) != index and key[0]:
            cause = f"item {quoted(key[0])} was already answered in {table.place(first)}."
            problems.add(table.message(index, f"{cause} Keep one candidate to a file, and number repeats in “repeat”."))


def _warnings(answers: Sequence[Answer], items: Sequence[Item]) -> list[str]:
    warnings = []
    answered = {answer.item_id for answer in answers if not answer.variant}
    if len(answered) < len(items):
        missing = [item.id for item in items if item.id not in answered]
        warnings.append(
            f"{counted(len(missing), 'item has', 'items have')} no answer and will score 0: {listed(missing, 5)}."
        )
    if empty := [
        answer.item_id
        for answer in answers
        if not (answer.output or answer.error or answer.cut_off) and answer.judge is None
    ]:
        warnings.append(f"{counted(len(empty), 'answer is', 'answers are')} empty: {listed(empty, 5)}.")
    return warnings
