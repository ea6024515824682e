from apps.deliberation.models import Comment, RecordedSignOff
from apps.fit.permissions import why_not_read_claims
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_record
from evidencepack.core.errors import require


def comments(actor: Participant) -> list[Comment]:
    """None for a rater with ratings still to give, since a comment may quote a score."""
    require(why_not_read_record(actor))
    if why_not_read_claims(actor):
        return []
    return list(actor.procurement.comments.select_related("author__user").order_by("created_at"))


def sign_offs(actor: Participant) -> list[RecordedSignOff]:
    """The latest of each member who has not stepped back."""
    require(why_not_read_record(actor))
    found = actor.procurement.sign_offs.filter(author__recused_at=None).select_related("author__user")
    return list({each.author_id: each for each in found.order_by("created_at")}.values())
