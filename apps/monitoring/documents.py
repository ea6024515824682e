from datetime import timedelta

from pydantic import Field

from apps.evaluations.documents import ConnectionDetails
from evidencepack.core.documents import Choice, Document, RequiredProse


class Schedule(Choice):
    OFF = "off", "Only when the chair asks"
    WEEKLY = "weekly", "Every week"
    MONTHLY = "monthly", "Every month (30 days)"

    @property
    def interval(self) -> timedelta | None:
        return {Schedule.WEEKLY: timedelta(weeks=1), Schedule.MONTHLY: timedelta(days=30)}.get(self)


class WatchDetails(ConnectionDetails):
    schedule: Schedule = Field(
        Schedule.OFF, title="When should it be checked?", description="A schedule makes its first check at once."
    )
    discloses_test_set: bool = Field(
        False, title="I understand that every check discloses the test set's questions to whoever runs this endpoint"
    )


class CheckOrder(Choice):
    START = "start"
    PAUSE = "pause"
    RESUME = "resume"


class AddendumWords(Document):
    text: RequiredProse = Field(
        title="What does this mean, and what will be done?", description="A blank line starts a new paragraph."
    )
