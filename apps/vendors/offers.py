"""A candidate's prices, declared facts and written responses."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from uuid import UUID

from apps.audit.models import committed
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, latest_plan
from apps.procurements.refresh import refresh_results
from apps.vendors.models import Candidate, OfferRevision
from apps.vendors.permissions import why_not_submit_for
from apps.vendors.queries import proper_names
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.errors import InputError, Problem
from evidencepack.core.gates import Named
from evidencepack.core.offers import Offer, Prices
from evidencepack.core.placement import Section
from evidencepack.core.plan import Rules


def latest_offers(among: Iterable[Candidate]) -> dict[UUID, OfferRevision]:
    """By candidate. Pass only candidates that the reader may see."""
    revisions = OfferRevision.objects.filter(candidate__in=[each.id for each in among]).order_by("created_at")
    return {revision.candidate_id: revision for revision in revisions}


def save_offer(actor: Participant, candidate: Candidate, *, offer: Offer, rule: ProseRule) -> OfferRevision:
    with acting(actor, partial(why_not_submit_for, candidate=candidate)) as procurement:
        version = latest_plan(procurement)
        _check_against(version.plan if version else Rules(), offer)
        _check_prices(offer.prices)
        _check_rated_responses_stand(candidate, offer)
        replace(rule, names=proper_names([candidate])).check(Section.COST, offer.model_copy(update={"responses": {}}))
        revision = OfferRevision.objects.create(candidate=candidate, **committed(offer))
        record(
            actor,
            "offer.saved",
            f"gave prices, facts and responses for {candidate.in_the_chain}",
            offer=revision.digest,
            about=revision.about_digest,
        )
        refresh_results(procurement)
        return revision


def _check_prices(prices: Prices) -> None:
    """A part left empty would make a bid look cheaper than it is."""
    if prices == Prices():
        return
    tokens = {"per_million_input": prices.per_million_input, "per_million_output": prices.per_million_output}
    per_use = tokens if any(price is not None for price in tokens.values()) else {"per_task": prices.per_task}
    parts = {"one_off": prices.one_off, "yearly": prices.yearly, **per_use}
    if missing := [name for name, price in parts.items() if price is None]:
        raise InputError(
            Problem("Give this price too. Enter 0 if there is none.", f"prices.{name}") for name in missing
        )


def _check_rated_responses_stand(candidate: Candidate, offer: Offer) -> None:
    """The chair's own candidates can change during the evaluation, but a rating is of the words that were read."""
    last = latest_offers([candidate]).get(candidate.id)
    earlier = last.offer.responses if last else {}
    for name in candidate.ratings.values_list("criterion", flat=True):
        if offer.responses.get(name, "") != earlier.get(name, ""):
            raise InputError(f"The response on {name} has been rated, so it cannot change.", field=f"responses.{name}")


def _check_against(rules: Rules, offer: Offer) -> None:
    asked: dict[str, Iterable[Named]] = {"requirements": rules.requirements, "responses": rules.rated_criteria}
    problems = [
        Problem(f"The plan asks nothing under the name “{name}”.", f"{part}.{name}")
        for part, entries in asked.items()
        for name in getattr(offer, part)
        if name not in {entry.name for entry in entries}
    ]
    if problems:
        raise InputError(problems)
