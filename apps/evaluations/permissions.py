from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import UNDER_WAY, chair_during, committee_only, only_during
from apps.vendors.models import Candidate


def why_not_upload_test_set(actor: Participant) -> str | None:
    return chair_during(actor, "upload a test set", *UNDER_WAY)


def why_not_evaluate(actor: Participant) -> str | None:
    return chair_during(actor, "evaluate candidates", Phase.EVALUATION)


def why_not_export_inputs(actor: Participant) -> str | None:
    return chair_during(actor, "give out the questions", Phase.EVALUATION)


def why_not_evaluate_candidate(actor: Participant, candidate: Candidate) -> str | None:
    return why_not_evaluate(actor) or (f"{candidate} was left off the shortlist." if candidate.is_left_out else None)


def why_not_tag(actor: Participant) -> str | None:
    return committee_only(actor, "tag answers") or only_during(actor, "tag answers", Phase.EVALUATION)


def why_not_review(actor: Participant) -> str | None:
    return committee_only(actor, "review answers") or only_during(actor, "review answers", Phase.EVALUATION)
