"""The committee opens the bids and weighs what they say, before anything is measured."""

from apps.clarifications.actions import answer_question, ask_about_claim
from apps.example.purchase import Purchase
from apps.example.script import data_file
from apps.fit.actions import agree_fit, rate_fit
from apps.fit.queries import benchmark_ratings
from apps.fit.responses import agree_response, rate_response, responses
from apps.procurements.conflicts import declare
from apps.workflow.actions import start_evaluation
from apps.workflow.samples import add_sample
from apps.workflow.shortlist import shortlist
from evidencepack.core.candidates import Shortlisting
from evidencepack.core.procedure import Declaration, Interest


def assess_bids(purchase: Purchase) -> None:
    chair = purchase.chair
    start_evaluation(chair)
    for role, person in purchase.committee.items():
        declare(person, declaration=purchase.script.interests.get(role, Declaration(interest=Interest.NONE)))
    _rate_benchmarks(purchase)
    for name, bid in purchase.script.bids.items():
        if bid.is_asked:
            question = ask_about_claim(chair, purchase.claims[name], query=bid.is_asked.question)
            answer_question(purchase.bidders[name], question, reply=bid.is_asked.reply)
        if bid.shortlisted_because:
            shortlisting = Shortlisting(shortlisted=True, reason=bid.shortlisted_because)
            shortlist(chair, purchase.candidates[name], shortlisting=shortlisting)
    _rate_responses(purchase)


def _rate_benchmarks(purchase: Purchase) -> None:
    for benchmark in [each.benchmark for each in benchmark_ratings(purchase.chair)]:
        ratings = purchase.script.ratings[benchmark.name]
        if ratings.sample:
            add_sample(purchase.chair, benchmark, file=data_file(ratings.sample))
        for rater, fit in ratings.first.items():
            rate_fit(purchase.committee[rater], benchmark, fit=fit)
        if ratings.agreed:
            agree_fit(purchase.chair, benchmark, fit=ratings.agreed)


def _rate_responses(purchase: Purchase) -> None:
    bids = {candidate.id: purchase.script.bids[name] for name, candidate in purchase.candidates.items()}
    for response in responses(purchase.chair):
        ratings = bids[response.candidate.id].rated[response.criterion.name]
        for rater, rating in ratings.first.items():
            rate_response(purchase.committee[rater], response, rating=rating)
        agree_response(purchase.chair, response, rating=ratings.agreed)
