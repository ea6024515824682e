"""Every candidate's answers to the main test set side by side, filtered."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import Avg, Func, Max, Q, QuerySet, TextField, Value
from django.db.models.functions import Greatest, Least
from pydantic import Field

from apps.claims.benchmarks import rule_for_raters
from apps.claims.queries import unsealed_revisions
from apps.evaluations.basis import current_basis
from apps.evaluations.documents import FailureTag
from apps.evaluations.grading.queues import review_queues
from apps.evaluations.judged_answers import JudgedAnswers
from apps.evaluations.models import MAIN, AnswerRow, ItemRow, Marking, ScoreRow, Tag, TestSet
from apps.evaluations.rows import load_answers, load_items, load_scores
from apps.evaluations.tags import latest_tags
from apps.files.models import Attachment
from apps.fit.permissions import why_not_read_claims
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_record
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.documents import Choice, Document, Line
from evidencepack.core.errors import InputError, NotAllowedError, require
from evidencepack.core.export import FileFormat, write_table
from evidencepack.core.items import Answer, Item, Outcome, Score

ITEMS_PER_PAGE = 20
_ITEMS_PER_QUERY = 10_000
_ROUNDING = 1e-9


class Showing(Choice):
    ALL = "all", "All items"
    FAILURES = "failures", "Not right"
    DISAGREEMENTS = "disagreements", "Disagreements"
    ALL_FAILED = "all_failed", "Nobody is right"
    TAGGED = "tagged"


class Filters(Document):
    show: Showing = Field(Showing.ALL, title="Show")
    outcome: Outcome | None = Field(None, title="Outcome")
    candidate: UUID | None = Field(None, title="Candidate", description="Whose failures, outcomes or tags to look for.")
    slice: str = Field("", max_length=2_000, title="Slice", description="As column=value.")
    search: Line = Field("", title="Search", description="In ids, questions and answers.")
    page: int = Field(1, ge=1, le=10**7)


class Attempt(Document):
    answer: Answer | None = Field(description="Null where none was supplied.")
    score: Score


class CandidateAnswers(Document):
    candidate: UUID
    name: str
    attempts: list[Attempt]
    tag: FailureTag | None


class ComparedItem(Document):
    item: Item
    candidates: list[CandidateAnswers]


class _ValueUnder(Func):
    """A JSON object's text under a key. Django's own lookups take the key “2024” for a place in a list."""

    function, output_field = "JSONB_EXTRACT_PATH_TEXT", TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        template = "(SELECT value FROM JSON_EACH(%(expressions)s))"
        return self.as_sql(compiler, connection, template=template, arg_joiner=") WHERE key = (", **context)


def _holding(field: str, words: str) -> Q:
    """SQLite's quick search ignores the case of ASCII letters only."""
    return Q(**{f"{field}__icontains": words} if words.isascii() else {f"{field}__iregex": re.escape(words)})


def _by_grade(judged: JudgedAnswers, show: Showing, chosen: set[UUID], runs: int) -> Iterator[list[str]]:
    if show is Showing.FAILURES:
        yield judged.graded(chosen, passes=False)
    elif show is Showing.DISAGREEMENTS:
        yield judged.disputed()
    elif show is Showing.ALL_FAILED:
        yield judged.failed_by_all(runs)


