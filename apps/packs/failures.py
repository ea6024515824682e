"""The committee's tags and pinned examples, as the pack prints them."""

from collections import Counter
from dataclasses import replace

from apps.evaluations.models import MAIN, Run
from apps.evaluations.queries import current_test_sets
from apps.evaluations.rows import load_items
from apps.evaluations.tags import latest_tags
from apps.fit.permissions import why_not_read_claims
from apps.procurements.models import Participant
from evidencepack.core.closed_text import ProseRule
from evidencepack.core.pack.local import PinnedExample, TagCount


def tagged_failures(actor: Participant, runs: list[Run], rule: ProseRule) -> tuple[list[TagCount], list[PinnedExample]]:
    tags, by_id = latest_tags(runs), {run.id: run for run in runs}
    if not tags:
        return [], []
    rows = current_test_sets(actor)[MAIN].items.filter(item_id__in={item_id for _, item_id in tags})
    items = {item.id: item for item in load_items(rows)}
    tagged = [(by_id[run], items[item], each.tag) for (run, item), each in tags.items() if item in items and each.tag]
    counts = Counter((str(run.candidate_id), tag.kind.label, tag.severity.label) for run, _, tag in tagged)
    # What is withheld from their own words would show a rater who has not rated which guesses are scores.
    own = {key for key, each in tags.items() if each.author_id == actor.id} if why_not_read_claims(actor) else set()
    examples = [
        PinnedExample(
            candidate=str(run.candidate_id),
            item_id=item.id,
            question=item.input,
            right_answer=" or ".join(item.targets),
            answer=_worst_output(run, item.id),
            kind=tag.kind.label,
            severity=tag.severity.label,
            note=replace(rule, named_only=(run.id, item.id) in own).withheld(tag.note),
        )
        for run, item, tag in tagged
        if tag.is_pinned
    ]
    return [
        TagCount(candidate=key, kind=kind, severity=severity, count=n) for (key, kind, severity), n in counts.items()
    ], examples


def _worst_output(run: Run, item_id: str) -> str:
    """Among repeats, the tag is about the one that failed."""
    marking = run.markings.order_by("created_at").last()
    worst = marking.scores.filter(item_id=item_id, variant="").order_by("value", "repeat").first() if marking else None
    answer = run.answers.filter(item_id=item_id, variant="", repeat=worst.repeat).first() if worst else None
    return answer.output if answer else ""
