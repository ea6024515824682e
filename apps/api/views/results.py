from pydantic import Field

from apps.api.operations import Resource, operation
from apps.api.progress import Progress
from apps.evaluations.actions import score_again
from apps.evaluations.queries import evaluation
from evidencepack.core.analysis.results import Analysis
from evidencepack.core.documents import Document


class CurrentResults(Document):
    analysis: Analysis | None = Field(description="Null until all the answers that count have been scored.")
    scoring: Progress | None = Field(description="The scoring that the analysis is waiting for.")


class TheResults(Resource):
    @operation("read_results")
    def get(self) -> CurrentResults:
        current = evaluation(self.actor)
        return CurrentResults(
            analysis=current.results.analysis if current.results else None, scoring=Progress.of(current.job)
        )

    @operation("score_again")
    def post(self) -> None:
        """Start scoring again after it failed."""
        score_again(self.actor)
