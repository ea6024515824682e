from uuid import UUID

from apps.api.operations import Resource, operation
from apps.api.views.submissions import ClaimSummary
from apps.claims.imports import ImportChoices, import_of, start_import, submit_import
from apps.files.models import Attachment
from apps.vendors.queries import candidate
from evidencepack.core.documents import Document
from evidencepack.core.imports.results import ImportedResult


class ImportSummary(Document):
    id: UUID
    results: list[ImportedResult]
    notes: list[str]


class Imports(Resource):
    @operation("import_results", status=201)
    def post(self, candidate_id: UUID, file: Attachment) -> ImportSummary:
        """Read a result file, deck or zip. Nothing is claimed yet."""
        source = start_import(self.actor, candidate(self.actor, candidate_id), files=[file])
        return ImportSummary(id=source.id, results=source.results, notes=source.notes)


class ImportedClaims(Resource):
    @operation("submit_imported_claims", status=201)
    def post(self, import_id: UUID, body: ImportChoices) -> list[ClaimSummary]:
        """Submit the chosen results as claims: all of them, or none."""
        return ClaimSummary.all_of(
            self.actor, submit_import(self.actor, import_of(self.actor, import_id), choices=body)
        )
