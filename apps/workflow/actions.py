from apps.procurements.actions import enter_phase, write_plan
from apps.procurements.documents import Amendment, Reason
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, Phase, PlanVersion
from apps.procurements.permissions import why_not_cancel, why_not_change_plan
from apps.procurements.refresh import refresh_results
from apps.workflow.documents import PlanEdit
from apps.workflow.permissions import why_not_open, why_not_start_evaluation
from apps.workflow.queries import plan_rule


def save_plan(actor: Participant, *, edit: PlanEdit) -> PlanVersion:
    with acting(actor, why_not_change_plan) as procurement:
        version = write_plan(actor, plan=edit.plan, amendment=Amendment(reason=edit.reason), rule=plan_rule(actor))
        refresh_results(procurement)
        return version


def open_submissions(actor: Participant) -> None:
    with acting(actor, why_not_open) as procurement:
        enter_phase(procurement, Phase.OPEN)
        record(actor, "phase.open", "fixed the plan and opened submissions")


def start_evaluation(actor: Participant) -> None:
    with acting(actor, why_not_start_evaluation) as procurement:
        deed = "closed and unsealed the submissions" if procurement.phase == Phase.OPEN else "fixed the plan"
        enter_phase(procurement, Phase.EVALUATION)
        record(actor, "phase.evaluation", f"{deed} and started the evaluation")


def cancel_procurement(actor: Participant, *, reason: Reason) -> None:
    with acting(actor, why_not_cancel) as procurement:
        enter_phase(procurement, Phase.CANCELLED)
        record(actor, "phase.cancelled", f"cancelled the procurement: {reason.reason}")
