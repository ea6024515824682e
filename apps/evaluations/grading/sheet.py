"""All that judges and people have made of the answers that count."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Max, QuerySet

from apps.evaluations.basis import Basis
from apps.evaluations.models import MAIN, Judge, Review, Run, TestSet, VerdictRow
from apps.evaluations.rows import load_answers
from apps.procurements.models import Procurement
from evidencepack.core.digests import digest
from evidencepack.core.items import Answer
from evidencepack.core.judging.judge import needs_judging
from evidencepack.core.judging.rubrics import Rubric
from evidencepack.core.judging.sampling import is_double, review_order
from evidencepack.core.judging.verdicts import Label, Verdict


class Cell(NamedTuple):
    """One candidate's answer to one item, under one rubric."""

    run_id: UUID
    item_id: str
    rubric_key: str


def rubric_key(rubric: Rubric) -> str:
    """Grades outlive a change of name, but not of wording."""
    return digest([rubric.kind, rubric.guidance], salt="")[:16]


@dataclass(frozen=True)
class GradeSheet:
    procurement: Procurement
    basis: Basis

    @property
    def test_set(self) -> TestSet:
        return self.basis.test_sets[MAIN]

    @cached_property
    def runs(self) -> dict[UUID, Run]:
        return {run.id: run for run in self.basis.runs_on(MAIN)}

    @cached_property
    def rubrics(self) -> dict[str, Rubric]:
        return {rubric_key(rubric): rubric for rubric in self.basis.plan.plan.rubrics}

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        """By item id. A grade holds for as long as its item is unchanged, so correcting one item voids no other's."""
        return dict(self.test_set.items.values_list("item_id", "fingerprint"))

    @property
    def _current(self) -> dict[str, object]:
        fingerprints = self.test_set.items.values("fingerprint")
        return {"run__in": list(self.runs), "rubric_key__in": list(self.rubrics), "item_fingerprint__in": fingerprints}

    def first_answers(self, run_id: UUID, item_ids: list[str] | None = None) -> dict[str, Answer]:
        rows = self.runs[run_id].answers.filter(variant="").order_by("-repeat")
        return {
            each.item_id: each for each in load_answers(rows if item_ids is None else rows.filter(item_id__in=item_ids))
        }

    # Judges

    @property
    def verdict_rows(self) -> QuerySet[VerdictRow]:
        return VerdictRow.objects.filter(**self._current)

    @cached_property
    def finished(self) -> dict[UUID, set[tuple[UUID, str]]]:
        """For each judge, the runs and rubrics on which it has graded every item. The first to finish comes first."""
        found = defaultdict(set)
        tallies = self.verdict_rows.values_list("judge", "run", "rubric_key").annotate(Count("id"), last=Max("id"))
        for judge, run, key, graded, _ in tallies.order_by("last"):
            if graded == self.test_set.item_count:
                found[judge].add((run, key))
        return found

    def has_finished(self, judge: Judge) -> bool:
        return self.finished.get(judge.id) == set(product(self.runs, self.rubrics))

    @cached_property
    def judges(self) -> list[Judge]:
        """The first to have finished anything gives the figures, so that nobody adds judges until one pleases."""
        known = {judge.id: judge for judge in self.basis.judges}
        started = [known[each] for each in self.finished if each in known]
        return started[:1] + [judge for judge in started[1:] if self.has_finished(judge)]

    @cached_property
    def verdicts(self) -> dict[Cell, dict[UUID, float | None]]:
        found = defaultdict[Cell, dict[UUID, float | None]](dict)
        rows = self.verdict_rows.filter(judge__in=self.judges).values_list(
            "judge", "run", "item_id", "rubric_key", "value"
        )
        for judge, run, item_id, key, value in rows:
            if (run, key) in self.finished[judge]:
                found[Cell(run, item_id, key)][judge] = value
        return dict(found)

    # People

    @cached_property
    def reviews(self) -> dict[Cell, list[Review]]:
        found = defaultdict(list)
        for review in (
            Review.objects.filter(reviewer__in=self.basis.reviewers, **self._current)
            .select_related("reviewer__user")
            .order_by("created_at")
        ):
            found[Cell(review.run_id, review.item_id, review.rubric_key)].append(review)
        return dict(found)

    @cached_property
    def sample(self) -> list[str]:
        """The same items for every candidate, in an order that nobody chose. Without a judge, it is all of them."""
        order = review_order(self.fingerprints, self.procurement.id.hex)
        return order[: self.basis.plan.plan.reviewing.sample_size] if self.basis.judges else order

    @cached_property
    def gradable(self) -> set[tuple[UUID, str]]:
        """The sample's runs and items that have an answer to read. The others fail without anyone being asked."""
        wanted = self.sample if len(self.sample) < self.test_set.item_count else None
        return {
            (run_id, item_id)
            for run_id in self.runs
            for item_id, answer in self.first_answers(run_id, wanted).items()
            if needs_judging(answer)
        }

    def sample_cells(self) -> Iterator[Cell]:
        for item_id, run_id, key in product(self.sample, self.runs, self.rubrics):
            if (run_id, item_id) in self.gradable:
                yield Cell(run_id, item_id, key)

    def reviewers_needed(self, cell: Cell) -> int:
        share = self.basis.plan.plan.reviewing.double_share
        return 2 if len(self.basis.reviewers) > 1 and is_double(cell.item_id, self.procurement.id.hex, share) else 1

    def settled(self, cell: Cell) -> bool | None:
        """Whether people passed the answer. None while it awaits a review, or the chair."""
        reviews = self.reviews.get(cell, [])
        if settlements := [review for review in reviews if review.is_settlement]:
            return settlements[-1].label.passes
        opinions = {review.label.passes for review in reviews}
        return opinions.pop() if len(opinions) == 1 and len(reviews) >= self.reviewers_needed(cell) else None

    def is_in_conflict(self, cell: Cell) -> bool:
        return self.settled(cell) is None and len({review.label.passes for review in self.reviews.get(cell, [])}) > 1

    def settled_sample(self, key: str) -> list[str]:
        """Only an unbroken start of the sample is random: skipping an item could depend on its answers."""
        for place, item_id in enumerate(self.sample):
            cells = (Cell(run_id, item_id, key) for run_id in self.runs if (run_id, item_id) in self.gradable)
            if any(self.settled(cell) is None for cell in cells):
                return self.sample[:place]
        return self.sample

    # For the analysis

    def verdicts_on(self, run: Run) -> list[Verdict]:
        names = {judge.id: judge.name for judge in self.judges}
        return [
            Verdict(item_id, rubric.name, names[judge], value)
            for rubric in self.basis.plan.plan.rubrics
            for key in [rubric_key(rubric)]
            for item_id in self.fingerprints
            for judge, value in self.verdicts.get(Cell(run.id, item_id, key), {}).items()
        ]

    def labels_on(self, run: Run) -> list[Label]:
        labels = []
        for rubric in self.basis.plan.plan.rubrics:
            key = rubric_key(rubric)
            sampled = set(self.settled_sample(key))
            reviewed = {cell.item_id for cell in self.reviews if (cell.run_id, cell.rubric_key) == (run.id, key)}
            for item_id in sorted(sampled | reviewed):
                passes = self.settled(Cell(run.id, item_id, key))
                if item_id in sampled or passes is not None:
                    labels.append(Label(item_id, rubric.name, float(bool(passes)), is_sampled=item_id in sampled))
        return labels
