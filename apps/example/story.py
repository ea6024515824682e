"""Two purchases by one fictional maker of medical devices: one under evaluation, and one decided."""

from collections.abc import Sequence

from apps.example.cases import Case
from apps.example.complaints import complaint_reports
from apps.example.questions import quality_questions
from apps.example.script import Script, load
from apps.example.steps import Enactment
from apps.files.models import Attachment
from apps.packs.keys import signing_keys
from apps.packs.queries import pack_pdf
from apps.procurements.models import Participant, Role


def build_example() -> None:
    _evaluate("complaint_triage", complaint_reports())
    # The newest procurement is listed first, and a visitor should meet the finished one first.
    _evaluate("quality_assistant", quality_questions()).decide()


def example_files() -> list[Attachment]:
    # Visitors may have issued packs of their own since.
    auditors = Participant.objects.filter(role=Role.AUDITOR, user__is_example=True)
    auditor = auditors.filter(procurement__packs__isnull=False).earliest("procurement__packs__created_at")
    return [Attachment("pack.pdf", pack_pdf(auditor).content), Attachment("trust.pem", signing_keys().trust_pem)]


def _evaluate(script: str, cases: Sequence[Case]) -> Enactment:
    purchase = Enactment(load(Script, script), cases)
    purchase.plan()
    purchase.take_bids()
    purchase.rate_benchmarks()
    purchase.collect_answers()
    return purchase
