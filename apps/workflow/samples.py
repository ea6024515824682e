"""A sample of a benchmark's items, compared with the test set to inform its raters."""

from uuid import UUID

from apps.audit.models import committed
from apps.claims.benchmarks import CitedBenchmark
from apps.evaluations.basis import required_test_set
from apps.evaluations.rows import load_items
from apps.files.actions import store
from apps.files.models import Attachment
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import chair_during, why_not_read_record
from apps.workflow.models import BenchmarkSample
from evidencepack.core.errors import require
from evidencepack.core.resemblance import compare_items, read_sample


def why_not_add_sample(actor: Participant) -> str | None:
    return chair_during(actor, "add a sample of a benchmark", Phase.EVALUATION)


def add_sample(actor: Participant, benchmark: CitedBenchmark, *, file: Attachment) -> BenchmarkSample:
    require(why_not_add_sample(actor))
    test_set = required_test_set(actor.procurement)
    resemblance = compare_items(read_sample(file.content, file.name), load_items(test_set.items.all()))
    with acting(actor, why_not_add_sample):
        sample = BenchmarkSample.objects.create(
            benchmark_id=benchmark.id, test_set=test_set, file=store(file), **committed(resemblance)
        )
        summary = f"compared a sample of {benchmark} with the test set"
        record(actor, "benchmark.sampled", summary, sample=sample.file.sha256, comparison=sample.digest)
        return sample


def latest_samples(actor: Participant) -> dict[UUID, BenchmarkSample]:
    """By benchmark."""
    require(why_not_read_record(actor))
    found = BenchmarkSample.objects.filter(test_set__procurement=actor.procurement).select_related("test_set")
    return {sample.benchmark_id: sample for sample in found.order_by("created_at")}
