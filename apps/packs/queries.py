from dataclasses import dataclass

from django.db.models import QuerySet

from apps.evaluations.models import Results
from apps.evaluations.queries import evaluation, runs
from apps.files.models import Attachment
from apps.fit.queries import benchmark_ratings
from apps.fit.responses import responses
from apps.jobs.models import Job, JobState
from apps.jobs.queries import latest_job
from apps.packs.models import EditionFile, IssuedPack, OpenedCorrection, PassageRevision, RecordedDecision
from apps.procurements.models import Participant
from apps.procurements.permissions import why_not_read_record
from apps.vendors.models import vendor_of
from apps.vendors.queries import shortlisted
from evidencepack.core.digests import file_digest
from evidencepack.core.errors import NotAllowedError, require
from evidencepack.core.pack.document import Edition
from evidencepack.core.pack.verdict import award_sentence
from evidencepack.core.placement import Section


def passages(actor: Participant) -> dict[Section, PassageRevision]:
    """The latest revision of each section's passage."""
    require(why_not_read_record(actor))
    return {Section(revision.section): revision for revision in actor.procurement.passages.order_by("number")}


def recorded_decision(actor: Participant) -> RecordedDecision | None:
    require(why_not_read_record(actor))
    found = RecordedDecision.objects.select_related("results", "decided_by__user")
    return found.filter(procurement=actor.procurement).first()


def outcome(actor: Participant) -> str | None:
    made = recorded_decision(actor)
    return award_sentence(made.decision, made.results.analysis.names) if made else None


def results_for_pack(actor: Participant) -> Results | None:
    """After the decision, these are the results that it was made on, whatever method a newer release brings."""
    decision = recorded_decision(actor)
    return decision.results if decision else evaluation(actor).results


@dataclass(frozen=True)
class Issuing:
    pack: IssuedPack
    job: Job | None


def issuing(actor: Participant) -> Issuing | None:
    require(why_not_read_record(actor))
    packs = actor.procurement.packs.select_related("file").defer("content").order_by("number")
    pack = packs.last()
    if pack is None:
        return None
    job = latest_job(pack.id)
    # Read again after the job, so that a job which has just ended is never seen without its file.
    return Issuing(packs.get(id=pack.id), job)


def signed_pack(actor: Participant) -> IssuedPack | None:
    """The pack in force: the latest that was signed."""
    require(why_not_read_record(actor))
    return actor.procurement.packs.exclude(file=None).select_related("file").defer("content").order_by("number").last()


def correction_open(actor: Participant) -> bool:
    """From when the chair opens one until the new pack is issued, and again if signing that fails."""
    corrections = OpenedCorrection.objects.filter(supersedes__procurement=actor.procurement)
    if why_not_read_record(actor) or not corrections.exists() or not (latest := issuing(actor)):
        return False
    if latest.pack.file:
        return corrections.filter(supersedes=latest.pack).exists()
    return bool(latest.job and latest.job.state == JobState.FAILED)


def editions(actor: Participant) -> QuerySet[EditionFile]:
    """The newest pack's first. A vendor has only its own debriefs."""
    found = EditionFile.objects.filter(pack__procurement=actor.procurement).select_related("pack", "vendor", "file")
    if actor.is_vendor:
        found = found.filter(edition=Edition.DEBRIEF, vendor=vendor_of(actor))
    else:
        require(why_not_read_record(actor))
    return found.defer("pack__content").order_by("-pack__number", "created_at")


def debrief_ready(actor: Participant) -> bool:
    return actor.is_vendor and editions(actor).exists()


def pack_pdf(actor: Participant) -> Attachment:
    """For the installation's own use. People download through `apps.packs.downloads`, which records it."""
    issued = signed_pack(actor)
    if not (issued and issued.file):
        raise NotAllowedError("No pack has been issued yet.")
    return issued.file.read()


def other_editions(audit: Attachment) -> list[Attachment]:
    """For the installation's own use: those issued with this audit edition, under short names."""
    found = EditionFile.objects.filter(pack__file__sha256=file_digest(audit.content)).exclude(edition=Edition.AUDIT)
    return [Attachment(each.short_name, each.file.read().content) for each in found.order_by("created_at")]


def loose_ends(actor: Participant) -> list[str]:
    """What a decision now would leave undone for good. None of it forbids one."""
    answered = {standing.run.candidate_id for standing in runs(actor) if standing.gives_headline_figures}
    return [
        *(
            f"{each} has not been evaluated, so it will have no score."
            for each in shortlisted(actor)
            if each.id not in answered
        ),
        *(
            f"{each.benchmark} has no agreed fit, so claims on it will count as assertions."
            for each in benchmark_ratings(actor)
            if not each.is_agreed
        ),
        *(f"There is no agreed rating of {each}." for each in responses(actor) if not each.ratings.is_agreed),
    ]
