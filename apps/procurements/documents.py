from pydantic import Field

from evidencepack.core.documents import Document, Prose, RequiredLine, RequiredProse


class NewProcurement(Document):
    title: RequiredLine = Field(
        title="What are you buying?", description="For example “Assistant for contract review”."
    )
    buyer: RequiredLine = Field(title="Which organisation is buying?", description="It is named on the pack's cover.")


class Amendment(Document):
    reason: Prose = Field(
        "",
        title="Why is this changing?",
        description="Needed once planning is over. Vendors see it, and the pack prints it.",
    )


class Reason(Document):
    reason: RequiredProse = Field(title="Reason", description="It goes on record.")
