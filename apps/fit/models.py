from functools import cached_property

from django.db import models

from apps.audit.models import CommittedRecord
from apps.claims.models import Benchmark
from apps.procurements.models import Participant
from evidencepack.core.fit import Fit


class Rating(CommittedRecord):
    """One person's first rating, or the committee's agreed one. All are kept; the latest agreed rating counts."""

    benchmark = models.ForeignKey(Benchmark, models.PROTECT, related_name="ratings")
    rater = models.ForeignKey(Participant, models.PROTECT, related_name="ratings")
    is_agreed = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["benchmark", "rater"], condition=models.Q(is_agreed=False), name="one_first_rating_each"
            )
        ]

    def __str__(self) -> str:
        return f"{self.benchmark}, {'agreed' if self.is_agreed else self.rater}"

    @cached_property
    def fit(self) -> Fit:
        return Fit.model_validate(self.content)
