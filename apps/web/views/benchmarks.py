"""The chair's work on benchmarks: grouping them, sampling them, and shortlisting on the claims."""

from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import render

from apps.claims.benchmarks import Description
from apps.files.actions import receive
from apps.fit import grouping
from apps.fit.permissions import why_not_read_claims
from apps.fit.queries import benchmark_ratings, ratings_of
from apps.packs.assembly import assemble_pack
from apps.procurements.models import Participant
from apps.vendors.queries import candidate, shortlistings
from apps.web.forms import Form
from apps.web.pages import Request, done, form_page, procurement_page
from apps.workflow import samples, shortlist
from apps.workflow.queries import submissions
from evidencepack.core.candidates import Shortlisting
from evidencepack.core.documents import Document
from evidencepack.core.errors import require
from evidencepack.core.placement import Section
from evidencepack.rendering.sections import render_sections


def _in_a_line(words: Description) -> str:
    return f"{words.name} (version: {words.version}; {words.task}; {words.metric}: {words.scoring_rule})"


@procurement_page
def merge(request: Request, actor: Participant, benchmark_id: UUID) -> HttpResponseBase:
    benchmark = ratings_of(actor, benchmark_id).benchmark
    require(grouping.why_not_regroup(actor, benchmark))
    others = [
        each.benchmark for each in benchmark_ratings(actor) if each.benchmark.id != benchmark_id and not each.is_agreed
    ]
    form = Form(grouping.Merger, options={"into": [(str(each.id), _in_a_line(each.description)) for each in others]})
    form.inputs.reverse()

    def save(merger: grouping.Merger) -> HttpResponseBase:
        grouping.merge_benchmark(actor, benchmark, merger=merger)
        return done(request, "The two now share one fit rating.", "fit")

    lead = _in_a_line(benchmark.description)
    return form_page(request, form, save, title=f"Merge {benchmark} with another", lead=lead, button="Merge")


@procurement_page
def split(request: Request, actor: Participant, benchmark_id: UUID) -> HttpResponseBase:
    benchmark = ratings_of(actor, benchmark_id).benchmark
    require(grouping.why_not_regroup(actor, benchmark))
    options = [(str(place), _in_a_line(words)) for place, words in enumerate(benchmark.descriptions)]
    form = Form(grouping.Separation, options={"description": options})
    form.inputs.reverse()

    def save(separation: grouping.Separation) -> HttpResponseBase:
        grouping.split_benchmark(actor, benchmark, separation=separation)
        return done(request, "The two will be rated apart.", "fit")

    return form_page(request, form, save, title=f"Split {benchmark}", button="Split")


@procurement_page
def sample(request: Request, actor: Participant, benchmark_id: UUID) -> HttpResponseBase:
    require(samples.why_not_add_sample(actor))
    benchmark = ratings_of(actor, benchmark_id).benchmark

    def save(_: Document) -> HttpResponseBase:
        samples.add_sample(actor, benchmark, file=receive(request.FILES.get("file")))
        return done(request, "The sample has been compared with the test set.", "benchmark", benchmark_id)

    form = Form(Document)
    form.add_file("File", "One row for each item, with its question and, if you have them, its answer and category.")
    lead = "Raters then see how its items compare with yours, and which of yours nearly duplicate them."
    return form_page(request, form, save, title=f"Add a sample of {benchmark}", lead=lead, button="Compare")


@procurement_page
def compare(request: Request, actor: Participant) -> HttpResponseBase:
    require(why_not_read_claims(actor))
    pack, offered = assemble_pack(actor), submissions(actor)
    decided = shortlistings([each.candidate for each in offered])
    context = {
        "sections": render_sections(pack, [Section.CORROBORATION]),
        "rows": [(each, decided.get(each.candidate.id)) for each in offered],
        "may_shortlist": not shortlist.why_not_shortlist(actor),
    }
    return render(request, "candidates/shortlist.html", context)


@procurement_page
def shortlist_candidate(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    require(shortlist.why_not_shortlist(actor))
    chosen = candidate(actor, candidate_id)
    earlier = shortlistings([chosen]).get(chosen.id)

    def save(shortlisting: Shortlisting) -> HttpResponseBase:
        shortlist.shortlist(actor, chosen, shortlisting=shortlisting)
        return done(request, "The shortlist has been updated.", "shortlist")

    form = Form(Shortlisting, earlier.as_json() if earlier else None)
    lead = "Your reason is printed in section 9, so it may quote benchmark scores."
    return form_page(request, form, save, title=f"Shortlist {chosen}?", lead=lead, button="Save")
