"""From a vendor's own result files to submitted claims: upload, pick, fill the gaps, check, receipt."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from pydantic import Field, create_model

from apps.claims import imports
from apps.claims.models import ClaimImport
from apps.files.actions import receive_all
from apps.fit.queries import readable_revisions
from apps.procurements.models import Participant
from apps.procurements.queries import current_plan
from apps.vendors.permissions import why_not_submit_for
from apps.vendors.queries import candidate
from apps.web.forms import Form
from apps.web.pages import Request, confirmation_page, form_page, link, procurement_page
from evidencepack.core.claims import Claim
from evidencepack.core.documents import Document, parse
from evidencepack.core.errors import InputError, Problem, require
from evidencepack.core.imports.results import ImportedResult

_PARTS: dict[str, Any] = {name: field.annotation for name, field in Claim.model_fields.items()}
_FIELDS = {(part, name): field for part, kind in _PARTS.items() for name, field in kind.model_fields.items()}
_VALUE = ("metric", "value")


@procurement_page
def upload(request: Request, actor: Participant, candidate_id: UUID) -> HttpResponseBase:
    offered = candidate(actor, candidate_id)
    require(why_not_submit_for(actor, offered))

    def save(_: Document) -> HttpResponseBase:
        source = imports.start_import(actor, offered, files=receive_all(request.FILES.getlist("file")))
        return redirect(link(actor, "pick_results", source.id))

    form = Form(Document)
    form.add_file(
        "Files",
        "Results from lm-evaluation-harness, Inspect, HELM, Every Eval Ever, lighteval, MTEB, promptfoo or MLPerf; "
        "a model card; a spreadsheet; a PDF or PowerPoint deck; or a zip of a folder.",
    )
    form["file"].kind = "files"
    lead = "The committee gets the original file with the claims that you pick, so remove any keys from it first."
    return form_page(request, form, save, title=f"Import results for {offered}", lead=lead, button="Read the files")


@procurement_page
def pick(request: Request, actor: Participant, import_id: UUID) -> HttpResponseBase:
    source = imports.import_of(actor, import_id)
    earlier = imports.choices_of(source)

    def save(_: Document) -> HttpResponseBase:
        own = {str(place): answers for place, answers in earlier.results.items()}
        results = {place: own.get(place, {}) for place in request.POST.getlist("result")}
        imports.save_choices(source, parse(imports.ImportChoices, {"results": results, "shared": earlier.shared}))
        return redirect(link(actor, "fill_gaps", source.id))

    picked = request.POST.getlist("result") or [str(place) for place in earlier.results]
    rows = [(place, result, str(place) in picked) for place, result in enumerate(source.results)]
    return form_page(request, Form(Document), save, "claims/pick.html", source=source, rows=rows, button="Continue")


def _gaps(result: ImportedResult) -> set[tuple[str, str]]:
    stated = result.parts()
    return {
        (part, name)
        for (part, name), field in _FIELDS.items()
        if name not in stated[part] and (field.is_required() or part == "origin")
    }


def _shared_gaps(results: list[ImportedResult]) -> set[tuple[str, str]]:
    """Gaps that one answer can fill: in the set-up always, and otherwise among results of one benchmark or metric."""
    alike = {
        "tested": len({result.benchmark for result in results}) == 1,
        "metric": len({result.metric for result in results}) == 1 and all(result.metric for result in results),
    }
    return {gap for result in results for gap in _gaps(result) if alike.get(gap[0], True) and gap != _VALUE}


def _unasked(group: str, asked: set[tuple[str, str]]) -> Iterator[str]:
    yield from (f"{group}.{part}.{name}" for part, name in _FIELDS.keys() - asked)
    yield from (f"{group}.{part}" for part in _PARTS.keys() - {part for part, _ in asked})


def _gaps_form(source: ClaimImport, choices: imports.ImportChoices) -> Form[Any]:
    picked = {place: source.results[place] for place in choices.results}
    shared = _shared_gaps(list(picked.values()))
    groups: dict[str, Any] = {"shared": (Claim, Field(title="For all of these claims"))}
    initial: dict[str, Any] = {"shared": choices.shared}
    without = list(_unasked("shared", shared))
    for place, result in picked.items():
        name, own = f"result_{place}", choices.results[place]
        title = ", ".join(dict.fromkeys(filter(None, [result.benchmark, result.task, result.metric])))
        groups[name] = (Claim, Field(title=title or f"Result {place + 1}"))
        initial[name] = own | {"metric": {"value": result.value} | own.get("metric", {})}
        without += _unasked(name, _gaps(result) - shared | {_VALUE})
    form: Form[Any] = Form(create_model("Gaps", __base__=Document, **groups), initial, without=without)
    for group in form.inputs:
        for part in group.members:
            part.kind = "members"
    for place, result in picked.items():
        if result.value is not None:
            form[f"result_{place}.metric.value"].hint = "As read from the file. If you change it, the pack says so."
    return form


@procurement_page
def fill(request: Request, actor: Participant, import_id: UUID) -> HttpResponseBase:
    source = imports.import_of(actor, import_id)
    earlier = imports.choices_of(source)
    if not earlier.results:
        return redirect(link(actor, "pick_results", source.id))
    form = _gaps_form(source, earlier)
    if request.method == "POST":
        form.fill(request.POST)
        answers = form.values()
        results = {place: answers[f"result_{place}"] for place in earlier.results}
        choices = imports.ImportChoices(results=results, shared=answers["shared"])
        imports.save_choices(source, choices)
        try:
            imports.claims_from(source, choices)
            return redirect(link(actor, "check_import", source.id))
        except InputError as error:
            form.show(InputError(dict.fromkeys(_at_its_input(problem, form) for problem in error.problems)))
    context = {"form": form, "source": source, "version": current_plan(actor), "button": "Check the claims"}
    return render(request, "claims/gaps.html", context, status=400 if form.error else 200)


def _at_its_input(problem: Problem, form: Form[Any]) -> Problem:
    _, place, path = problem.field.split(".", 2)
    own = f"result_{place}.{path}"
    return Problem(problem.message, own if own in form else f"shared.{path}")


@procurement_page
def check(request: Request, actor: Participant, import_id: UUID) -> HttpResponseBase:
    source = imports.import_of(actor, import_id)
    choices = imports.choices_of(source)
    try:
        claims = imports.claims_from(source, choices)
    except InputError:
        return redirect(link(actor, "fill_gaps", source.id))

    def submit() -> HttpResponseBase:
        return redirect(link(actor, "receipt", imports.submit_import(actor, source, choices=choices)[0].id))

    rows = [(claim, source.results[place]) for place, claim in claims.items()]
    return confirmation_page(
        request, submit, template="claims/check_import.html", source=source, rows=rows, button="Submit the claims"
    )


@procurement_page
def receipt(request: Request, actor: Participant, claim_id: UUID) -> HttpResponseBase:
    first = readable_revisions(actor).get(id=claim_id)
    together = readable_revisions(actor).filter(source_file=first.source_file) if first.source_file else [first]
    return render(request, "claims/receipt.html", {"first": first, "revisions": together})
