"""The small case: with no vendors, answer files bring their candidates with them."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from apps.evaluations.actions import add_answers
from apps.evaluations.basis import required_test_set
from apps.evaluations.documents import AnswersDetails
from apps.evaluations.rows import load_items
from apps.files.models import Attachment
from apps.procurements.journal import acting
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during
from apps.vendors.actions import add_candidate
from apps.workflow.actions import start_evaluation
from apps.workflow.permissions import why_plan_is_not_ready
from evidencepack.core.candidates import Candidate
from evidencepack.core.errors import InputError, Problem, require
from evidencepack.core.readers.preview import Preview, preview_answers


@dataclass(frozen=True)
class AnsweredCandidate:
    system: Candidate
    file: Attachment
    details: AnswersDetails


def why_not_start_quickly(actor: Participant) -> str | None:
    if refusal := chair_during(actor, "start from answer files", Phase.PLANNING) or why_plan_is_not_ready(actor):
        return refusal
    return "Vendors have been invited, so open submissions first." if actor.procurement.vendors.exists() else None


def previews(actor: Participant, files: Sequence[Attachment]) -> list[Preview]:
    require(why_not_start_quickly(actor))
    items = load_items(required_test_set(actor.procurement).items.all())
    return [preview_answers(file.content, file.name, items) for file in files]


def start_quickly(actor: Participant, entries: Sequence[AnsweredCandidate]) -> None:
    """Enter the candidates, start the evaluation and store their answers: all of it, or none."""
    # Rolling back restores neither the files on disk nor the phase that the actor holds.
    with ExitStack() as undo, acting(actor, why_not_start_quickly) as procurement:
        undo.callback(procurement.refresh_from_db)
        candidates = []
        for place, entry in enumerate(entries):
            try:
                candidates.append(add_candidate(actor, system=entry.system))
            except InputError as error:
                raise InputError(
                    Problem(each.message, f"file_{place}.{each.field}") for each in error.problems
                ) from None
        start_evaluation(actor)
        for candidate, entry in zip(candidates, entries, strict=True):
            if stored := add_answers(actor, candidate, file=entry.file, details=entry.details).file:
                undo.callback(stored.blob.delete, save=False)
        undo.pop_all()
