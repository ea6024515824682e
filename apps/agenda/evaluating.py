"""The committee's steps during the evaluation. Those that do not apply do not appear."""

from collections.abc import Iterator

from apps.agenda.step import Draft, Status, until_the_evaluation
from apps.evaluations.grading.queues import ReviewQueue, review_queues
from apps.evaluations.permissions import why_not_evaluate, why_not_review
from apps.evaluations.queries import runs
from apps.fit.permissions import why_not_rate_now
from apps.fit.queries import benchmark_ratings
from apps.fit.responses import responses
from apps.procurements.models import Participant
from apps.procurements.queries import current_plan
from apps.vendors.queries import candidates, shortlisted, shortlistings, vendors
from apps.workflow.shortlist import why_not_shortlist
from evidencepack.core.errors import NotAllowedError
from evidencepack.core.wording import count


def evaluating(actor: Participant) -> Iterator[Draft]:
    yield from _benchmarks(actor)
    yield from _responses(actor)
    if actor.is_chair:
        answered, total = sum(each.gives_headline_figures for each in runs(actor)), shortlisted(actor).count()
        yield Draft(
            "Collect each candidate's answers",
            "results",
            is_done=0 < answered == total,
            refusal=until_the_evaluation(actor, why_not_evaluate(actor)),
            note=f"{answered} of {count(total, 'candidate')}." if answered else "",
        )
    yield from _grading(actor)


def _benchmarks(actor: Participant) -> Iterator[Draft]:
    ratings, is_sealed = benchmark_ratings(actor), actor.procurement.is_sealed
    # While bids are sealed the steps always appear, so that their presence tells nothing.
    awaited = is_sealed and vendors(actor).exists()
    if not (ratings or awaited):
        return
    tallies = {"Rate how well each benchmark fits": sum(bool(each.own) for each in ratings)}
    if actor.is_chair:
        tallies["Record the agreed ratings"] = sum(each.is_agreed for each in ratings)
    for title, tally in tallies.items():
        yield Draft(
            title,
            "fit",
            is_done=not awaited and tally == len(ratings),
            refusal=until_the_evaluation(actor, why_not_rate_now(actor)),
            note="" if awaited else f"{tally} of {count(len(ratings), 'benchmark')}.",
        )
    if actor.is_chair and not is_sealed:
        yield Draft(
            "Compare the claims and shortlist",
            "shortlist",
            is_done=bool(shortlistings(list(candidates(actor)))),
            refusal=why_not_shortlist(actor),
            note="Every candidate is evaluated unless you leave it out.",
            status=Status.OPTIONAL,
        )


def _responses(actor: Participant) -> Iterator[Draft]:
    if not actor.procurement.is_sealed and (written := responses(actor)):
        settled = sum(each.ratings.is_agreed or (not actor.is_chair and bool(each.ratings.own)) for each in written)
        yield Draft(
            "Rate and agree the written responses" if actor.is_chair else "Rate the written responses",
            "responses",
            is_done=settled == len(written),
            refusal=why_not_rate_now(actor),
            note=f"{settled} of {count(len(written), 'response')}.",
        )


def _grading(actor: Participant) -> Iterator[Draft]:
    version = current_plan(actor)
    if not version or not version.plan.rubrics:
        return
    title = "Have the answers judged, and review a sample" if actor.is_chair else "Review answers"
    try:
        queues = review_queues(actor)
    except NotAllowedError:
        yield Draft(title, "grading", refusal="This starts when a candidate has answered.")
        return
    settled, total = queues.settled_in(ReviewQueue.SAMPLE), len(queues.cells[ReviewQueue.SAMPLE])
    yield Draft(
        title,
        "grading",
        is_done=settled == total or not (actor.is_chair or queues.waiting(ReviewQueue.SAMPLE)),
        refusal=why_not_review(actor),
        note=f"{settled:,} of {count(total, 'answer')} in the sample.",
    )
