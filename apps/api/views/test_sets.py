from typing import Self

from apps.api.operations import Resource, operation
from apps.evaluations.actions import add_test_set, export_inputs
from apps.evaluations.documents import Columns, Recipient, TestSetDetails
from apps.evaluations.models import TestSet
from apps.evaluations.queries import all_test_sets
from apps.evaluations.uploads import preview_test_set
from apps.files.models import Attachment
from evidencepack.core.documents import Document
from evidencepack.core.provenance import TestSetProvenance
from evidencepack.core.readers.preview import Preview
from evidencepack.core.scorers import Scoring


class TestSetSummary(Document):
    version: int
    items: int
    fingerprint: str
    file_name: str
    scoring: Scoring
    provenance: TestSetProvenance
    slice_columns: list[str]
    cluster_column: str
    reason: str
    warnings: list[str]

    @classmethod
    def of(cls, test_set: TestSet) -> Self:
        return cls(
            version=test_set.version,
            items=test_set.item_count,
            fingerprint=test_set.digest,
            file_name=test_set.file.name,
            warnings=test_set.warnings,
            **test_set.terms.model_dump(exclude={"items_digest"}),
        )


class TestSets(Resource):
    @operation("list_test_sets")
    def get(self) -> list[TestSetSummary]:
        """Every version. The last one counts."""
        return [TestSetSummary.of(each) for each in all_test_sets(self.actor)]

    @operation("upload_test_set", status=201)
    def post(self, body: TestSetDetails, file: Attachment) -> TestSetSummary:
        """Store a new version. If it asks nothing new, every candidate is scored again."""
        return TestSetSummary.of(add_test_set(self.actor, file=file, details=body))


class TestSetPreview(Resource):
    @operation("preview_test_set")
    def post(self, body: Columns, file: Attachment) -> Preview:
        """See how a file would be understood. Nothing is stored."""
        return preview_test_set(self.actor, file, body)


class InputExport(Resource):
    @operation("export_inputs")
    def post(self, body: Recipient) -> Attachment:
        """The questions without their key, as a workbook. This is recorded as a disclosure."""
        return export_inputs(self.actor, to=body)
