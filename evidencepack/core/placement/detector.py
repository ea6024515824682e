"""Decides which figures and rank words in a text give away a benchmark result."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from evidencepack.core.placement.figures import Figure, Unit, find_figures, follows_a_score_word
from evidencepack.core.placement.findings import Finding, KnownScore
from evidencepack.core.placement.matching import ClaimedScores, LocalResults, Match
from evidencepack.core.placement.names import find_benchmarks, find_names
from evidencepack.core.placement.ranks import find_ranks
from evidencepack.core.placement.reading import Reading, Span
from evidencepack.core.placement.subjects import Kind, Subject, Subjects, Tie, Topic
from evidencepack.core.placement.wording import HEDGE, HEDGES, LINKING_WORD, METRIC, SCORING_VERB, TEST_ITEM, any_of

_OTHER_MEASURE = any_of(
    """agreement alpha availability budget capacity cheaper confidence correlation costs? coverage dearer deposit
    disclosure discount faster fees? fit humidity inflation intervals? kappa larger latency load longer margin memory
    multiple_choice overlap(?:s|ped)? p p_value prices? probability rebate respondents savings? service_level shorter
    similarity sla slower smaller spend staff (?<!on_the_)strength surcharge tax temperature top_p uptime users
    utili[sz]ation vat weigh(?:s|ed)? weight(?:s|ed|ing)?"""
)
_MEASURE_AFTER = re.compile(
    rf" (?:of (?:the |our |all |its )?|in )?(?:(?!{LINKING_WORD}|{METRIC})[a-z-]+ )?{_OTHER_MEASURE}"
    r"| of (?:[\w'-]+ ){0,2}(?:bids|claims|conditions|vendors)\b| (?:for|on) (?:difficulty|fit|population|relevance)\b"
    r"| (?:about|in (?:its )?favour)\b|(?: [\w'-]+){1,6} (?:overlaps?|duplicates?|resembles?|appears? in)\b"
)
# "10% of Illuminate's questions involve tables" says what the benchmark holds, not how anyone did on it.
_DESCRIBES_ITEMS = re.compile(
    rf" of (?:[\w'-]+ ){{0,3}}{TEST_ITEM} (?:(?:are|were) (?:about|drawn|in|multiple|on|taken|written)\b|"
    + any_of("ask came come concern contain cover deal have include involve need relate require touch use")
    + ")"
)
_MEASURE_BEFORE = re.compile(
    rf"(?:{_OTHER_MEASURE}(?: score| rating)?(?:(?: (?!{METRIC}|{SCORING_VERB})[\w'-]+){{0,5}}"
    r" (?:of|is|was|are|were|at|by|to|reached|(?:is|was) rated)| ?[:=(<])?"
    rf"|{any_of('carr(?:y|ies|ied) counts?_for accounts?_for contributes? shares? discloses? disclosed')})"
    rf" ?{HEDGES}$"
)
_METRIC_AFTER = re.compile(rf" {METRIC}")
_NUMBERS_A_NOUN = re.compile(rf"\b(?:of|(?!{LINKING_WORD}|{HEDGE})[a-z]+) $")
_OWNED = re.compile(rf"(?:\bits|\btheir|'s) {HEDGES}$")
_PERFORMS = re.compile(
    rf"{SCORING_VERB}|{METRIC}|"
    + any_of("answer(?:s|ed) fail(?:s|ed) miss(?:es|ed) pass(?:es|ed) (?:re)?solve[sd] wrong")
)
_FROM_THE_VENDOR = re.compile(
    any_of(
        """advertis[a-z]+ brochure cite[sd] claim(?:s|ed)? data_?sheet deck headline marketing model_card
        press_release publish(?:es|ed) quote[sd] self_reported slides? tout(?:s|ed) white_?paper
        (?:vendor|supplier|maker|bidder|they)_(?:report|say|said|state)[a-z]*
        (?:vendor's|supplier's|maker's|its|their)_(?:own|reported|stated) according_to_the_(?:vendor|supplier|maker)
        (?:vendor|supplier|maker|bidder)(?:'s_(?:figures|literature|results|tests)|_(?:assure[sd]|tells|told))"""
    )
)
_REQUIREMENT = re.compile(
    any_of(
        """at_least bar commit(?:s|ted)? expects? falls? floor gates? guarantee[sd]? if limit minimum must needs?
        requir[a-z]+ shall should targets? thresholds? unless"""
    )
)
_OF_SOME_ITEMS = re.compile(rf"(?: {METRIC})? (?:of|on|for|in) (?!average|paper|its|their)(?P<what>\w+)")
_SCORED_OR_ROUNDED = re.compile(r"\bscor|\b(?:about|almost|approx\w*|around|nearly|over|roughly) |[~≈]")

