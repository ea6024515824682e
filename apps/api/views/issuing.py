from typing import Self
from uuid import UUID

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.api.progress import Progress
from apps.files.models import Attachment
from apps.packs import downloads, drafts
from apps.packs.actions import issue_pack
from apps.packs.corrections import open_correction
from apps.packs.documents import CorrectionReason
from apps.packs.models import IssuedPack
from apps.packs.queries import editions, issuing
from apps.procurements.models import Participant
from evidencepack.core.documents import Document
from evidencepack.core.pack.document import Edition
from evidencepack.core.pack.options import IssueOptions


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
    def post(self, body: IssueOptions, file: Attachment | None = None) -> IssueSummary:
        """A worker renders and signs every edition. The optional file is a PNG or JPEG logo for the cover."""
        issue_pack(self.actor, options=body, logo=file)
        return IssueSummary.latest(self.actor)


class ThePdf(Resource):
    @operation("download_pack")
    def get(self) -> Attachment:
        """The audit edition of the pack in force. The download is recorded."""
        return downloads.download_audit_edition(self.actor)


class EditionSummary(Document):
    id: UUID
    pack: int
    edition: Edition
    vendor: str | None
    fingerprint: str
    is_superseded: bool


class Editions(Resource):
    @operation("list_editions")
    def get(self) -> list[EditionSummary]:
        """The newest pack's first. A vendor has only its own debriefs."""
        found = list(editions(self.actor))
        return [
            EditionSummary(
                id=each.id,
                pack=each.pack.number,
                edition=Edition(each.edition),
                vendor=each.vendor.name if each.vendor else None,
                fingerprint=each.file.sha256,
                is_superseded=each.pack_id != found[0].pack_id,
            )
            for each in found
        ]


class OneEdition(Resource):
    @operation("download_edition")
    def get(self, edition_id: UUID) -> Attachment:
        """The download is recorded."""
        return downloads.download_edition(self.actor, edition_id)


class TheDebrief(Resource):
    @operation("download_debrief")
    def get(self) -> Attachment:
        """A vendor's own latest debrief. The download is recorded."""
        return downloads.download_own_debrief(self.actor)


class TheCorrection(Resource):
    @operation("open_correction", status=201)
    def post(self, body: CorrectionReason) -> CorrectionReason:
        """The passages can then be changed, and the next pack issued supersedes the last."""
        open_correction(self.actor, why=body)
        return body


class DraftSummary(Document):
    is_ready: bool
    rendering: Progress | None

    @classmethod
    def latest(cls, actor: Participant) -> Self:
        last = drafts.drafting(actor)
        return cls(is_ready=bool(last and last.draft.file), rendering=Progress.of(last.job if last else None))


class TheDraft(Resource):
    @operation("read_draft_pdf_state")
    def get(self) -> DraftSummary:
        return DraftSummary.latest(self.actor)

    @operation("request_draft_pdf", status=202)
    def post(self) -> DraftSummary:
        """A worker renders the pack as you can see it now, watermarked and unsigned."""
        drafts.request_draft(self.actor)
        return DraftSummary.latest(self.actor)


class TheDraftPdf(Resource):
    @operation("download_draft_pdf")
    def get(self) -> Attachment:
        return drafts.download_draft(self.actor)
