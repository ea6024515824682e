from uuid import UUID

from apps.agenda.step import Step
from apps.agenda.steps import task_list
from apps.api.operations import Resource, operation
from apps.clarifications.actions import answer_question, ask_about_claim, ask_the_buyer
from apps.clarifications.documents import Query, Reply
from apps.clarifications.queries import Exchange, exchanges, question_for
from apps.fit.queries import readable_claims
from apps.procurements.conflicts import declare, recuse, why_not_declare
from apps.procurements.documents import Reason
from apps.vendors.queries import bidders
from apps.workflow.amendments import amendments
from evidencepack.core.documents import Document
from evidencepack.core.errors import require
from evidencepack.core.pack.process import Change
from evidencepack.core.procedure import Declaration


class Bidders(Document):
    bidders: list[str]


class Steps(Resource):
    @operation("list_steps")
    def get(self) -> list[Step]:
        """Your task list. Those with the status `to_do` wait for you."""
        return [step for steps in task_list(self.actor).values() for step in steps]


class Amendments(Resource):
    @operation("list_amendments")
    def get(self) -> list[Change]:
        return amendments(self.actor)


class TheDeclaration(Resource):
    is_for_declaring = True

    @operation("list_bidders")
    def get(self) -> Bidders:
        require(why_not_declare(self.actor))
        return Bidders(bidders=bidders(self.actor))

    @operation("declare_interest")
    def post(self, body: Declaration) -> None:
        """Once bids are unsealed, the committee can do nothing else until it has done this."""
        declare(self.actor, declaration=body)


class Recusal(Resource):
    @operation("recuse_member")
    def post(self, participant_id: UUID, body: Reason) -> None:
        recuse(self.actor, participant_id, reason=body)


class Questions(Resource):
    @operation("list_questions")
    def get(self) -> list[Exchange]:
        return exchanges(self.actor)

    @operation("ask_the_buyer", status=201)
    def post(self, body: Query) -> Exchange:
        asked = ask_the_buyer(self.actor, query=body)
        return next(each for each in exchanges(self.actor) if each.id == asked.id)


class ClaimQuestions(Resource):
    @operation("ask_about_claim", status=201)
    def post(self, claim_id: UUID, body: Query) -> Exchange:
        asked = ask_about_claim(self.actor, readable_claims(self.actor).get(id=claim_id), query=body)
        return next(each for each in exchanges(self.actor) if each.id == asked.id)


class QuestionAnswer(Resource):
    @operation("answer_question")
    def post(self, question_id: UUID, body: Reply) -> None:
        answer_question(self.actor, question_for(self.actor, question_id), reply=body)