_ON_A_BENCHMARK = "“{words}” gives a score on {benchmark}."
_RANK = "“{words}” gives a rank on {benchmark}."
# These do not say whose score it is, or on what: a rater may not know yet.
_CLAIMED = "“{words}” matches a claimed benchmark score."
_GAP = "“{words}” matches the gap between two claimed benchmark scores."
_REPORTED = "“{words}” gives a score that a vendor reports."


def find_scores(
    text: str,
    claims: Iterable[KnownScore] = (),
    *,
    local_figures: Iterable[float] = (),
    names: Iterable[str] = (),
    named_only: bool = False,
) -> list[Finding]:
    """Each benchmark score or rank in the text, in order. Well-known benchmarks count whether claimed or not.

    `local_figures` are the buyer's own results, on 0..1. `names` are candidates, models and vendors, whose digits are
    no figures. With `named_only`, the rule for locked text, only what stands beside a benchmark's name is found.
    """
    claimed, plain_names = _prepared(tuple(claims), tuple(names))
    return _Passage(text, claimed, LocalResults(local_figures), plain_names, named_only=named_only).findings()


def named_scores(text: str, benchmarks: Iterable[str] = ()) -> list[tuple[Figure, Topic]]:
    """Each figure that the rule takes for a score on a named benchmark, as a span of the `Reading`, with the name."""
    passage = _Passage(text, ClaimedScores((), benchmarks), LocalResults(()), (), named_only=True)
    return [(at, about.topic) for at, _, about in passage.offences() if about and isinstance(at, Figure)]


@lru_cache(maxsize=8)
def _prepared(claims: tuple[KnownScore, ...], names: tuple[str, ...]) -> tuple[ClaimedScores, list[str]]:
    """Cached, because a pack checks many texts against the same claims."""
    claimed = ClaimedScores(claims)
    # A candidate called "Northlight (MMLU 86.1)" must not carry its score into the verdict.
    return claimed, [
        name for name in names if not _Passage(name, claimed, LocalResults(()), (), named_only=False).findings()
    ]


def _is_local(subject: Subject | None, least: Tie) -> bool:
    return subject is not None and subject.topic.kind is Kind.LOCAL and subject.tie >= least


def _is_a_benchmark(subject: Subject | None, least: Tie) -> bool:
    return subject is not None and subject.topic.kind is not Kind.LOCAL and subject.tie >= least


def _is_named(subject: Subject | None) -> bool:
    return subject is not None and subject.topic.kind is Kind.NAMED and subject.tie >= Tie.BESIDE


