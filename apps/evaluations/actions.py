from django.utils import timezone

from apps.audit.models import committed
from apps.evaluations.basis import required_test_set
from apps.evaluations.documents import AnswersDetails
from apps.evaluations.models import Run
from apps.evaluations.permissions import why_not_evaluate, why_not_evaluate_candidate
from apps.evaluations.rows import load_items, save_answers
from apps.files.actions import store
from apps.files.models import Attachment
from apps.procurements.documents import Reason
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant
from apps.procurements.refresh import refresh_results
from apps.vendors.models import Candidate
from evidencepack.core.closed_text import NAMED_BENCHMARKS_ONLY
from evidencepack.core.digests import rows_digest
from evidencepack.core.errors import InputError, require
from evidencepack.core.pack.local import RunState
from evidencepack.core.placement import Section
from evidencepack.core.readers.answers import read_answers
from evidencepack.core.wording import count


def score_again(actor: Participant) -> None:
    """For when scoring failed. It changes no evidence, so it is not recorded."""
    with acting(actor, why_not_evaluate) as procurement:
        refresh_results(procurement)


def add_answers(actor: Participant, candidate: Candidate, *, file: Attachment, details: AnswersDetails) -> Run:
    require(why_not_evaluate(actor))
    NAMED_BENCHMARKS_ONLY.check(Section.ACCURACY, details)
    test_set = required_test_set(actor.procurement, details.test_set)
    items = load_items(test_set.items.all())
    read = read_answers(file.content, file.name, items, details.columns, scorer=test_set.terms.scoring.scorer)
    details.check_held_out(from_harness=read.from_harness)
    run = Run(candidate=candidate, test_set=test_set, warnings=read.warnings, **committed(details.provenance))
    run.answers_digest = rows_digest(read.answers, run.salt)
    with acting(actor, why_not_evaluate) as procurement:
        candidate.refresh_from_db()
        require(why_not_evaluate_candidate(actor, candidate))
        if required_test_set(procurement, details.test_set) != test_set:
            raise InputError("The test set changed while this file was being read. Send the file again.")
        run.state, run.completed_at, run.file = RunState.COMPLETE, timezone.now(), store(file)
        run.save()
        save_answers(run, read.answers)
        summary = f"uploaded {count(len(read.answers), 'answer')} from {candidate} to {test_set.title}"
        digests = {"answers": run.answers_digest, "about": run.about_digest, "source_file": run.file.sha256}
        record(actor, "answers.added", summary, run=run.digest, **digests)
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
