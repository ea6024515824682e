from django.utils import timezone

from apps.audit.models import committed
from apps.evaluations.queries import evaluation
from apps.files.actions import store
from apps.files.models import Attachment
from apps.jobs.actions import enqueue
from apps.jobs.models import Queue
from apps.packs.approvals import approve_by_issuing
from apps.packs.assembly import assemble_pack
from apps.packs.corrections import with_correction
from apps.packs.logos import clean_logo
from apps.packs.models import IssuedPack, RecordedDecision
from apps.packs.permissions import why_not_decide, why_not_issue
from apps.packs.writing import check_placement
from apps.procurements.actions import enter_phase
from apps.procurements.journal import acting, record
from apps.procurements.mail import notify, people_in
from apps.procurements.models import Participant, Phase, Role
from apps.workflow.queries import prose_rule
from evidencepack.core.errors import InputError
from evidencepack.core.narrative import Decision
from evidencepack.core.pack.options import IssueOptions
from evidencepack.core.pack.process import Issue
from evidencepack.core.placement import Section

RENDER_AND_SIGN = "packs.render_and_sign"


def record_decision(actor: Participant, *, decision: Decision) -> RecordedDecision:
    with acting(actor, why_not_decide) as procurement:
        results = evaluation(actor).results
        assert results, "why_not_decide checks this"
        names = results.analysis.names
        if decision.award is not None and decision.award not in names:
            raise InputError("Choose a candidate that has been evaluated.", field="award")
        prose_rule(actor, results).check_text(Section.VERDICT, decision.conditions, field="conditions")
        check_placement(actor)
        made = RecordedDecision.objects.create(
            procurement=procurement, results=results, decided_by=actor, **committed(decision)
        )
        enter_phase(procurement, Phase.DECIDED)
        outcome = f"award to {names[decision.award]}" if decision.award else "make no award"
        record(
            actor,
            "decision.recorded",
            f"recorded the decision to {outcome}",
            decision=made.digest,
            results=results.digest,
        )
        body = "The decision has been recorded. Read the pack, then approve it or dissent."
        notify(people_in(procurement, Role.MEMBER), "the pack waits for your approval", body, page="pack")
        return made


def issue_pack(
    actor: Participant, *, options: IssueOptions | None = None, logo: Attachment | None = None
) -> IssuedPack:
    options, logo = options or IssueOptions(), logo and clean_logo(logo)
    with acting(actor, why_not_issue) as procurement:
        check_placement(actor)
        approve_by_issuing(actor)
        # An attempt whose rendering failed never became a pack.
        procurement.packs.filter(file=None).delete()
        number = procurement.packs.count() + 1
        attached = ", with the questions attached" if options.with_questions else ""
        record(actor, "pack.requested", f"issued pack {number} for signing{attached}")
        pack = assemble_pack(actor, issue=Issue(number=number, issued_on=timezone.now().date()))
        issued = IssuedPack.objects.create(
            procurement=procurement,
            number=number,
            content=with_correction(actor, pack).as_json(),
            options=options.as_json(),
            logo=store(logo) if logo else None,
        )
        enqueue(RENDER_AND_SIGN, queue=Queue.PACKS, subject=issued.id)
        return issued
