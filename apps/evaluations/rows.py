"""Items, answers and scores, to and from their tables in bulk: a model instance for each row would be slow."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

import orjson
from django.db import connection, models
from django.db.models.functions import Cast

from apps.evaluations.models import AnswerRow, ItemRow, Judge, Marking, Run, ScoreRow, TestSet, VerdictRow
from evidencepack.core.digests import file_digest
from evidencepack.core.items import Answer, Item, Outcome, Score

_ITEM_COLUMNS = ["item_id", "input", "targets", "choices", "context", "source", "slices"]
_ANSWER_COLUMNS = [field.name for field in fields(Answer)]
_SCORE_COLUMNS = [field.name for field in fields(Score)]
_JSON_COLUMNS = {"targets", "choices", "slices", "settings"}


def save_items(test_set: TestSet, items: Iterable[Item]) -> None:
    rows = (
        (i.id, i.input, _json(i.targets), _json(i.choices), i.context, i.source, _json(i.slices), _fingerprint(i))
        for i in items
    )
    _insert(ItemRow, "test_set", test_set, [*_ITEM_COLUMNS, "fingerprint"], rows)


def _fingerprint(item: Item) -> str:
    return file_digest(orjson.dumps([item.id, item.input, item.targets, item.choices, item.context, item.source]))[:32]


def load_items(rows: models.QuerySet[ItemRow], start: int = 0, stop: int | None = None) -> list[Item]:
    selected = _select(rows.order_by("id")[start:stop], _ITEM_COLUMNS)
    return [
        Item(key, question, tuple(_parsed(targets)), tuple(_parsed(choices)), context, source, _parsed(slices))
        for key, question, targets, choices, context, source, slices in selected
    ]


def save_answers(run: Run, answers: Iterable[Answer]) -> None:
    rows = (
        [_json(a.settings) if name == "settings" else getattr(a, name) for name in _ANSWER_COLUMNS] for a in answers
    )
    _insert(AnswerRow, "run", run, _ANSWER_COLUMNS, rows)


def load_answers(rows: models.QuerySet[AnswerRow]) -> list[Answer]:
    answers = [Answer(*row) for row in _select(rows, _ANSWER_COLUMNS)]
    for answer in answers:
        answer.settings = _parsed(answer.settings)
    return answers


def save_scores(marking: Marking, scores: Iterable[Score]) -> None:
    rows = ((s.item_id, s.value, s.outcome.value, s.extracted, s.reason, s.repeat, s.variant) for s in scores)
    _insert(ScoreRow, "marking", marking, _SCORE_COLUMNS, rows)


def load_scores(rows: models.QuerySet[ScoreRow]) -> list[Score]:
    outcomes = {outcome.value: outcome for outcome in Outcome}
    return [
        Score(key, value, outcomes[outcome], *rest) for key, value, outcome, *rest in rows.values_list(*_SCORE_COLUMNS)
    ]


def save_verdicts(judge: Judge, rows: Iterable[Sequence[Any]]) -> None:
    """Each row holds a run's id, then the other columns in the order given here."""
    columns = ["run_id", "item_id", "rubric_key", "item_fingerprint", "value", "reason", "cost"]
    prepared = ((Run._meta.pk.get_db_prep_value(run_id, connection), *rest) for run_id, *rest in rows)
    _insert(VerdictRow, "judge", judge, columns, prepared)


def _json(value: object) -> str | None:
    return None if value is None else orjson.dumps(value).decode()


def _parsed(text: Any) -> Any:
    return None if text is None else orjson.loads(text)


def _select(rows: models.QuerySet[Any], columns: list[str]) -> Iterable[tuple[Any, ...]]:
    """JSON comes as text, because orjson reads it several times as fast as Django does."""
    return rows.values_list(*(Cast(name, models.TextField()) if name in _JSON_COLUMNS else name for name in columns))


def _insert(
    table: type[models.Model], link: str, owner: models.Model, columns: list[str], rows: Iterable[Sequence[Any]]
) -> None:
    quote = connection.ops.quote_name
    owner_key = owner._meta.pk.get_db_prep_value(owner.pk, connection)
    names = [f"{link}_id", *columns]
    statement = (
        f"INSERT INTO {quote(table._meta.db_table)} ({', '.join(map(quote, names))}) "
        f"VALUES ({', '.join(['%s'] * len(names))})"
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, [(owner_key, *row) for row in rows])
