from apps.evaluations.basis import required_test_set
from apps.procurements.actions import enter_phase, write_plan
from apps.procurements.documents import Amendment, Reason
from apps.procurements.journal import acting, record
from apps.procurements.mail import notify, people_in
from apps.procurements.models import Participant, Phase, PlanVersion, Procurement, Role, latest_plan
from apps.procurements.permissions import why_not_cancel, why_not_change_plan
from apps.procurements.refresh import refresh_results
from apps.workflow.documents import PlanEdit
from apps.workflow.outlook import misfits
from apps.workflow.permissions import why_not_open, why_not_start_evaluation
from apps.workflow.queries import plan_rule
from evidencepack.core.errors import InputError, Problem
from evidencepack.core.plan import Plan


def save_plan(actor: Participant, *, edit: PlanEdit) -> PlanVersion:
    with acting(actor, why_not_change_plan) as procurement:
        _check_fit(actor, edit.plan)
        version = write_plan(actor, plan=edit.plan, amendment=Amendment(reason=edit.reason), rule=plan_rule(actor))
        refresh_results(procurement)
        return version


def _check_fit(actor: Participant, plan: Plan) -> None:
    """Only new misfits are refused, so that those which a new test set brought can be put right one at a time."""
    shares = [each.share for each in plan.traffic.slices if each.share is not None]
    if shares and abs(sum(shares) - 100) > 1:
        raise InputError(f"The shares of traffic add up to {sum(shares):g}. Give them in percent, adding up to 100.")
    if (found := misfits(actor, plan)) and (new := set(found) - set(misfits(actor))):
        raise InputError(Problem(message) for message in found if message in new)


def _check_ready(actor: Participant) -> None:
    if actor.procurement.phase == Phase.PLANNING and (found := misfits(actor)):
        raise InputError(Problem(f"The plan does not fit the test set. {message}") for message in found)


def open_submissions(actor: Participant, *, edit: PlanEdit | None = None) -> None:
    """`edit` is a last change to the plan, such as its deadline."""
    with acting(actor, why_not_open) as procurement:
        if edit:
            save_plan(actor, edit=edit)
        _check_ready(actor)
        if procurement.is_past_deadline:
            raise InputError("The plan's deadline has passed. Choose a later one.", field="process.deadline")
        entry = record(actor, "phase.open", "locked the plan and opened submissions", **_locked_digests(procurement))
        procurement.opening_fingerprint = entry.hash
        enter_phase(procurement, Phase.OPEN)
        body = f"You can now read the plan and submit. Keep this opening fingerprint: {entry.hash}"
        notify(people_in(procurement, Role.VENDOR), "submissions are open", body, page="plan")


def _locked_digests(procurement: Procurement) -> dict[str, str]:
    version = latest_plan(procurement)
    assert version, "Planning cannot end without a plan"
    return {"plan": version.digest, "test_set": required_test_set(procurement).digest}


def start_evaluation(actor: Participant) -> None:
    with acting(actor, why_not_start_evaluation) as procurement:
        _check_ready(actor)
        deed = "closed and unsealed the submissions" if procurement.phase == Phase.OPEN else "locked the plan"
        enter_phase(procurement, Phase.EVALUATION)
        record(actor, "phase.evaluation", f"{deed} and started the evaluation", **_locked_digests(procurement))
        notify(
            people_in(procurement, Role.MEMBER), "the evaluation has started", "It needs your part.", page="overview"
        )


def cancel_procurement(actor: Participant, *, reason: Reason) -> None:
    with acting(actor, why_not_cancel) as procurement:
        enter_phase(procurement, Phase.CANCELLED)
        record(actor, "phase.cancelled", f"cancelled the procurement: {reason.reason}")
        notify(
            people_in(procurement, Role.VENDOR, Role.MEMBER),
            "cancelled",
            "The chair has cancelled it.",
            page="overview",
        )
