"""What each role can change. The chair's test shows that the requests which others are refused are good ones."""

import pytest

from tests.support.routes import Caller, routes_with

pytestmark = pytest.mark.django_db

# Pages by the name of their route, and the API by view and method.
RATING = {"rate", "OwnRating.post"}
TAGGING = {"tag", "Tags.put"}
WRITING = {"write", "Passages.put"}
INVITING = {"invite", "Invitations.post", "withdraw_invitation", "OneInvitation.delete"}
PREPARING = INVITING | {
    *("workload", "prompt", "add_to_plan", "ThePlan.put"),
    *("probe", "Probes.post"),
    *("upload_test_set", "check_test_set", "TestSets.post"),
    *("add_candidate", "Candidates.post"),
    *("cancel", "Cancellation.post"),
}
EVALUATING = {
    *("export_inputs", "InputExport.post"),
    *("upload_answers", "check_answers", "Answers.post", "connect", "TheEndpoint.put"),
    *("set_aside", "SettingAside.post", "score_again", "TheResults.post"),
    *("agree", "AgreedRating.post", "decide", "TheDecision.post"),
    *("agree_response", "AgreedResponseRating.post", "shortlist_candidate", "ShortlistPlace.put"),
    *("add_sample", "Sample.post"),
}

CHAIR = {
    "planned": PREPARING | {"open", "Opening.post"},
    "submitted": PREPARING | {"start_evaluation", "EvaluationStart.post"},
    "reasoned": PREPARING | EVALUATING | WRITING | TAGGING,
    "reasoned, then cancelled": set(),
    "decided": INVITING | WRITING | {"issue", "TheIssue.post"},
}
OTHERS = {("reasoned", "member"): RATING | TAGGING, ("reasoned", "early_rater"): WRITING | TAGGING}

in_every_stage = pytest.mark.parametrize("tender", CHAIR, indirect=True)


def attempts(tender, role):
    return Caller(getattr(tender, role).user).write(tender.ids, among=routes_with("procurement_id"))


@in_every_stage
def test_the_chair_can_do_the_work_of_each_stage(tender):
    done = {reply.name for reply in attempts(tender, "chair") if reply.changed}

    assert CHAIR[tender.stage] - done == set()
    assert bool(done) == (tender.procurement.phase != "cancelled")


@in_every_stage
@pytest.mark.parametrize("role", ["member", "early_rater", "auditor"])
def test_members_only_rate_tag_and_write_and_auditors_change_nothing(tender, role):
    allowed, replies = OTHERS.get((tender.stage, role), set()), attempts(tender, role)
    chairs_alone = set().union(*CHAIR.values(), {"start_run", "steer_run", "merge", "split"}) - allowed
    refusable = [r for r in replies if r.name in chairs_alone or (r.path.startswith("/api/") and r.name not in allowed)]

    assert {reply.name for reply in replies if reply.changed} == allowed
    assert [str(reply) for reply in refusable if reply.status not in (403, 404)] == []


@in_every_stage
def test_a_vendor_changes_its_bid_only_while_submissions_are_open(tender):
    done = {reply.name for reply in attempts(tender, "northlight") if reply.changed} - INVITING
    bidding = {
        *("add_candidate", "change_candidate", "Candidates.post", "OneCandidate.put"),
        *("start_claim", "correct_claim", "claim_part", "check_claim", "discard_claim"),
        *("CandidateClaims.post", "Corrections.post"),
        *("offer", "TheOffer.put", "import_results", "Imports.post"),
        *("fill_gaps", "check_import", "ImportedClaims.post"),
    }

    assert done == (bidding if tender.stage == "submitted" else set())
