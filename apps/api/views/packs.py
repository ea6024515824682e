from apps.api.operations import Resource, operation
from apps.packs.actions import record_decision
from apps.packs.assembly import pack_to_read
from apps.packs.documents import PassageEdit
from apps.packs.models import RecordedDecision
from apps.packs.queries import recorded_decision
from apps.packs.writing import Draft, draft_of, write_passage
from evidencepack.core.narrative import Decision
from evidencepack.core.pack.document import Pack
from evidencepack.core.placement import Section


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
