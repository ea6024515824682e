from typing import Self
from uuid import UUID

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.fit.responses import Response, agree_response, rate_response, response_to, responses
from evidencepack.core.documents import Document
from evidencepack.core.offers import ResponseRating


class NamedRating(ResponseRating):
    rater: str


class ResponseSummary(Document):
    candidate: UUID
    place: int = Field(description="The criterion's place among the plan's rated criteria, from 0.")
    criterion: str
    text: str | None = Field(description="Null for a rater who has fit ratings still to give.")
    first_ratings: list[NamedRating] = Field(description="Empty until you may see them.")
    agreed: ResponseRating | None

    @classmethod
    def of(cls, response: Response) -> Self:
        ratings = response.ratings
        return cls(
            candidate=response.candidate.id,
            place=response.place,
            criterion=response.criterion.name,
            text=response.text,
            first_ratings=[NamedRating(rater=str(each.rater), **each.content) for each in ratings.first],
            agreed=ratings.agreed.response if ratings.agreed else None,
        )


class Responses(Resource):
    @operation("list_responses")
    def get(self) -> list[ResponseSummary]:
        """Each candidate's written response to each rated criterion."""
        return [ResponseSummary.of(each) for each in responses(self.actor)]


class OwnResponseRating(Resource):
    @operation("rate_response", status=201)
    def post(self, candidate_id: UUID, place: int, body: ResponseRating) -> ResponseSummary:
        """Give your own rating, once, before the committee agrees."""
        rate_response(self.actor, response_to(self.actor, candidate_id, place), rating=body)
        return ResponseSummary.of(response_to(self.actor, candidate_id, place))


class AgreedResponseRating(Resource):
    @operation("agree_response", status=201)
    def post(self, candidate_id: UUID, place: int, body: ResponseRating) -> ResponseSummary:
        agree_response(self.actor, response_to(self.actor, candidate_id, place), rating=body)
        return ResponseSummary.of(response_to(self.actor, candidate_id, place))
