from collections import Counter
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import render

from apps.fit.actions import agree_fit, rate_fit
from apps.fit.grouping import why_not_regroup
from apps.fit.permissions import why_not_agree, why_not_rate, why_not_rate_now
from apps.fit.queries import BenchmarkRatings, benchmark_ratings, ratings_of
from apps.procurements.models import Participant
from apps.procurements.queries import buyers_people, current_plan
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from apps.workflow.samples import latest_samples, why_not_add_sample
from evidencepack.core import catalogue
from evidencepack.core.errors import require
from evidencepack.core.fit import Fit


@procurement_page
def benchmarks(request: Request, actor: Participant) -> HttpResponseBase:
    context = {
        "benchmarks": benchmark_ratings(actor),
        "raters": sum(person.is_on_committee and not person.recused_at for person in buyers_people(actor)),
        "may_rate": not why_not_rate_now(actor),
    }
    return render(request, "fit/benchmarks.html", context)


@procurement_page
def benchmark(request: Request, actor: Participant, benchmark_id: UUID) -> HttpResponseBase:
    ratings = ratings_of(actor, benchmark_id)
    context = {
        "may_regroup": not why_not_regroup(actor, ratings.benchmark),
        "may_sample": not why_not_add_sample(actor),
        "may_rate": not why_not_rate(actor, ratings.subject),
        "may_agree": not why_not_agree(actor, ratings.subject),
    }
    return render(request, "fit/benchmark.html", context | _briefing(actor, ratings, Form(Fit)))


@procurement_page
def rate(request: Request, actor: Participant, benchmark_id: UUID) -> HttpResponseBase:
    ratings = ratings_of(actor, benchmark_id)
    require(why_not_rate(actor, ratings.subject))
    return _rating_page(
        request,
        ratings,
        Form(Fit),
        rate_fit,
        title=f"Rate {ratings.benchmark}",
        lead="Rate on your own. Scores, vendors and your colleagues' ratings are hidden, and your rating is final.",
        button="Submit my rating",
    )


@procurement_page
def agree(request: Request, actor: Participant, benchmark_id: UUID) -> HttpResponseBase:
    ratings = ratings_of(actor, benchmark_id)
    require(why_not_agree(actor, ratings.subject))
    return _rating_page(
        request,
        ratings,
        Form(Fit, ratings.agreed.content if ratings.agreed else _common_ground(ratings)),
        agree_fit,
        title=f"Agree the fit of {ratings.benchmark}",
        lead="Axes on which everyone agreed are filled in. First ratings and dissent stay on record.",
        button="Record the agreed rating",
    )


def _common_ground(ratings: BenchmarkRatings) -> dict[str, Any]:
    own = ratings.own.content if ratings.own else {}
    return {
        axis: rating
        for axis, rating in own.items()
        if all(other.content[axis]["level"] == rating["level"] for other in ratings.first)
    }


def _rating_page(
    request: Request, ratings: BenchmarkRatings, form: Form[Fit], action: Callable[..., object], **words: str
) -> HttpResponseBase:
    def save(fit: Fit) -> HttpResponseBase:
        action(request.actor, ratings.benchmark, fit=fit)
        return done(request, f"The rating of {ratings.benchmark} has been recorded.", "fit")

    return form_page(request, form, save, "fit/rate.html", **words, **_briefing(request.actor, ratings, form))


def _briefing(actor: Participant, ratings: BenchmarkRatings, form: Form[Fit]) -> dict[str, Any]:
    version = current_plan(actor)
    axes = [
        {
            "input": group,
            "ours": getattr(version.plan.workload, group.name) if version else "",
            "first": [(rating.rater, getattr(rating.fit, group.name)) for rating in ratings.first],
            "most_alike": max(
                Counter(getattr(each.fit, group.name).level for each in ratings.first).values(), default=0
            ),
            "agreed": getattr(ratings.agreed.fit, group.name) if ratings.agreed else None,
        }
        for group in form.inputs
    ]
    return {
        "ratings": ratings,
        "axes": axes,
        "unanimous": sum(axis["most_alike"] == len(ratings.first) for axis in axes),
        "sample": latest_samples(actor).get(ratings.benchmark.id),
        "known": catalogue.look_up(ratings.benchmark.name),
    }
