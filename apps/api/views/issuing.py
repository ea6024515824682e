from typing import Self

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.api.progress import Progress
from apps.files.models import Attachment
from apps.packs.actions import issue_pack
from apps.packs.models import IssuedPack
from apps.packs.queries import issuing, pack_pdf
from apps.procurements.models import Participant
from evidencepack.core.documents import Document


class IssueSummary(Document):
    number: int
    fingerprint: str | None = Field(description="The signed PDF's SHA-256. Null until it is ready.")
    signing: Progress | None

    @classmethod
    def latest(cls, actor: Participant) -> Self:
        current = issuing(actor)
        if current is None:
            raise IssuedPack.DoesNotExist
        file = current.pack.file
        return cls(
            number=current.pack.number, fingerprint=file.sha256 if file else None, signing=Progress.of(current.job)
        )


class TheIssue(Resource):
    @operation("read_issue")
    def get(self) -> IssueSummary:
        return IssueSummary.latest(self.actor)

    @operation("issue_pack", status=202)
    def post(self) -> IssueSummary:
        """A worker renders and signs the pack."""
        issue_pack(self.actor)
        return IssueSummary.latest(self.actor)


class ThePdf(Resource):
    @operation("download_pack")
    def get(self) -> Attachment:
        return pack_pdf(self.actor)
