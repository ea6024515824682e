from contextlib import contextmanager

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from apps.audit.models import AuditEntry, CommittedRecord
from apps.audit.queries import entries
from apps.claims.actions import submit_claim
from apps.evaluations.actions import set_run_aside
from apps.evaluations.basis import current_basis
from apps.evaluations.documents import Recipient
from apps.evaluations.gathering import outline_of
from apps.evaluations.grading.sheet import GradeSheet
from apps.evaluations.models import Results, Run
from apps.evaluations.rows import load_answers, load_items
from apps.evaluations.test_sets import export_inputs
from apps.jobs.tasks import run_waiting_jobs
from apps.packs.actions import issue_pack
from apps.packs.approvals import current_fingerprint
from apps.procurements.documents import Reason
from apps.vendors.actions import change_candidate
from apps.workflow.actions import cancel_procurement
from apps.workflow.documents import Invitee
from apps.workflow.invitations import invite, open_invitations, withdraw_invitation
from evidencepack.core.candidates import Candidate
from evidencepack.core.chain import first_break
from evidencepack.core.digests import digest, file_digest, items_digest, rows_digest
from evidencepack.core.record.evidence import grades_digest
from tests.support.claim_documents import claim
from tests.support.procurements import WORKLOAD, Purchase

pytestmark = pytest.mark.django_db


def chain_of(purchase):
    return entries(purchase.procurement.id, with_sealed=True)


@contextmanager
def appending(purchase, *actions):
    before = chain_of(purchase)
    yield
    after = chain_of(purchase)
    assert after[: len(before)] == before
    assert tuple(entry.action for entry in after[len(before) :]) == actions
    assert first_break(after) is None


def digests_in(purchase):
    return {value for entry in chain_of(purchase) for value in entry.digests.values()}


def digests_of_what_is_stored(purchase):
    """Worked out afresh from the rows and the files."""
    sheet = GradeSheet(purchase.procurement, current_basis(purchase.procurement))
    tables = [model for model in apps.get_models() if issubclass(model, CommittedRecord)]
    return {
        *(digest(row.content, row.salt) for table in tables for row in table.objects.all()),
        *(rows_digest(load_answers(run.answers.all()), run.salt) for run in Run.objects.all()),
        *(row.about_digest for table in tables for row in table.objects.all() if row.about),
        *(grades_digest(outline_of(sheet), row.salt) for row in Results.objects.all()),
        *(file_digest(row.file.read().content) for row in [purchase.test_set, *Run.objects.all()]),
        digest(file_digest(purchase.northlight_claim.source_file.read().content), purchase.northlight_claim.salt),
        *(row.content["fingerprint"] for row in purchase.procurement.sign_offs.all()),
    }


def test_each_step_of_the_path_appends_its_entries_to_an_unbroken_chain():
    purchase = Purchase()
    assert [entry.action for entry in chain_of(purchase)] == ["procurement.started"]
    for stage, actions in {
        "planned": ["plan.saved", "test_set.added", *["invitation.sent", "invitation.accepted"] * 4],
        "opened": ["phase.open"],
        "submitted": ["candidate.added", "candidate.added", "claim.submitted", "claim.submitted"],
        "closed": ["phase.evaluation", "interest.declared", "interest.declared"],
        "rated": ["fit.rated", "fit.rated", "fit.agreed"],
        "scored": ["answers.added", "answers.added", "results.computed"],
        "reasoned": ["passage.saved"],
        "decided": ["decision.recorded", "pack.approve"],
    }.items():
        with appending(purchase, *actions):
            purchase.advance_to(stage)
    with appending(purchase, "pack.approve", "pack.requested"):
        issued = issue_pack(purchase.chair)
    assert (issued.pack.chain_head, issued.pack.chain_length) == (chain_of(purchase)[-1].hash, len(chain_of(purchase)))


def test_each_change_of_mind_appends_its_entry():
    purchase = Purchase("submitted")
    chair, reason = purchase.chair, Reason(reason="It was a mistake.")
    with appending(purchase, "invitation.sent", "invitation.withdrawn"):
        invite(chair, invitee=Invitee(email="late@example.org", role="member"))
        withdraw_invitation(chair, open_invitations(chair).get().id)
    with appending(purchase, "candidate.changed", "claim.submitted"):
        change_candidate(purchase.harbor, purchase.harbor_70b, system=Candidate(name="Harbor 70B", model="harbor-3"))
        submit_claim(purchase.harbor, purchase.harbor_70b, claim=claim(), corrects=purchase.harbor_claim)
    purchase.advance_to("scored")
    with appending(purchase, "plan.amended", "test_set.added", "test_set.disclosed", "run.set_aside"):
        purchase.save_plan(workload=WORKLOAD | {"difficulty": "Many sums carry."}, reason=reason.reason)
        purchase.upload_test_set(reason=reason.reason)
        export_inputs(chair, to=Recipient(recipient="Harbor"))
        set_run_aside(chair, purchase.harbor_run, reason=reason)
    with appending(purchase, "results.computed", "phase.cancelled"):
        run_waiting_jobs()
        cancel_procurement(chair, reason=reason)


def test_entries_say_who_acted():
    purchase = Purchase("scored")
    acted = {(entry.action, entry.actor, entry.role) for entry in chain_of(purchase)}
    assert ("claim.submitted", str(purchase.harbor.id), "vendor") in acted
    assert ("fit.rated", str(purchase.member.id), "member") in acted
    assert ("results.computed", "", "") in acted


def test_each_procurement_has_its_own_chain():
    first, second = Purchase("planned"), Purchase("planned")
    with appending(second), appending(first, "phase.open"):
        first.advance_to("opened")


def test_the_chains_digests_are_those_of_the_stored_documents():
    purchase = Purchase("decided")
    assert digests_in(purchase) == digests_of_what_is_stored(purchase) | {current_fingerprint(purchase.chair)}
    test_set = purchase.test_set
    assert test_set.terms.items_digest == items_digest(load_items(test_set.items.all()), test_set.question_salt)


def test_a_changed_candidates_earlier_description_can_still_be_checked_against_the_chain():
    purchase = Purchase("submitted")
    change_candidate(purchase.harbor, purchase.harbor_70b, system=Candidate(name="Harbor 70B", model="harbor-3"))
    assert digests_in(purchase) == digests_of_what_is_stored(purchase)


def test_equal_ratings_have_different_digests():
    ratings = [entry.digests["rating"] for entry in chain_of(Purchase("rated")) if "rating" in entry.digests]
    assert len(set(ratings)) == len(ratings) == 3


@pytest.mark.parametrize("statement", ["UPDATE audit_auditentry SET sealed = true", "DELETE FROM audit_auditentry"])
def test_the_database_refuses_to_change_an_entry(statement):
    Purchase()
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(statement)
    assert AuditEntry.objects.filter(sealed=False).count() == 1


def test_the_database_refuses_a_fork():
    purchase = Purchase()
    with pytest.raises(IntegrityError):
        AuditEntry.objects.create(chain=purchase.procurement.id, sequence=1, content={}, sealed=False)


def test_migrating_puts_back_triggers_that_a_rebuilt_table_lost():
    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER audit_no_update")
        call_command("migrate", verbosity=0)
        cursor.execute("SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = 'audit_auditentry'")
        assert sorted(cursor.fetchall()) == [("audit_no_delete",), ("audit_no_update",)]


def test_the_migrations_match_the_models(capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes detected" in capsys.readouterr().out
