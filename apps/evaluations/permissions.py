from apps.procurements.models import Participant, Phase
from apps.procurements.permissions import UNDER_WAY, chair_during


def why_not_upload_test_set(actor: Participant) -> str | None:
    return chair_during(actor, "upload a test set", *UNDER_WAY)


def why_not_evaluate(actor: Participant) -> str | None:
    return chair_during(actor, "evaluate candidates", Phase.EVALUATION)


def why_not_export_inputs(actor: Participant) -> str | None:
    return chair_during(actor, "give out the questions", Phase.EVALUATION)
