"""What the committee makes of single failures: their kind, their severity, and whether the pack shows them."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import QuerySet

from apps.audit.models import committed
from apps.evaluations.basis import current_basis
from apps.evaluations.documents import TaggedAnswer, Tagging
from apps.evaluations.models import MAIN, ItemRow, Run, Tag
from apps.evaluations.permissions import why_not_tag
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from evidencepack.core.closed_text import NAMED_BENCHMARKS_ONLY
from evidencepack.core.errors import InputError
from evidencepack.core.placement import Section

MOST_PINNED = 12


def latest_tags(runs: Iterable[Run]) -> dict[tuple[UUID, str], Tag]:
    """By run and item. Earlier and removed tags stay on record."""
    latest = {(tag.run_id, tag.item_id): tag for tag in Tag.objects.filter(run__in=runs).order_by("created_at")}
    return {key: tag for key, tag in latest.items() if tag.tag}


def tag_answer(actor: Participant, *, tagging: Tagging) -> None:
    with acting(actor, why_not_tag) as procurement:
        basis = current_basis(procurement)
        runs = basis.runs_on(MAIN) if basis else []
        run = next((each for each in runs if each.candidate_id == tagging.candidate), None)
        if not basis or not run:
            raise InputError("This candidate has no answers that count.", field="candidate")
        items = basis.test_sets[MAIN].items
        if not items.filter(item_id=tagging.item).exists():
            raise InputError("The test set has no such item.", field="item")
        if tagging.tag:
            NAMED_BENCHMARKS_ONLY.check_text(Section.FAILURES, tagging.tag.note, field="tag.note")
        if tagging.tag and tagging.tag.is_pinned:
            _check_room([tag for key, tag in latest_tags(runs).items() if key != (run.id, tagging.item)], items.all())
        stored = TaggedAnswer(item=tagging.item, tag=tagging.tag)
        made = Tag.objects.create(run=run, item_id=tagging.item, author=actor, **committed(stored))
        deed = "tagged" if tagging.tag else "removed the tag from"
        record(actor, "answer.tagged", f"{deed} an answer of {run.candidate}", tag=made.digest)


def _check_room(others: list[Tag], items: QuerySet[ItemRow]) -> None:
    """An example whose item has left the test set is not printed, and could not be unpinned."""
    pinned = [other.item_id for other in others if other.tag and other.tag.is_pinned]
    kept = set(items.filter(item_id__in=pinned).values_list("item_id", flat=True))
    if sum(item_id in kept for item_id in pinned) >= MOST_PINNED:
        raise InputError(f"The pack shows at most {MOST_PINNED} examples. Unpin another first.", field="tag.is_pinned")
