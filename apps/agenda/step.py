from dataclasses import dataclass

from django.urls import reverse

from apps.procurements.models import Participant, Phase
from evidencepack.core.documents import Choice, Document


class Status(Choice):
    DONE = "done"
    TO_DO = "to_do"
    OPTIONAL = "optional"
    READY = "ready"
    BLOCKED = "blocked", "Not yet"
    NOT_DONE = "not_done"


class Step(Document):
    title: str
    status: Status
    url: str
    """Of the page where it is done. Empty while it is blocked."""
    note: str


@dataclass(frozen=True)
class Draft:
    """A step before its status is worked out."""

    title: str
    page: str
    is_done: bool = False
    refusal: str | None = None
    note: str = ""
    status: Status = Status.TO_DO
    done_page: str | None = None
    """Where a finished step leads, if not to `page`. Empty means nowhere."""
    arguments: tuple[object, ...] = ()
    outlasts_decision: bool = False

    def step_for(self, actor: Participant) -> Step:
        url = reverse(self.page, args=[actor.procurement_id, *self.arguments])
        if self.is_done:
            if self.done_page is not None:
                url = self.done_page and reverse(self.done_page, args=[actor.procurement_id])
            return Step(title=self.title, status=Status.DONE, url=url, note=self.note)
        if not self.refusal:
            return Step(title=self.title, status=self.status, url=url, note=self.note)
        phase = actor.procurement.phase
        if phase == Phase.CANCELLED or (phase == Phase.DECIDED and not self.outlasts_decision):
            return Step(title=self.title, status=Status.NOT_DONE, url="", note=self.note)
        return Step(title=self.title, status=Status.BLOCKED, url="", note=self.refusal)


def until_the_evaluation(actor: Participant, refusal: str | None) -> str | None:
    return "This starts with the evaluation." if actor.procurement.is_sealed else refusal
