"""Holding a file while its sender checks how it was understood."""

from collections.abc import Sequence
from uuid import UUID

from django.db import transaction

from apps.evaluations.basis import required_test_set
from apps.evaluations.documents import AnswerColumns, Columns
from apps.evaluations.models import MAIN, Upload
from apps.evaluations.permissions import why_not_evaluate, why_not_upload_test_set
from apps.evaluations.rows import load_items
from apps.files.actions import discard, store
from apps.files.models import Attachment
from apps.procurements.models import Participant
from apps.vendors.models import Candidate
from evidencepack.core.errors import InputError, require
from evidencepack.core.readers.items import read_items
from evidencepack.core.readers.preview import Preview, preview_answers, preview_items
from evidencepack.core.scorers import ScorerName, suggest_scorer


def preview_test_set(actor: Participant, file: Attachment, mapping: Columns, *, need_targets: bool = False) -> Preview:
    require(why_not_upload_test_set(actor))
    return preview_items(file.content, file.name, mapping.columns, need_targets=need_targets)


def likely_scorer(file: Attachment, mapping: Columns) -> ScorerName | None:
    try:
        read = read_items(file.content, file.name, mapping.columns, need_targets=False)
        return ScorerName.GRADED if read.from_harness else suggest_scorer(read.items)
    except InputError:
        return None


def preview_run(actor: Participant, file: Attachment, mapping: AnswerColumns) -> Preview:
    require(why_not_evaluate(actor))
    test_set = required_test_set(actor.procurement, mapping.test_set)
    items = load_items(test_set.items.all())
    return preview_answers(file.content, file.name, items, mapping.columns, scorer=test_set.terms.scoring.scorer)


def hold(actor: Participant, file: Attachment, *, candidate: Candidate | None = None, test_set: str = MAIN) -> Upload:
    """Refuses a file that is no table at all, and replaces any that was being held for the same purpose."""
    (preview_run if candidate else preview_test_set)(actor, file, AnswerColumns(test_set=test_set))
    with transaction.atomic():
        for earlier in actor.uploads.filter(candidate=candidate, test_set=test_set, is_in_a_batch=False):
            release(earlier)
        return Upload.objects.create(sender=actor, candidate=candidate, test_set=test_set, file=store(file))


def held(actor: Participant, upload_id: UUID) -> Upload:
    return actor.uploads.select_related("file", "candidate").get(id=upload_id, is_in_a_batch=False)


@transaction.atomic
def hold_together(actor: Participant, files: Sequence[Attachment]) -> None:
    for earlier in held_together(actor):
        release(earlier)
    for file in files:
        Upload.objects.create(sender=actor, is_in_a_batch=True, file=store(file))


def held_together(actor: Participant) -> list[Upload]:
    return list(actor.uploads.filter(is_in_a_batch=True).select_related("file").order_by("created_at"))


@transaction.atomic
def release(upload: Upload) -> None:
    upload.delete()
    discard(upload.file)
