"""Three purchases by one fictional maker of medical devices: one open, one under evaluation and one decided."""

from collections.abc import Sequence

from apps.example.cases import Case
from apps.example.certificates import supplier_certificates
from apps.example.complaints import complaint_reports
from apps.example.purchase import Purchase
from apps.example.questions import quality_questions
from apps.example.script import Script, load
from apps.example.steps.assessing import assess_bids
from apps.example.steps.bidding import open_for_bids, take_bids
from apps.example.steps.deciding import decide
from apps.example.steps.grading import grade_answers
from apps.example.steps.measuring import collect_answers
from apps.files.models import Attachment
from apps.packs.keys import signing_keys
from apps.packs.queries import pack_pdf
from apps.procurements.models import Participant, Role


def build_example() -> None:
    _open("supplier_certificates", supplier_certificates())
    grade_answers(_evaluate("complaint_triage", complaint_reports()))
    # The newest procurement is listed first, and a visitor should meet the finished one first.
    decide(_evaluate("quality_assistant", quality_questions()))


def example_files() -> list[Attachment]:
    # Visitors may have issued packs of their own since.
    auditors = Participant.objects.filter(role=Role.AUDITOR, user__is_example=True)
    auditor = auditors.filter(procurement__packs__isnull=False).earliest("procurement__packs__created_at")
    return [Attachment("pack.pdf", pack_pdf(auditor).content), Attachment("trust.pem", signing_keys().trust_pem)]


def _open(script: str, cases: Sequence[Case]) -> Purchase:
    purchase = Purchase(load(Script, script), cases)
    open_for_bids(purchase)
    take_bids(purchase)
    return purchase


def _evaluate(script: str, cases: Sequence[Case]) -> Purchase:
    purchase = _open(script, cases)
    assess_bids(purchase)
    collect_answers(purchase)
    return purchase
