"""The `judge` and `human` columns of a file of answers, as verdicts and labels."""

from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean

from evidencepack.core.items import Answer
from evidencepack.core.judging.verdicts import Label, Verdict

JUDGE_ELSEWHERE = "Verdicts made elsewhere"


def verdicts_and_labels(answers: Iterable[Answer]) -> tuple[list[Verdict], list[Label]]:
    """One verdict for each item answered under the main prompt, and one label for each that a person graded.

    Repeats are averaged, as the graded scorer's are. A failed or cut-off answer is 0, whatever its columns say.
    """
    judged: defaultdict[str, list[float | None]] = defaultdict(list)
    labelled: defaultdict[str, list[float]] = defaultdict(list)
    for answer in answers:
        if not answer.variant:
            has_failed = answer.error or answer.cut_off
            judged[answer.item_id].append(0.0 if has_failed else answer.judge)
            if answer.human is not None:
                labelled[answer.item_id].append(0.0 if has_failed else answer.human)
    return (
        [Verdict(item_id, "", JUDGE_ELSEWHERE, _mean(values)) for item_id, values in judged.items()],
        [Label(item_id, "", fmean(values), is_sampled=True) for item_id, values in labelled.items()],
    )


def _mean(verdicts: list[float | None]) -> float | None:
    given = [value for value in verdicts if value is not None]
    return sum(given) / len(verdicts) if given else None
