from pydantic import Field

from apps.accounts.documents import Email
from apps.procurements.documents import Amendment
from apps.procurements.models import Role
from evidencepack.core.documents import Document, Line
from evidencepack.core.plan import Plan


class Invitee(Document):
    email: Email = Field(title="Email address")
    role: Role = Field(title="Role")
    vendor: Line = Field("", title="Vendor's name", description="Only when inviting a vendor.")


class PlanEdit(Amendment, Plan):
    """The whole plan, with the reason for changing it."""

    @property
    def plan(self) -> Plan:
        return Plan(**{name: getattr(self, name) for name in Plan.model_fields})