class _Passage:
    def __init__(
        self, text: str, claimed: ClaimedScores, local: LocalResults, names: Iterable[str], *, named_only: bool
    ) -> None:
        self._reading = reading = Reading(text)
        self._claimed, self._local, self._named_only = claimed, local, named_only
        other_names = find_names(reading, names)
        self._mentions = mentions = find_benchmarks(reading, claimed.benchmarks, other_names)
        self._figures = find_figures(reading, [*other_names, *mentions])
        self._subjects = Subjects(reading, mentions)
        # "266 of 300 (88.7%)" shows its own working, so the percentage is local even if we were not told of it.
        counts = [figure for figure in self._figures if figure.unit is Unit.RATIO and figure.values]
        self._worked_out = LocalResults(
            count.values[0].amount / 100
            for count in counts
            if not _is_a_benchmark(self._subjects.of(count), Tie.BESIDE)
        )

    def findings(self) -> list[Finding]:
        reading = self._reading
        findings: list[Finding] = []
        for span, template, subject in sorted(self.offences(), key=lambda each: (each[0].start, -each[0].end)):
            source = reading.source(span)
            if findings and source.start < findings[-1].end:
                continue
            benchmark = (subject and subject.topic.benchmark) or "a benchmark"
            reason = template.format(words=reading.text[span.start : span.end], benchmark=benchmark)
            text = reading.original[source.start : source.end]
            findings.append(Finding(start=source.start, end=source.end, text=text, reason=reason))
        return findings

    def offences(self) -> Iterator[tuple[Span, str, Subject | None]]:
        for figure in self._figures:
            subject = self._subjects.of(figure)
            if reason := self._judge_figure(figure, subject):
                yield figure, reason, subject
        for rank in find_ranks(self._reading, self._mentions):
            subject = self._subjects.of(rank)
            least = Tie.NEARBY if rank.is_position else Tie.BESIDE
            if _is_named(subject) if self._named_only else _is_a_benchmark(subject, least):
                yield rank, _RANK, subject

    def _judge_figure(self, figure: Figure, subject: Subject | None) -> str | None:
        """The reason for refusing the figure, if there is one."""
        match = self._claimed.match(figure)
        is_named = _is_named(subject)
        if not is_named and (self._named_only or self._local.include(figure)):
            return None
        if self._measures_something_else(figure) and not (is_named and match is Match.PRECISE):
            return None
        if subject and _is_a_benchmark(subject, Tie.BESIDE):
            return _ON_A_BENCHMARK if self._reads_as_its_score(figure, subject, match) else None
        if figure.unit is not Unit.RATIO and self._worked_out.include(figure):
            return None
        if match is Match.PRECISE:
            return None if self._is_coincidence(figure, subject) else _CLAIMED
        return self._judge_by_wording(figure, subject, match)

    def _reads_as_its_score(self, figure: Figure, subject: Subject, match: Match) -> bool:
        """Beside a benchmark a percentage is its score. A count or a time needs one more sign."""
        is_bound, before = subject.tie is Tie.BOUND, self._reading.before(figure)
        if figure.unit is Unit.RATIO:
            follows = self._reading.after(figure).startswith(" on ") or subject.topic.start < figure.start
            return (is_bound and follows) or _PERFORMS.search(self._reading.clause(figure)) is not None
        if figure.unit is Unit.TIME:
            return is_bound or match > Match.NONE
        if figure.is_plain_integer:
            is_numbered = _NUMBERS_A_NOUN.search(self._reading.text[figure.start - len(before) : figure.start])
            stands_alone = figure.values[0].amount >= 10 and (is_bound or match > Match.NONE or not is_numbered)
            return stands_alone or self._is_called_a_score(figure)
        return True

    def _is_coincidence(self, figure: Figure, subject: Subject | None) -> bool:
        """Whether a figure with a claimed score's very digits is something else."""
        if self._is_from_the_vendor(figure):
            return False
        if _is_local(subject, Tie.BESIDE):
            # The author's word is taken only where no local result could bear it out.
            return not self._local or figure.unit in {Unit.SPEED, Unit.TIME, Unit.POINTS} or figure.is_plain_integer
        if figure.unit is Unit.RATIO:
            # "924 of 1,000" restates a percentage, whereas "266 of 300" only happens to equal one.
            return round(figure.values[0].step, 6) not in {0.1, 0.01}
        return figure.is_plain_integer and not self._is_called_a_score(figure)

    def _judge_by_wording(self, figure: Figure, subject: Subject | None, match: Match) -> str | None:
        """With no benchmark beside it and no exact match, a figure is refused only if its wording gives it away."""
        clause = self._reading.clause(figure)
        is_small = figure.is_plain_integer and figure.values[0].amount < 10
        is_a_count = figure.unit is Unit.RATIO and not (figure.values and figure.values[0].step == 1)
        if is_small or is_a_count or figure.unit is Unit.TIME or _REQUIREMENT.search(clause):
            return None
        is_score = self._is_called_a_score(figure)
        is_rounded = match is Match.ROUGH and (is_score or not figure.is_plain_integer)
        if self._is_from_the_vendor(figure) and not _is_local(subject, Tie.BESIDE):
            if is_rounded:
                return _CLAIMED
            if is_score and re.search(METRIC, clause):
                return _REPORTED
        if _is_local(subject, Tie.SET_ASIDE):
            return None
        if measured := _OF_SOME_ITEMS.match(self._reading.after(figure)):
            # "86% on calibration records" says what was measured. "71% on math" may be MATH in small letters.
            return _CLAIMED if is_rounded and self._claimed.has_benchmark(measured["what"]) else None
        if subject and subject.tie is Tie.NEARBY and (is_score or is_rounded):
            return _ON_A_BENCHMARK
        if is_rounded and is_score and _SCORED_OR_ROUNDED.search(clause):
            return _CLAIMED
        return _GAP if self._claimed.is_gap(figure) else None

    def _is_called_a_score(self, figure: Figure) -> bool:
        reading = self._reading
        is_owned = _OWNED.search(reading.before(figure)) and not figure.is_plain_integer
        return bool(follows_a_score_word(reading, figure) or _METRIC_AFTER.match(reading.after(figure)) or is_owned)

    def _is_from_the_vendor(self, figure: Figure) -> bool:
        return _FROM_THE_VENDOR.search(self._reading.clause(figure)) is not None

    def _measures_something_else(self, figure: Figure) -> bool:
        """As in "a fit weight of 0.6" and "92.4% uptime"."""
        after = self._reading.after(figure)
        if _METRIC_AFTER.match(after):
            return False
        if _DESCRIBES_ITEMS.match(after) and not follows_a_score_word(self._reading, figure):
            return True
        is_time = figure.unit in {Unit.SPEED, Unit.TIME}
        return not is_time and bool(_MEASURE_AFTER.match(after) or _MEASURE_BEFORE.search(self._reading.before(figure)))
