"""Each stage of the tender is built once, from the one before, and copied into the tests that ask for it."""

from copy import deepcopy
from functools import cache

from django.db import connection, transaction

from tests.apps.access.tender import Tender
from tests.support.routes import emails_sent, stored_rows


def tender_at(stage):
    """Call it before the test stores anything else."""
    tender, rows = _built(stage)
    with connection.cursor() as cursor:
        for table, added in rows.items():
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(added[0]))})", added)
    return deepcopy(tender)


def emails_until(stage):
    return _built(stage)[0].emails


@cache
def _built(stage):
    earlier, _, is_cancelled = stage.partition(", then ")
    given = {table for table, rows in stored_rows().items() if rows}
    with transaction.atomic():
        if stage == Tender.STAGES[0]:
            tender = Tender(stage)
            tender.emails = []
        else:
            tender = tender_at(earlier if is_cancelled else Tender.STAGES[Tender.STAGES.index(stage) - 1])
            with emails_sent() as emails:
                tender.cancel() if is_cancelled else tender.advance_to(stage)
            tender.emails += [f"{each.subject}\n{each.body}" for each in emails]
        rows = {table: added for table, added in stored_rows().items() if added and table not in given}
        transaction.set_rollback(True)
    return tender, rows
