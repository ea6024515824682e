from uuid import UUID

from pydantic import Field
from rest_framework.permissions import AllowAny

from apps.accounts.actions import create_first_account, create_token
from apps.accounts.documents import FirstAccount, NewAccount
from apps.api.operations import Resource, operation
from apps.procurements.models import Role
from apps.workflow.invitations import accept_invitation
from evidencepack.core.documents import Document
from evidencepack.core.errors import InputError


class SetUpRequest(Document):
    code: str = Field(description="The last part of the link that was printed where the server started.")
    account: FirstAccount


class ApiToken(Document):
    token: str


class Acceptance(Document):
    invitation: str = Field(description="The last part of the invitation link.")
    account: NewAccount | None = Field(None, description="For someone new. Others send their API token instead.")


class Joined(Document):
    procurement: UUID
    role: Role
    token: str | None = Field(description="An API token, for a new account.")


class SetUp(Resource):
    permission_classes = [AllowAny]

    @operation("create_first_account", status=201)
    def post(self, body: SetUpRequest) -> ApiToken:
        """Create the installation's first account."""
        return ApiToken(token=create_token(create_first_account(code=body.code, account=body.account)))


class Acceptances(Resource):
    permission_classes = [AllowAny]

    @operation("accept_invitation", status=201)
    def post(self, body: Acceptance) -> Joined:
        """Join a procurement."""
        person = self.user if self.request.user.is_authenticated else body.account
        if person is None:
            raise InputError("Give a name and password for a new account, or send your API token.", field="account")
        joined = accept_invitation(body.invitation, person=person)
        token = create_token(joined.user) if person is body.account else None
        return Joined(procurement=joined.procurement_id, role=Role(joined.role), token=token)
