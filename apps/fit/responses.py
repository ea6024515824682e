"""Rating vendors' written responses: alone and then agreed, as for fit."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from uuid import UUID

from apps.audit.models import committed
from apps.fit.models import Rating
from apps.fit.permissions import why_not_agree, why_not_rate, why_not_read_claims
from apps.fit.queries import Ratings, ratings_seen_by
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, latest_plan
from apps.procurements.permissions import why_not_read_record
from apps.procurements.refresh import refresh_results
from apps.vendors.models import Candidate
from apps.vendors.offers import latest_offers
from apps.vendors.queries import candidates, display_names
from evidencepack.core.closed_text import NAMED_BENCHMARKS_ONLY
from evidencepack.core.criteria import RatedCriterion
from evidencepack.core.errors import require
from evidencepack.core.offers import Offer, ResponseRating
from evidencepack.core.placement import Section


@dataclass(frozen=True)
class Response:
    candidate: Candidate
    candidate_name: str
    criterion: RatedCriterion
    place: int
    """The criterion's place among the plan's rated criteria."""
    text: str | None
    """None for a rater with fit ratings still to give, since a response may quote a benchmark's score."""
    ratings: Ratings

    def __str__(self) -> str:
        return f"the response of {self.candidate_name} on {self.criterion.name}"

    @property
    def subject(self) -> dict[str, object]:
        return {"candidate": self.candidate, "criterion": self.criterion.name}


def responses(actor: Participant) -> list[Response]:
    require(why_not_read_record(actor))
    version = latest_plan(actor.procurement)
    if not version or not version.plan.rated_criteria:
        return []
    visible, is_blind = list(candidates(actor)), why_not_read_claims(actor)
    names, offers = display_names(visible), {key: each.offer for key, each in latest_offers(visible).items()}
    given = list(Rating.objects.filter(candidate__in=visible).select_related("rater__user").order_by("created_at"))
    return [
        Response(
            candidate,
            names[candidate.id],
            criterion,
            place,
            None if is_blind else offers.get(candidate.id, Offer()).responses.get(criterion.name, ""),
            _ratings_seen_by(
                actor,
                [r for r in given if (r.candidate_id, r.criterion) == (candidate.id, criterion.name)],
                is_blind=bool(is_blind),
            ),
        )
        for place, criterion in enumerate(version.plan.rated_criteria)
        for candidate in visible
        if not candidate.is_left_out
    ]


def _ratings_seen_by(actor: Participant, given: list[Rating], *, is_blind: bool) -> Ratings:
    """Nobody rates after the agreement, so it can sway no one. Its reason may quote a score, as the response may."""
    seen, agreed = ratings_seen_by(actor, given), [rating for rating in given if rating.is_agreed]
    return replace(seen, agreed=agreed[-1]) if agreed and not is_blind else seen


def response_to(actor: Participant, candidate_id: UUID, place: int) -> Response:
    for response in responses(actor):
        if (response.candidate.id, response.place) == (candidate_id, place):
            return response
    raise Rating.DoesNotExist


def agreed_ratings(among: Iterable[Candidate]) -> dict[tuple[UUID, str], Rating]:
    """By candidate and criterion."""
    found = Rating.objects.filter(candidate__in=[each.id for each in among], is_agreed=True).order_by("created_at")
    return {(rating.candidate_id, rating.criterion): rating for rating in found if rating.candidate_id}


def why_not_rate_response(actor: Participant, response: Response) -> str | None:
    if refusal := why_not_rate(actor, response.subject):
        return refusal
    # The results show an agreed rating's points to everyone, so a later rating would not be given alone.
    if Rating.objects.filter(is_agreed=True, **response.subject).exists():
        return "The committee has already agreed this rating."
    return why_not_read_claims(actor) and "Rate the fit of every benchmark first."


def why_not_agree_response(actor: Participant, response: Response) -> str | None:
    return why_not_agree(actor, response.subject)


def rate_response(actor: Participant, response: Response, *, rating: ResponseRating) -> Rating:
    with acting(actor, partial(why_not_rate_response, response=response)):
        made = Rating.objects.create(rater=actor, is_agreed=False, **response.subject, **committed(rating))
        record(actor, "response.rated", f"rated {response}", rating=made.digest, about=made.about_digest)
        return made


def agree_response(actor: Participant, response: Response, *, rating: ResponseRating) -> Rating:
    with acting(actor, partial(why_not_agree_response, response=response)) as procurement:
        NAMED_BENCHMARKS_ONLY.check(Section.CANDIDATES, rating)
        made = Rating.objects.create(rater=actor, is_agreed=True, **response.subject, **committed(rating))
        record(
            actor,
            "response.agreed",
            f"recorded the agreed rating of {response}",
            rating=made.digest,
            about=made.about_digest,
        )
        refresh_results(procurement)
        return made
