"""The one table of which sections are closed to benchmark scores, and the check that authors meet."""

from collections.abc import Iterable, Sequence

from evidencepack.core.documents import Choice
from evidencepack.core.errors import InputError, Problem
from evidencepack.core.placement.detector import find_scores
from evidencepack.core.placement.findings import Finding, KnownScore


class Section(Choice):
    VERDICT = "verdict"
    WORKLOAD = "workload", "Workload and plan"
    CANDIDATES = "candidates"
    ACCURACY = "accuracy", "Task-specific accuracy"
    FAILURES = "failures", "Failure-mode analysis"
    COST = "cost", "Cost, latency and constraints"
    STABILITY = "stability", "Stability of the decision"
    FIT = "fit", "Benchmark-to-workload fit"
    CORROBORATION = "corroboration", "Capability corroboration"
    LIMITS = "limits", "Limits and monitoring"
    PROCESS = "process", "Process record"

    @property
    def number(self) -> int:
        return list(Section).index(self) + 1

    @property
    def is_closed(self) -> bool:
        """Whether benchmark scores are kept out."""
        return self not in {Section.FIT, Section.CORROBORATION}


class PlacementError(InputError):
    def __init__(self, problems: Iterable[Problem], findings: Sequence[Finding] = ()) -> None:
        super().__init__(problems)
        self.findings = list(findings)


def reason_for_closing(section: Section) -> str:
    return (
        f"Benchmark results stay out of section {section.number} ({section.label}), because they were not measured "
        f"on this workload. They can go in section {Section.CORROBORATION.number} ({Section.CORROBORATION.label})."
    )


def check_passage(
    section: Section,
    text: str,
    citations: Sequence[str] = (),
    claims: Iterable[KnownScore] = (),
    *,
    field: str = "text",
    local_figures: Iterable[float] = (),
    names: Iterable[str] = (),
    named_only: bool = False,
) -> None:
    """Refuse a passage that would put a benchmark's score or rank, or a cited claim, in a closed section."""
    if not section.is_closed:
        return
    rule = reason_for_closing(section)
    findings = find_scores(text, claims, local_figures=local_figures, names=names, named_only=named_only)
    problems = [Problem(f"{finding.reason} {rule}", field) for finding in findings]
    if any(key.startswith("claim:") for key in citations):
        problems.append(Problem(f"This cites a benchmark claim. {rule}", "citations"))
    if problems:
        raise PlacementError(problems, findings)
