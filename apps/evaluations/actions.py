import json
from collections.abc import Sequence

from django.utils import timezone

from apps.audit.models import committed
from apps.evaluations.basis import latest_test_set
from apps.evaluations.documents import AnswersDetails, Recipient, TestSetDetails, TestSetTerms
from apps.evaluations.models import Disclosure, Run, TestSet
from apps.evaluations.permissions import why_not_evaluate, why_not_export_inputs, why_not_upload_test_set
from apps.evaluations.rows import load_items, save_answers, save_items
from apps.files.actions import store
from apps.files.models import Attachment
from apps.jobs.actions import enqueue
from apps.jobs.models import Queue
from apps.procurements.actions import reason_for
from apps.procurements.documents import Reason
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, Phase, Procurement
from apps.vendors.models import Candidate
from evidencepack.core.closed_text import NAMED_BENCHMARKS_ONLY
from evidencepack.core.digests import rows_digest
from evidencepack.core.errors import InputError, require
from evidencepack.core.export import write_table
from evidencepack.core.items import Item
from evidencepack.core.pack.local import RunState
from evidencepack.core.placement import Section
from evidencepack.core.readers.answers import read_answers
from evidencepack.core.readers.items import read_items
from evidencepack.core.scorers import check_key
from evidencepack.core.wording import count

EVALUATE = "evaluations.evaluate"


def refresh_results(procurement: Procurement) -> None:
    """Call this after any change to what the results rest on."""
    if procurement.phase == Phase.EVALUATION:
        enqueue(EVALUATE, queue=Queue.SCORING, subject=procurement.id)


def score_again(actor: Participant) -> None:
    """For when scoring failed. It changes no evidence, so it is not recorded."""
    with acting(actor, why_not_evaluate) as procurement:
        refresh_results(procurement)


def add_test_set(actor: Participant, *, file: Attachment, details: TestSetDetails) -> TestSet:
    # A large file is read before the lock is taken, so that nobody waits for it.
    require(why_not_upload_test_set(actor))
    NAMED_BENCHMARKS_ONLY.check(Section.WORKLOAD, details)
    read = read_items(file.content, file.name, details.columns)
    check_key(read.items, details.scoring)
    _check_clusters(read.items, details.cluster_column)
    items_digest = rows_digest(read.items, salt="")
    with acting(actor, why_not_upload_test_set) as procurement:
        last = latest_test_set(procurement)
        terms = TestSetTerms(
            scoring=details.scoring,
            provenance=details.provenance,
            slice_columns=[column for column in read.slice_columns if column != details.cluster_column],
            cluster_column=details.cluster_column,
            items_digest=items_digest,
            reason=reason_for(procurement, details),
        )
        test_set = TestSet.objects.create(
            procurement=procurement,
            version=last.version + 1 if last else 1,
            series=last.series + _asks_anything_new(read.items, last) if last else 1,
            item_count=len(read.items),
            file=store(file),
            warnings=read.warnings,
            **committed(terms),
        )
        save_items(test_set, read.items)
        summary = f"uploaded version {test_set.version} of the test set, with {count(test_set.item_count, 'item')}"
        record(
            actor, "test_set.added", f"{summary}: {terms.reason}" if terms.reason else summary, test_set=test_set.digest
        )
        refresh_results(procurement)
        return test_set


def _check_clusters(items: Sequence[Item], column: str) -> None:
    if column and (lacking := next((item for item in items if not item.slices.get(column)), None)):
        raise InputError(f"Item {lacking.id} has nothing in “{column}”, so it has no group.", field="cluster_column")


def _asks_anything_new(items: Sequence[Item], earlier: TestSet) -> bool:
    asked = {(item.id, item.input, item.context, item.choices) for item in load_items(earlier.items.all())}
    return any((item.id, item.input, item.context, item.choices) not in asked for item in items)


def required_test_set(procurement: Procurement) -> TestSet:
    if test_set := latest_test_set(procurement):
        return test_set
    raise InputError("Upload the test set first.")


def add_answers(actor: Participant, candidate: Candidate, *, file: Attachment, details: AnswersDetails) -> Run:
    require(why_not_evaluate(actor))
    NAMED_BENCHMARKS_ONLY.check(Section.ACCURACY, details)
    test_set = required_test_set(actor.procurement)
    read = read_answers(file.content, file.name, load_items(test_set.items.all()), details.columns)
    run = Run(candidate=candidate, test_set=test_set, warnings=read.warnings, **committed(details.provenance))
    run.answers_digest = rows_digest(read.answers, run.salt)
    with acting(actor, why_not_evaluate) as procurement:
        if required_test_set(procurement) != test_set:
            raise InputError("The test set changed while this file was being read. Send the file again.")
        run.state, run.completed_at, run.file = RunState.COMPLETE, timezone.now(), store(file)
        run.save()
        save_answers(run, read.answers)
        summary = f"uploaded {count(len(read.answers), 'answer')} from {candidate}"
        record(actor, "answers.added", summary, run=run.digest, answers=run.answers_digest)
        refresh_results(procurement)
        return run


def set_run_aside(actor: Participant, run: Run, *, reason: Reason) -> None:
    with acting(actor, why_not_evaluate) as procurement:
        run.refresh_from_db()
        if run.set_aside_because:
            raise InputError("This run has already been set aside.")
        NAMED_BENCHMARKS_ONLY.check(Section.ACCURACY, reason)
        run.set_aside_because = reason.reason
        run.save(update_fields=["set_aside_because"])
        record(actor, "run.set_aside", f"set aside a run of {run.candidate}: {reason.reason}", run=run.digest)
        refresh_results(procurement)


def export_inputs(actor: Participant, *, to: Recipient) -> Attachment:
    """The questions without their key, for someone who will produce answers. Giving them out goes on record."""
    with acting(actor, why_not_export_inputs) as procurement:
        test_set = required_test_set(procurement)
        record_disclosure(actor, test_set, recipient=to.recipient, how="Questions exported without the answer key")
    rows = [
        [item.id, item.input, item.context, json.dumps(item.choices, ensure_ascii=False) if item.choices else "", ""]
        for item in load_items(test_set.items.all())
    ]
    return Attachment("questions.xlsx", write_table(["id", "input", "context", "choices", "output"], rows, "xlsx"))


def record_disclosure(actor: Participant, test_set: TestSet, *, recipient: str, how: str) -> None:
    Disclosure.objects.create(test_set=test_set, recipient=recipient, how=how)
    record(actor, "test_set.disclosed", f"disclosed the test set's questions to {recipient}", test_set=test_set.digest)
