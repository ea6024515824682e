from typing import Any

from django.core.management.base import BaseCommand, CommandError

from apps.packs.chains import chain_faults, issued_packs
from apps.procurements.models import Procurement
from evidencepack.core.wording import count


class Command(BaseCommand):
    help = "Check that each procurement's audit chain is unbroken, and agrees with every pack issued from it."

    def handle(self, *arguments: Any, **options: Any) -> None:
        faulty = 0
        for procurement in Procurement.objects.order_by("created_at"):
            faults = list(chain_faults(procurement))
            faulty += bool(faults)
            for finding in faults or [f"Unbroken, and agrees with {count(len(issued_packs(procurement)), 'pack')}."]:
                self.stdout.write(f"{procurement} ({procurement.id}): {finding}")
        if faulty:
            raise CommandError(f"{count(faulty, 'audit chain')} failed the check.")
