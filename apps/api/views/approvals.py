from datetime import datetime

from apps.api.operations import Resource, operation
from apps.deliberation.models import Remark
from apps.deliberation.queries import comments
from apps.packs.approvals import comment, sign_off
from apps.packs.permissions import Readiness, readiness
from evidencepack.core.placement import Section
from evidencepack.core.procedure import SignOff


class SectionComment(Remark):
    author: str
    at: datetime


class Comments(Resource):
    @operation("list_comments")
    def get(self, section: Section) -> list[SectionComment]:
        found = [each for each in comments(self.actor) if each.section == section]
        return [SectionComment(text=str(each), author=str(each.author), at=each.created_at) for each in found]

    @operation("comment")
    def post(self, section: Section, body: Remark) -> None:
        comment(self.actor, section, remark=body)


class SignOffs(Resource):
    @operation("read_readiness")
    def get(self) -> Readiness:
        """What is missing before the pack can be issued, and the fingerprint to approve."""
        return readiness(self.actor)

    @operation("sign_off")
    def post(self, body: SignOff) -> None:
        """Approve the pack, or dissent."""
        sign_off(self.actor, opinion=body)
