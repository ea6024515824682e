from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord
from apps.claims.models import Benchmark
from apps.procurements.models import Participant
from apps.vendors.models import Candidate
from evidencepack.core.fit import Fit
from evidencepack.core.offers import ResponseRating


class Rating(CommittedRecord):
    """One person's first rating, or the committee's agreed one. All are kept; the latest agreed rating counts."""

    # It rates either a benchmark's fit, or a candidate's response on a criterion.
    benchmark = models.ForeignKey(Benchmark, models.PROTECT, null=True, related_name="ratings")
    candidate = models.ForeignKey(Candidate, models.PROTECT, null=True, related_name="ratings")
    criterion = models.TextField(blank=True)
    rater = models.ForeignKey(Participant, models.PROTECT, related_name="ratings")
    is_agreed = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["benchmark", "rater"], condition=models.Q(is_agreed=False), name="one_first_rating_each"
            ),
            models.UniqueConstraint(
                fields=["candidate", "criterion", "rater"],
                condition=models.Q(is_agreed=False),
                name="one_first_mark_each",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.benchmark or self.criterion}, {'agreed' if self.is_agreed else self.rater}"

    @cached_property
    def fit(self) -> Fit:
        return Fit.model_validate(self.content)

    @cached_property
    def response(self) -> ResponseRating:
        return ResponseRating.model_validate(self.content)

    @property
    def about(self) -> dict[str, object]:
        return {"candidate": self.candidate_id, "criterion": self.criterion} if self.candidate_id else {}
