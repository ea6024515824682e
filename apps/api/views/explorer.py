from apps.api.operations import Resource, operation
from apps.evaluations.documents import Tagging
from apps.evaluations.explorer import ComparedItem, Filters, explorer
from apps.evaluations.tags import tag_answer
from apps.files.models import Attachment
from evidencepack.core.export import FileFormat


class ExportFilters(Filters):
    file_format: FileFormat = "csv"


class Items(Resource):
    @operation("compare_answers")
    def get(self, query: Filters) -> list[ComparedItem]:
        """Every candidate's answers side by side, twenty items a page."""
        return explorer(self.actor).page(query)


class Export(Resource):
    @operation("export_answers")
    def get(self, query: ExportFilters) -> Attachment:
        """One row for each answer to a matching item, as `csv` or `xlsx`."""
        return explorer(self.actor).export(query, query.file_format)


class Tags(Resource):
    @operation("tag_answer")
    def put(self, body: Tagging) -> None:
        """Tag an answer, or with a null tag remove its tag."""
        tag_answer(self.actor, tagging=body)
