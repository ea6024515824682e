"""The chair's say on which claims cite the same benchmark, and so share one fit."""

from functools import partial
from uuid import UUID, uuid4

from pydantic import Field

from apps.claims.benchmarks import CitedBenchmark
from apps.claims.models import Benchmark, ClaimRevision
from apps.fit.models import Rating
from apps.fit.queries import ratings_of
from apps.procurements.documents import Reason
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during
from evidencepack.core.errors import InputError, require


class Merger(Reason):
    into: UUID = Field(
        title="Which benchmark is it the same as?", description="That one's ratings will count for both."
    )


class Separation(Reason):
    description: int = Field(
        ge=0, title="Which description is of another benchmark?", description="It will be rated apart."
    )


def why_not_regroup(actor: Participant, benchmark: CitedBenchmark) -> str | None:
    if refusal := chair_during(actor, "merge or split benchmarks", Phase.EVALUATION):
        return refusal
    # Otherwise a chair who had seen the scores could move a favourite's claim to a better fit.
    is_agreed = Rating.objects.filter(benchmark_id=benchmark.id, is_agreed=True).exists()
    return f"The fit of {benchmark} has been agreed, so it can no longer be merged or split." if is_agreed else None


def merge_benchmark(actor: Participant, benchmark: CitedBenchmark, *, merger: Merger) -> None:
    with acting(actor, partial(why_not_regroup, benchmark=benchmark)):
        if merger.into == benchmark.id:
            raise InputError("Choose another benchmark.", field="into")
        kept = ratings_of(actor, merger.into).benchmark
        require(why_not_regroup(actor, kept))
        ClaimRevision.objects.filter(benchmark_id=benchmark.id).update(benchmark_id=kept.id)
        record(actor, "benchmark.merged", f"counted the benchmark {benchmark} as {kept}: {merger.reason}")


def split_benchmark(actor: Participant, benchmark: CitedBenchmark, *, separation: Separation) -> None:
    with acting(actor, partial(why_not_regroup, benchmark=benchmark)) as procurement:
        groups = list(ratings_of(actor, benchmark.id).benchmark.descriptions.values())
        if len(groups) < 2 or separation.description >= len(groups):
            raise InputError("Choose one of two or more descriptions.", field="description")
        leaving = groups[separation.description]
        key = f"{leaving[0].claim.benchmark_key}|{uuid4().hex}"
        apart = Benchmark.objects.create(procurement=procurement, key=key, is_split_off=True)
        ClaimRevision.objects.filter(id__in=[each.id for each in leaving]).update(benchmark=apart)
        record(actor, "benchmark.split", f"split the benchmark {benchmark} in two: {separation.reason}")
