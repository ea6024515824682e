from typing import Self

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.api.progress import Progress
from apps.files.models import Attachment
from apps.packs.actions import issue_pack, record_decision
from apps.packs.assembly import pack_to_read
from apps.packs.documents import PassageEdit
from apps.packs.models import IssuedPack, RecordedDecision
from apps.packs.queries import issuing, pack_pdf, recorded_decision
from apps.packs.writing import Draft, draft_of, write_passage
from apps.procurements.models import Participant
from evidencepack.core.documents import Document
from evidencepack.core.narrative import Decision
from evidencepack.core.pack.document import Pack
from evidencepack.core.placement import Section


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


class ThePack(Resource):
    @operation("read_pack")
    def get(self) -> Pack:
        """The pack document: a draft, until it has been issued."""
        return pack_to_read(self.actor)


class Passages(Resource):
    @operation("read_passage")
    def get(self, section: Section) -> Draft:
        """The committee's words for a section, and the evidence that they may cite."""
        return draft_of(self.actor, section)

    @operation("write_passage")
    def put(self, section: Section, body: PassageEdit) -> Draft:
        """Benchmark scores, ranks and cited claims are refused outside the sections `fit` and `corroboration`."""
        write_passage(self.actor, section, edit=body)
        return draft_of(self.actor, section)


class TheDecision(Resource):
    @operation("read_decision")
    def get(self) -> Decision:
        if made := recorded_decision(self.actor):
            return made.decision
        raise RecordedDecision.DoesNotExist

    @operation("record_decision", status=201)
    def post(self, body: Decision) -> Decision:
        """Final. Its reasons are the passage of the section `verdict`."""
        return record_decision(self.actor, decision=body).decision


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
