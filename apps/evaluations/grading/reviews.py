"""A person's label on an answer. Labels are only ever added, so reviewers cannot overwrite one another."""

from datetime import timedelta

from apps.audit.models import committed
from apps.evaluations.grading.documents import HumanLabel
from apps.evaluations.grading.queues import review_queues
from apps.evaluations.models import Review
from apps.evaluations.permissions import why_not_review
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from apps.procurements.permissions import chair_only
from apps.procurements.refresh import refresh_results
from evidencepack.core.errors import InputError, require

# Labels come seconds apart, and the results need not follow each one.
_RESULTS_FOLLOW_AFTER = timedelta(seconds=15)


def label_answer(actor: Participant, task: str, *, label: HumanLabel, settles: bool = False) -> Review:
    with acting(actor, why_not_review) as procurement:
        queues = review_queues(actor)
        sheet, cell = queues.sheet, queues.cell_of(task)
        if settles:
            require(chair_only(actor, "settle a conflict"))
            if not sheet.is_in_conflict(cell):
                raise InputError("The reviewers of this answer are not in conflict.")
            if not label.reason:
                raise InputError("Give the reason that settles it.", field="reason")
        elif any(review.reviewer_id == actor.id for review in sheet.reviews.get(cell, [])):
            raise InputError("You have already labelled this answer.")
        review = Review.objects.create(
            run_id=cell.run_id,
            item_id=cell.item_id,
            item_fingerprint=sheet.fingerprints[cell.item_id],
            rubric_key=cell.rubric_key,
            reviewer=actor,
            is_settlement=settles,
            **committed(label),
        )
        deed = "settled a conflict between reviewers" if settles else "reviewed an answer"
        record(actor, "answer.reviewed", deed, label=review.digest, about=review.about_digest)
        refresh_results(procurement, after=_RESULTS_FOLLOW_AFTER)
        return review
