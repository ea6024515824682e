"""What the decision found. Points are on 0..100, and candidates are given by key. No numerical library is imported."""

from evidencepack.core.analysis.figures import Cost, Difference, Figure, Finding
from evidencepack.core.documents import Choice


class GateStatus(Choice):
    FAILED = "failed"
    NOT_SHOWN = "not_shown"
    MET = "met"


class GateResult(Finding):
    name: str
    status: GateStatus
    figure: Figure | None = None
    """For a measured gate with evidence."""
    finding: str
    """A clause that needs no name before it: "the offer declares 48 GB, and the most allowed is 24 GB"."""
    awaits_review: bool = False
    """Whether it is not shown for want of grading, or of people's check on the judge."""

    @property
    def sentence(self) -> str:
        return f"{self.finding[0].upper()}{self.finding[1:]}."


class Points(Finding):
    points: float
    """What is known to be earned."""
    low: float
    high: float
    """Anything unknown counts as nothing in `low`, and as full marks in `high`."""


class CriterionResult(Finding):
    """Before weighting."""

    name: str
    share: float
    """Its part of the plan's total weight, from 0 to 1."""
    points: float | None
    low: float
    high: float
    """Unknown points run from 0 to 100."""
    figure: Figure | None = None
    basis: str
    """What earned the points ("87%", "EUR 40,000 a year", "rated good") or, as a clause, why they are unknown."""
    awaits_review: bool = False
    """Whether they are unknown for want of grading, or of people's check on the judge."""


class Lead(Points):
    """The leader's total minus one rival's, with its paired interval."""

    rival: str
    is_clear: bool

    @property
    def as_difference(self) -> Difference:
        return Difference(difference=self.points / 100, low=self.low / 100, high=self.high / 100)


class Scorecard(Points):
    """One candidate under the plan. Nothing in it depends on any other candidate."""

    candidate: str
    gates: list[GateResult]
    criteria: list[CriterionResult]
    quality: Figure
    """Reweighted to real traffic where the plan gives its shares."""
    cost: Cost

    @property
    def status(self) -> GateStatus:
        """That of its worst gate."""
        return next((status for status in GateStatus if self.gates_that_are(status)), GateStatus.MET)

    def gates_that_are(self, status: GateStatus) -> list[GateResult]:
        return [gate for gate in self.gates if gate.status is status]

    @property
    def unknown(self) -> list[CriterionResult]:
        return [criterion for criterion in self.criteria if criterion.points is None]

    @property
    def open_points(self) -> float:
        """The most that the unknown criteria could add."""
        return sum(100 * criterion.share for criterion in self.unknown)

    @property
    def figures(self) -> list[float]:
        parts: list[GateResult | CriterionResult] = [*self.gates, *self.criteria]
        measured = [self.quality, *(part.figure for part in parts if part.figure)]
        points = [self.points, self.low, self.high, *(each.points for each in self.criteria if each.points)]
        return [*(share for figure in measured for share in figure.figures), *(each / 100 for each in points)]


class RecommendationOutcome(Choice):
    CANDIDATE = "candidate", "A candidate is recommended"
    NOT_ENOUGH_EVIDENCE = "not_enough_evidence"
    NONE_QUALIFIES = "none_qualifies", "No candidate qualifies"


class Recommendation(Finding):
    outcome: RecommendationOutcome
    candidate: str | None = None
    """The key of the recommended candidate."""
    tie_break: str | None = None
    """Without enough evidence, the key of the candidate to pick. None on a tie, or when an unknown could decide it."""
    more_items: int | None = None
    """How many more items would probably settle it. None when no number would."""
    headline: str
    reasons: list[str]
    leader: str | None = None
    """The candidate with the most points among those that failed no gate."""
    leads: list[Lead] = []
    """Over each rival that failed no gate, the closest first."""
    awaits_review: bool = False
    """Whether a score or points wait for grading, or for people's check on the judge. Nobody leads until then."""

    @property
    def first(self) -> str | None:
        """The recommended candidate, or else the tie-break's."""
        return self.candidate or self.tie_break


class Variation(Choice):
    ITEMS = "items", "Another sample of items"
    SLICE_WEIGHTS = "slice_weights", "One slice weighing half or twice as much"
    SLICE_LEFT_OUT = "slice_left_out", "One slice left out"
    CRITERION_WEIGHTS = "criterion_weights", "One criterion weighing a quarter less or more"
    PROMPTS = "prompts", "Another prompt"
    REPEATS = "repeats", "A single try at each item"
    JUDGES = "judges", "Another judge"


class Tally(Finding):
    """A candidate comes first when it is recommended, or picked by the tie-break."""

    versions: int
    same_first: int
    """Versions in which the same candidate comes first or, if none did, none does for the same reason."""
    same_outcome: int
    """Those of them that also have the same one of the three outcomes."""
    firsts: dict[str, int]
    """How often each candidate comes first. One that never does is left out."""


class Flip(Finding):
    change: str
    """For example "raising the weight of “Price” from 30% to 42%". It never opens with a name."""
    effect: str
    """For example "put Beta first". It reads on from "would"."""
    size: float
    """The share of weight, traffic or right answers that moves. 0 for a prompt, try or judge that was really run."""


class Stability(Finding):
    overall: Tally
    kinds: dict[Variation, Tally]
    """Only the kinds that the evidence allows."""
    flips: list[Flip]
    """The smallest change of each kind that alters who comes first, smallest first."""
    sentence: str

    @property
    def by_kind(self) -> list[tuple[Variation, Tally]]:
        """In a fixed order, since a database may store a mapping's keys in any."""
        return [(kind, self.kinds[kind]) for kind in Variation if kind in self.kinds]
