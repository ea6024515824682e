from typing import Self
from uuid import UUID

from pydantic import Field

from apps.api.operations import Resource, operation
from apps.claims.benchmarks import Description
from apps.files.models import Attachment
from apps.fit.actions import agree_fit, rate_fit
from apps.fit.grouping import Merger, Separation, merge_benchmark, split_benchmark
from apps.fit.queries import BenchmarkRatings, benchmark_ratings, ratings_of
from apps.workflow.models import BenchmarkSample
from apps.workflow.samples import add_sample, latest_samples
from evidencepack.core.documents import Document
from evidencepack.core.fit import Fit
from evidencepack.core.pack.corroboration import FirstRating
from evidencepack.core.resemblance import Resemblance


class BenchmarkSummary(Document):
    id: UUID
    name: str
    descriptions: list[Description] = Field(description="In the words of those who cite it, without names or scores.")
    ratings_given: int
    own_rating: Fit | None
    first_ratings: list[FirstRating] = Field(description="Empty until you may see them.")
    agreed: Fit | None
    fit_weight: float | None

    @classmethod
    def of(cls, ratings: BenchmarkRatings) -> Self:
        benchmark, agreed = ratings.benchmark, ratings.agreed.fit if ratings.agreed else None
        return cls(
            id=benchmark.id,
            name=benchmark.name,
            descriptions=list(benchmark.descriptions),
            ratings_given=ratings.given,
            own_rating=ratings.own.fit if ratings.own else None,
            first_ratings=[FirstRating(rater=str(rating.rater), fit=rating.fit) for rating in ratings.first],
            agreed=agreed,
            fit_weight=agreed.weight if agreed else None,
        )


class Benchmarks(Resource):
    @operation("list_benchmarks")
    def get(self) -> list[BenchmarkSummary]:
        """The benchmarks to rate, with no score and no vendor."""
        return [BenchmarkSummary.of(each) for each in benchmark_ratings(self.actor)]


class OwnRating(Resource):
    @operation("rate_fit", status=201)
    def post(self, benchmark_id: UUID, body: Fit) -> BenchmarkSummary:
        """Give your own rating, once."""
        rate_fit(self.actor, ratings_of(self.actor, benchmark_id).benchmark, fit=body)
        return BenchmarkSummary.of(ratings_of(self.actor, benchmark_id))


class AgreedRating(Resource):
    @operation("agree_fit", status=201)
    def post(self, benchmark_id: UUID, body: Fit) -> BenchmarkSummary:
        """Record the committee's agreed rating. The latest counts, and all are kept."""
        agree_fit(self.actor, ratings_of(self.actor, benchmark_id).benchmark, fit=body)
        return BenchmarkSummary.of(ratings_of(self.actor, benchmark_id))


class Merging(Resource):
    @operation("merge_benchmark")
    def post(self, benchmark_id: UUID, body: Merger) -> None:
        """Rule that this is another spelling of a benchmark. Possible until a fit is agreed."""
        merge_benchmark(self.actor, ratings_of(self.actor, benchmark_id).benchmark, merger=body)


class Splitting(Resource):
    @operation("split_benchmark")
    def post(self, benchmark_id: UUID, body: Separation) -> None:
        """Rule that one of its descriptions, counted from 0, is of another benchmark."""
        split_benchmark(self.actor, ratings_of(self.actor, benchmark_id).benchmark, separation=body)


class Sample(Resource):
    @operation("read_sample_comparison")
    def get(self, benchmark_id: UUID) -> Resemblance:
        if sample := latest_samples(self.actor).get(benchmark_id):
            return sample.resemblance
        raise BenchmarkSample.DoesNotExist

    @operation("add_sample", status=201)
    def post(self, benchmark_id: UUID, file: Attachment) -> Resemblance:
        """Compare a sample of the benchmark's items with the test set, for its raters."""
        return add_sample(self.actor, ratings_of(self.actor, benchmark_id).benchmark, file=file).resemblance
