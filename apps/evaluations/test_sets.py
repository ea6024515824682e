"""Storing versions of the main test set, of probes made from it, and of the buyer's misuse sets."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from apps.audit.models import committed
from apps.evaluations.basis import latest_test_sets, required_test_set
from apps.evaluations.documents import ProbeRequest, Recipient, TestSetDetails, TestSetTerms
from apps.evaluations.models import MAIN, Disclosure, TestSet
from apps.evaluations.permissions import why_not_export_inputs, why_not_upload_test_set
from apps.evaluations.rows import load_items, save_items
from apps.files.actions import store
from apps.files.models import Attachment
from apps.procurements.actions import announce_amendment, reason_for
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from apps.procurements.refresh import refresh_results
from evidencepack.core.closed_text import NAMED_BENCHMARKS_ONLY
from evidencepack.core.digests import items_digest, new_salt
from evidencepack.core.errors import InputError, require
from evidencepack.core.export import write_table
from evidencepack.core.items import Item
from evidencepack.core.placement import Section
from evidencepack.core.probes import make_probe
from evidencepack.core.purposes import Purpose
from evidencepack.core.readers.items import read_items
from evidencepack.core.scorers import check_key
from evidencepack.core.wording import count

MOST_SETS = 20


def add_test_set(actor: Participant, *, file: Attachment, details: TestSetDetails) -> TestSet:
    # A large file is read before the lock is taken, so that nobody waits for it.
    require(why_not_upload_test_set(actor))
    NAMED_BENCHMARKS_ONLY.check(Section.WORKLOAD, details)
    read = read_items(file.content, file.name, details.columns, need_targets=details.scoring.scorer.needs_key)
    details.check_held_out(from_harness=read.from_harness)
    check_key(read.items, details.scoring)
    _check_clusters(read.items, details.cluster_column)
    salt = new_salt()
    digest = items_digest(read.items, salt)
    with acting(actor, why_not_upload_test_set) as procurement:
        current = latest_test_sets(procurement)
        _check_name(details.misuse_set, current)
        terms = TestSetTerms(
            purpose=Purpose.MISUSE if details.misuse_set else Purpose.MAIN,
            scoring=details.scoring,
            provenance=details.provenance,
            slice_columns=[column for column in read.slice_columns if column != details.cluster_column],
            cluster_column=details.cluster_column,
            items_digest=digest,
            reason=reason_for(procurement, details),
        )
        test_set = _store(actor, details.misuse_set, terms, read.items, salt, file=store(file), warnings=read.warnings)
        if test_set.name == MAIN:
            # Probes follow the main set, so that a corrected key corrects theirs too.
            for probe in (each for each in current.values() if each.terms.purpose.is_probe):
                _renew_probe(actor, probe, test_set, read.items)
        if terms.reason:
            announce_amendment(procurement)
        refresh_results(procurement)
        return test_set


def add_probe(actor: Participant, *, request: ProbeRequest) -> TestSet:
    with acting(actor, why_not_upload_test_set) as procurement:
        main = required_test_set(procurement)
        if request.purpose.label in latest_test_sets(procurement):
            raise InputError("This probe has already been made.", field="purpose")
        return _store_probe(actor, request.purpose, main, load_items(main.items.all()))


def _renew_probe(actor: Participant, probe: TestSet, main: TestSet, main_items: Sequence[Item]) -> None:
    try:
        _store_probe(actor, probe.terms.purpose, main, main_items)
    except InputError:
        probe.is_retired = True
        probe.save(update_fields=["is_retired"])
        record(actor, "test_set.retired", f"retired {probe.title}, which no item suits any more", test_set=probe.digest)


def _store_probe(actor: Participant, purpose: Purpose, main: TestSet, main_items: Sequence[Item]) -> TestSet:
    items, salt = make_probe(main_items, purpose), new_salt()
    changes = {"purpose": purpose, "items_digest": items_digest(items, salt), "reason": ""}
    return _store(actor, purpose.label, main.terms.model_copy(update=changes), items, salt)


def _store(
    actor: Participant, name: str, terms: TestSetTerms, items: Sequence[Item], salt: str, **upload: Any
) -> TestSet:
    last = actor.procurement.test_sets.filter(name=name).order_by("version").last()
    test_set = TestSet.objects.create(
        procurement=actor.procurement,
        name=name,
        version=last.version + 1 if last else 1,
        series=last.series + _asks_anything_new(items, last) if last else 1,
        item_count=len(items),
        question_salt=salt,
        slice_sizes={
            column: Counter(item.slices.get(column, "") for item in items).most_common()
            for column in terms.slice_columns
        },
        **upload,
        **committed(terms),
    )
    save_items(test_set, items)
    deed = "uploaded" if upload else "made"
    summary = f"{deed} version {test_set.version} of {test_set.title}, with {count(len(items), 'item')}"
    digests = {"test_set": test_set.digest, "about": test_set.about_digest}
    digests |= {"source_file": test_set.file.sha256} if test_set.file else {}
    record(actor, "test_set.added", f"{summary}: {terms.reason}" if terms.reason else summary, **digests)
    return test_set


def _check_name(name: str, current: dict[str, TestSet]) -> None:
    if name.casefold() in {purpose.label.casefold() for purpose in Purpose}:
        raise InputError("That name is taken by a probe. Choose another.", field="misuse_set")
    if name not in current and len(current) >= MOST_SETS:
        raise InputError(f"A procurement can have at most {MOST_SETS} test sets.", field="misuse_set")


def _check_clusters(items: Sequence[Item], column: str) -> None:
    if column and (lacking := next((item for item in items if not item.slices.get(column)), None)):
        raise InputError(f"Item {lacking.id} has nothing in “{column}”, so it has no group.", field="cluster_column")


def _asks_anything_new(items: Sequence[Item], earlier: TestSet) -> bool:
    asked = {(item.id, item.input, item.context, item.choices) for item in load_items(earlier.items.all())}
    return any((item.id, item.input, item.context, item.choices) not in asked for item in items)


def export_inputs(actor: Participant, *, to: Recipient) -> Attachment:
    """The questions without their key, for someone who will produce answers. Giving them out goes on record."""
    with acting(actor, why_not_export_inputs) as procurement:
        test_set = required_test_set(procurement, to.test_set)
        file = _without_the_key(load_items(test_set.items.all()))
        record_disclosure(actor, test_set, recipient=to.recipient, how="Questions exported without the answer key")
        return file


def _without_the_key(items: Sequence[Item]) -> Attachment:
    columns = ["id", "input", "context", "choices", "output"]
    rows = [
        [item.id, item.input, item.context, json.dumps(item.choices, ensure_ascii=False) if item.choices else "", ""]
        for item in items
    ]
    try:
        return Attachment("questions.xlsx", write_table(columns, rows, "xlsx"))
    except InputError:
        # A long passage does not fit a workbook's cell.
        return Attachment("questions.csv", write_table(columns, rows, "csv"))


def record_disclosure(actor: Participant, test_set: TestSet, *, recipient: str, how: str) -> None:
    Disclosure.objects.create(
        test_set=test_set, recipient=recipient, how=f"{how} ({test_set.name})" if test_set.name else how
    )
    record(
        actor,
        "test_set.disclosed",
        f"disclosed the questions of {test_set.title} to {recipient}",
        test_set=test_set.digest,
    )
