from typing import Self

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.evaluations.documents import Columns, ProbeRequest, Recipient, TestSetDetails
from apps.evaluations.models import TestSet
from apps.evaluations.queries import all_test_sets
from apps.evaluations.test_sets import add_probe, add_test_set, export_inputs
from apps.evaluations.uploads import preview_test_set
from apps.files.models import Attachment
from apps.workflow.outlook import current_outlook
from evidencepack.core.analysis.outlook_results import Outlook
from evidencepack.core.documents import Document
from evidencepack.core.provenance import TestSetProvenance
from evidencepack.core.purposes import Purpose
from evidencepack.core.readers.preview import Preview
from evidencepack.core.scorers import Scoring


class TestSetSummary(Document):
    name: str = Field(description="Empty for the main test set.")
    purpose: Purpose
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
            name=test_set.name,
            version=test_set.version,
            items=test_set.item_count,
            fingerprint=test_set.digest,
            file_name=str(test_set.file or ""),
            warnings=test_set.warnings,
            **test_set.terms.model_dump(exclude={"items_digest"}),
        )


class TestSets(Resource):
    @operation("list_test_sets")
    def get(self) -> list[TestSetSummary]:
        """Every version of every set. The last under each name counts."""
        return [TestSetSummary.of(each) for each in all_test_sets(self.actor)]

    @operation("upload_test_set", status=201)
    def post(self, body: TestSetDetails, file: Attachment) -> TestSetSummary:
        """Store a new version. If it asks nothing new, every candidate is scored again."""
        return TestSetSummary.of(add_test_set(self.actor, file=file, details=body))


class Probes(Resource):
    @operation("make_probe", status=201)
    def post(self, body: ProbeRequest) -> TestSetSummary:
        """Make a probe from the main test set. Candidates answer it like any other set."""
        return TestSetSummary.of(add_probe(self.actor, request=body))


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


class TheOutlook(Resource):
    @operation("read_outlook")
    def get(self) -> Outlook:
        """What the test set can show under the plan: the smallest gap it can detect, and which gates can be met."""
        if outlook := current_outlook(self.actor):
            return outlook
        raise TestSet.DoesNotExist
