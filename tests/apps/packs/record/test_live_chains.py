from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from apps.audit.models import AuditEntry
from apps.packs.chains import chain_faults
from apps.procurements.journal import record_work
from tests.support.procurements import Purchase


@pytest.mark.django_db
def test_a_live_chain_that_was_cut_and_regrown_no_longer_agrees_with_its_pack():
    procurement, output = Purchase("issued").procurement, StringIO()
    call_command("check_chains", stdout=output)
    assert output.getvalue().endswith("Unbroken, and agrees with 1 pack.\n")

    with connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER audit_no_delete")
    length = procurement.packs.get().pack.chain_length
    AuditEntry.objects.filter(sequence__gt=length).delete()
    assert list(chain_faults(procurement)) == ["Pack 1: The live chain does not record the signing of this file."]

    AuditEntry.objects.filter(sequence=length).delete()
    record_work(procurement, "pack.requested", "did something else")
    with pytest.raises(CommandError, match="1 audit chain failed"):
        call_command("check_chains", stdout=output)
    assert "no longer begins with" in output.getvalue()
