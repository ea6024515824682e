"""Checking the live audit chains against the packs that were issued from them."""

from collections.abc import Iterator
from functools import partial

from apps.audit.queries import entries
from apps.files.models import StoredFile
from apps.packs.models import IssuedPack
from apps.procurements.models import Procurement
from evidencepack.core.chain import Entry, first_break
from evidencepack.core.digests import file_digest
from evidencepack.core.record.reading import FaultError, Record
from evidencepack.core.signing.signature import NotIntactError, open_intact
from evidencepack.core.signing.verify import attachment


def issued_packs(procurement: Procurement) -> list[IssuedPack]:
    return list(procurement.packs.exclude(file=None).select_related("file").defer("content").order_by("number"))


def chain_faults(procurement: Procurement) -> Iterator[str]:
    chain, packs = entries(procurement.id, with_sealed=True), issued_packs(procurement)
    if fault := first_break(chain):
        yield fault
    for pack in packs:
        if pack.file and (fault := _fault_of(pack.file, chain)):
            yield f"{pack}: {fault}"
    if (signed := sum(entry.action == "pack.signed" for entry in chain)) > len(packs):
        yield f"The chain records more signed packs ({signed}) than are stored ({len(packs)})."


def _fault_of(file: StoredFile, chain: list[Entry]) -> str | None:
    """The head is read from the signed file, which whoever rewrote the database could not simply edit."""
    try:
        pdf = file.read().content
        document = Record(partial(attachment, open_intact(pdf))).pack
    except OSError:
        return "Its file cannot be read."
    except (NotIntactError, FaultError) as fault:
        return str(fault)
    length = document["chain_length"]
    if len(chain) < length or chain[length - 1].hash != document["chain_head"]:
        return f"The live chain no longer begins with the {length:,} entries that the pack was signed over."
    if file_digest(pdf) not in {entry.digests.get("pdf") for entry in chain[length:]}:
        return "The live chain does not record the signing of this file."
    return None
