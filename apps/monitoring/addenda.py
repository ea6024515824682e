"""Issuing a signed addendum to the pack."""

from dataclasses import replace

from django.utils import timezone

from apps.audit.models import committed
from apps.audit.queries import head
from apps.jobs.actions import enqueue
from apps.jobs.models import Queue
from apps.monitoring.actions import close_alerts
from apps.monitoring.documents import AddendumWords
from apps.monitoring.models import IssuedAddendum
from apps.monitoring.permissions import why_not_issue_addendum
from apps.monitoring.queries import monitoring
from apps.packs.queries import issuing, results_for_pack
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from apps.workflow.queries import prose_rule
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.errors import InputError
from evidencepack.core.monitoring.addendum import Addendum, DatedCheck
from evidencepack.core.pack.document import FORMAT_VERSION, Edition
from evidencepack.core.placement import Section

SIGN = "monitoring.sign_addendum"


def issue_addendum(actor: Participant, *, words: AddendumWords) -> IssuedAddendum:
    with acting(actor, why_not_issue_addendum) as procurement:
        watched, issued, last_entry = monitoring(actor), issuing(actor), head(procurement.id)
        if not (watched.watch and issued and issued.pack.file and last_entry):
            raise AssertionError("why_not_issue_addendum checks this")
        if any(each.job and each.job.is_active for each in watched.addenda):
            raise InputError("An addendum is being signed. Wait for it.")
        checks, rule = watched.complete, prose_rule(actor, results_for_pack(actor))
        figures = {figure for check in checks for figure in check.finding.figures}
        replace(rule, local_figures=sorted(figures.union(rule.local_figures))).check_text(Section.LIMITS, words.text)
        # An attempt whose rendering failed never became an addendum.
        watched.watch.addenda.filter(file=None).delete()
        addendum = Addendum(
            format_version=FORMAT_VERSION,
            edition=Edition.ADDENDUM,
            audit_fingerprint=issued.pack.file.sha256,
            chain_head=last_entry.hash,
            pack_number=issued.pack.number,
            number=watched.watch.addenda.count() + 1,
            issued_on=timezone.now().date(),
            issued_by=str(actor),
            title=rule.withheld(procurement.title),
            buyer=procurement.buyer,
            fictional=procurement.fictional,
            candidate=rule.withheld(watched.name),
            host=next(each.check.terms.endpoint.host for each in watched.checks if each.check.finding),
            scope=watched.scope.sentences,
            cautions=watched.cautions,
            checks=_without_scores_in_names(checks, rule),
            text=words.text,
        )
        made = IssuedAddendum.objects.create(watch=watched.watch, number=addendum.number, **committed(addendum))
        summary = f"issued addendum {made.number} to pack {addendum.pack_number} for signing"
        record(actor, "addendum.requested", summary, addendum=made.digest, pack=addendum.audit_fingerprint)
        close_alerts(actor)
        enqueue(SIGN, queue=Queue.PACKS, subject=made.id)
        return made


def _without_scores_in_names(checks: list[DatedCheck], rule: ProseRule) -> list[DatedCheck]:
    """A model's name is the vendor's own text, so it too could carry a benchmark score."""
    return [
        check.model_copy(update={"finding": check.finding.model_copy(update=names)})
        for check in checks
        for names in [{key: rule.withheld(getattr(check.finding, key)) for key in ("models", "expected_models")}]
    ]
