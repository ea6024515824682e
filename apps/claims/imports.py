"""Turning a vendor's own result files into claims: read, pick, fill the gaps, submit."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from pydantic import Field

from apps.claims.actions import FileReading, submit_claim
from apps.claims.models import ClaimImport, ClaimRevision
from apps.files.actions import discard, store
from apps.files.models import Attachment
from apps.procurements.models import Participant
from apps.vendors.models import Candidate
from apps.vendors.permissions import why_not_submit_for
from evidencepack.core.claims import Claim
from evidencepack.core.documents import Document, parse
from evidencepack.core.errors import InputError, Problem, require
from evidencepack.core.imports.mismatches import mismatches
from evidencepack.core.imports.reading import read_results

MOST_PICKED = 100

Parts = dict[str, dict[str, Any]]


class ImportChoices(Document):
    """Both hold parts of a claim, in the claim's own shape."""

    results: dict[int, Parts] = Field(
        {},
        max_length=MOST_PICKED,
        description="The results to claim, by their place from 0, each with its own answers.",
    )
    shared: Parts = Field(
        {}, description="Answers for all of them. They fill gaps, and never replace what a file states."
    )


def start_import(actor: Participant, candidate: Candidate, *, files: Sequence[Attachment]) -> ClaimImport:
    """Like a draft, it is private to its author and no part of the record. It replaces their last for the candidate."""
    require(why_not_submit_for(actor, candidate))
    original = files[0] if len(files) == 1 else _bundled(files)
    reading = read_results({original.name: original.content})
    results = [
        result.model_copy(update={"warnings": [*result.warnings, *mismatches(result, candidate.system)]}).as_json()
        for result in reading.results
    ]
    with transaction.atomic():
        for earlier in actor.claim_imports.filter(candidate=candidate):
            _discard(earlier)
        return actor.claim_imports.create(candidate=candidate, file=store(original), found=results, notes=reading.notes)


def _bundled(files: Sequence[Attachment]) -> Attachment:
    if len({file.name for file in files}) < len(files):
        raise InputError("Two of these files have the same name. Upload their folder as a zip instead.", field="file")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as bundle:
        for file in files:
            bundle.writestr(file.name, file.content)
    return Attachment("results.zip", buffer.getvalue())


def imports_of(actor: Participant) -> list[ClaimImport]:
    return list(actor.claim_imports.select_related("file").defer("found").order_by("created_at"))


def import_of(actor: Participant, import_id: UUID) -> ClaimImport:
    found = actor.claim_imports.select_related("candidate__vendor", "file").get(id=import_id)
    require(why_not_submit_for(actor, found.candidate))
    return found


def choices_of(source: ClaimImport) -> ImportChoices:
    return ImportChoices.model_validate(source.choices)


def save_choices(source: ClaimImport, choices: ImportChoices) -> None:
    _check_places(source, choices)
    source.choices = choices.as_json()
    source.save(update_fields=["choices"])


def _check_places(source: ClaimImport, choices: ImportChoices) -> None:
    if not choices.results:
        raise InputError("Choose at least one result.", field="results")
    if unknown := [place for place in choices.results if not 0 <= place < len(source.found)]:
        raise InputError(f"The file has no result {unknown[0]}.", field="results")


def claims_from(source: ClaimImport, choices: ImportChoices) -> dict[int, Claim]:
    """A problem's field is `results.<place>.<part>.<field>`."""
    _check_places(source, choices)
    claims, problems = {}, list[Problem]()
    for place, own in choices.results.items():
        layers = (choices.shared, source.results[place].parts(), own)
        parts = {
            part: {field: value for layer in layers for field, value in layer.get(part, {}).items()}
            for part in dict.fromkeys(part for layer in layers for part in layer)
        }
        try:
            claims[place] = parse(Claim, parts)
        except InputError as error:
            problems += [Problem(problem.message, f"results.{place}.{problem.field}") for problem in error.problems]
    if problems:
        raise InputError(problems)
    return claims


@transaction.atomic
def submit_import(actor: Participant, source: ClaimImport, *, choices: ImportChoices) -> list[ClaimRevision]:
    """All of the claims are submitted, or none. They share the original file."""
    revisions = []
    for place, claim in claims_from(source, choices).items():
        reading = FileReading.of(source.results[place])
        try:
            revisions.append(submit_claim(actor, source.candidate, claim=claim, source=source.file, reading=reading))
        except InputError as error:
            raise InputError(f"{claim.tested.benchmark}: {error}", field=f"results.{place}") from None
    source.delete()
    return revisions


def _discard(source: ClaimImport) -> None:
    source.delete()
    discard(source.file)