@dataclass(frozen=True)
class Explorer:
    reader: Participant
    hidden_scores: ProseRule | None
    """For a rater with ratings still to give, since a colleague's note may quote a score."""
    test_set: TestSet
    markings: list[Marking]
    names: dict[UUID, str]
    """Of the evaluated candidates."""
    judged: JudgedAnswers | None

    def matching(self, filters: Filters) -> QuerySet[ItemRow]:
        items = self.test_set.items.all()
        if filters.slice:
            named = [each for each in self.test_set.terms.slice_columns if filters.slice.startswith(f"{each}=")]
            if not named:
                raise InputError("Give one of the test set's slices, as column=value.", field="slice")
            column = max(named, key=len)
            items = items.alias(slice_value=_ValueUnder("slices", Value(column)))
            items = items.filter(slice_value=filters.slice.removeprefix(f"{column}="))
        for item_ids in self._wanted_ids(filters):
            items = items.filter(item_id__in=item_ids)
        if words := filters.search:
            answers = AnswerRow.objects.filter(run__in=[each.run for each in self.markings], variant="")
            answered = answers.filter(_holding("output", words)).values("item_id")
            items = items.filter(Q(item_id=words) | _holding("input", words) | Q(item_id__in=answered))
        return items

    def _wanted_ids(self, filters: Filters) -> Iterator[Iterable[Any]]:
        chosen = [each for each in self.markings if filters.candidate in (None, each.run.candidate_id)]
        theirs = ScoreRow.objects.filter(marking__in=chosen, variant="").values("item_id")
        by_item = ScoreRow.objects.filter(marking__in=self.markings, variant="").values("item_id")
        if self.judged and filters.outcome in (Outcome.RIGHT, Outcome.WRONG):
            yield self.judged.graded({each.run_id for each in chosen}, passes=filters.outcome is Outcome.RIGHT)
        elif filters.outcome:
            yield theirs.filter(outcome=filters.outcome)
        if filters.show is Showing.TAGGED:
            yield [item_id for _, item_id in latest_tags([each.run for each in chosen])]
        elif self.judged:
            yield from _by_grade(self.judged, filters.show, {each.run_id for each in chosen}, len(self.markings))
        elif filters.show is Showing.FAILURES:
            yield theirs.filter(value__lt=1)
        elif filters.show is Showing.DISAGREEMENTS:
            # Tries are averaged first: a candidate that differs from itself disagrees with nobody.
            means = [Avg("value", filter=Q(marking=each)) for each in self.markings]
            spread = Greatest(*means) - Least(*means) if len(means) > 1 else Value(0.0)
            yield by_item.annotate(spread=spread).filter(spread__gt=_ROUNDING).values("item_id")
        elif filters.show is Showing.ALL_FAILED:
            yield by_item.annotate(highest=Max("value")).filter(highest__lt=1).values("item_id")

    def page(self, filters: Filters) -> list[ComparedItem]:
        start = (filters.page - 1) * ITEMS_PER_PAGE
        return self.compared(load_items(self.matching(filters), start, start + ITEMS_PER_PAGE))

    def compared(self, items: list[Item]) -> list[ComparedItem]:
        tags = latest_tags([each.run for each in self.markings])
        attempts = {each: self._attempts(each, [item.id for item in items]) for each in self.markings}
        return [
            ComparedItem(
                item=item,
                candidates=[
                    CandidateAnswers(
                        candidate=each.run.candidate_id,
                        name=self.names[each.run.candidate_id],
                        attempts=attempts[each][item.id],
                        tag=self._shown(tag) if (tag := tags.get((each.run_id, item.id))) else None,
                    )
                    for each in self.markings
                ],
            )
            for item in items
        ]

    def _shown(self, tag: Tag) -> FailureTag | None:
        is_own = tag.author_id == self.reader.id
        return self.hidden_scores.withheld(tag.tag) if self.hidden_scores and not is_own else tag.tag

    def _attempts(self, marking: Marking, item_ids: list[str]) -> dict[str, list[Attempt]]:
        wanted = {"item_id__in": item_ids, "variant": ""}
        answers = {(each.item_id, each.repeat): each for each in load_answers(marking.run.answers.filter(**wanted))}
        found: dict[str, list[Attempt]] = defaultdict(list)
        for score in load_scores(marking.scores.filter(**wanted).order_by("repeat")):
            answer, is_first = answers.get((score.item_id, score.repeat)), not found[score.item_id]
            shown = self.judged.shown(marking.run_id, score) if self.judged and is_first else score
            found[score.item_id].append(Attempt(answer=answer, score=shown))
        return found

    def export(self, filters: Filters, file_format: FileFormat) -> Attachment:
        """One row for each answer to a matching item."""
        slices, items = self.test_set.terms.slice_columns, load_items(self.matching(filters))
        columns = [
            "id",
            "input",
            "target",
            *slices,
            "candidate",
            "repeat",
            "output",
            "extracted",
            "outcome",
            "score",
            "tag",
        ]
        rows: list[list[Any]] = [
            [
                *(each.item.id, each.item.input, " | ".join(each.item.targets)),
                *(each.item.slices.get(column, "") for column in slices),
                *(answers.name, attempt.score.repeat, attempt.answer.output if attempt.answer else ""),
                *(attempt.score.extracted, attempt.score.outcome.label, attempt.score.value, str(answers.tag or "")),
            ]
            for start in range(0, len(items), _ITEMS_PER_QUERY)
            for each in self.compared(items[start : start + _ITEMS_PER_QUERY])
            for answers in each.candidates
            for attempt in answers.attempts
        ]
        return Attachment(f"answers.{file_format}", write_table(columns, rows, file_format))


def explorer(actor: Participant) -> Explorer:
    require(why_not_read_record(actor))
    basis = current_basis(actor.procurement)
    if not basis:
        raise NotAllowedError("No candidate has answered the test set yet.")
    runs, test_set = basis.runs_on(MAIN), basis.test_sets[MAIN]
    marked = {
        each.run_id: each for each in Marking.objects.filter(run__in=runs, test_set=test_set).select_related("run")
    }
    if len(marked) < len(runs):
        raise NotAllowedError("The answers are still being scored.")
    rubric = basis.plan.plan.quality_rubric
    return Explorer(
        judged=JudgedAnswers.of(review_queues(actor), rubric) if rubric else None,
        reader=actor,
        hidden_scores=rule_for_raters(actor, unsealed_revisions(actor)) if why_not_read_claims(actor) else None,
        test_set=test_set,
        markings=[marked[run.id] for run in runs],
        names={run.candidate_id: basis.names[run.candidate_id] for run in runs},
    )
