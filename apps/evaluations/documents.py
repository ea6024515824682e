from pydantic import Field

from apps.procurements.documents import Amendment
from evidencepack.core.documents import Document, Line, RequiredLine
from evidencepack.core.provenance import AnswerProvenance, TestSetProvenance
from evidencepack.core.scorers import Scoring


class Columns(Document):
    columns: dict[str, str] = Field(
        {}, description="What the file's columns mean, by column name. Usual names are recognised without this."
    )


class TestSetDetails(Columns, Amendment):
    __test__ = False

    scoring: Scoring = Field(title="How answers are scored")
    cluster_column: Line = Field(
        "",
        title="Do the items come in groups that are a sample of many more?",
        description="Several scans from each patient are such groups, and make the results less certain. "
        "Documents or topics that make up your whole workload are not.",
    )
    provenance: TestSetProvenance = Field(TestSetProvenance(), title="Where the items came from")


class AnswersDetails(Columns):
    provenance: AnswerProvenance = Field(title="Where the answers came from")


class TestSetTerms(Document):
    """What is stored with a version of the test set."""

    __test__ = False

    scoring: Scoring
    provenance: TestSetProvenance
    slice_columns: list[str]
    cluster_column: str
    items_digest: str
    reason: str


class Recipient(Document):
    recipient: RequiredLine = Field(title="Who will get the file?", description="The pack lists each disclosure.")
