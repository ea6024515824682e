"""Works out what a figure or rank is about: a benchmark, the buyer's own test, or nothing that the text names."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto

from evidencepack.core.placement.names import Mention
from evidencepack.core.placement.reading import REACH, Reading, Span
from evidencepack.core.placement.wording import (
    BENCHMARK_NOUN,
    HEDGES,
    LINKING_WORD,
    METRIC,
    PHRASE_ENDS,
    TEST_ITEM,
    any_of,
)


class Kind(Enum):
    NAMED = auto()
    UNNAMED = auto()
    """Such as "the public leaderboards"."""
    LOCAL = auto()
    PRONOUN = auto()


class Tie(IntEnum):
    SET_ASIDE = auto()
    """Mentioned nearby only to be dismissed: "Illuminate played no part"."""
    NEARBY = auto()
    BESIDE = auto()
    """In the same clause, or heading it."""
    BOUND = auto()
    """As in "92 on Illuminate" and "an Illuminate score of 92"."""


@dataclass(frozen=True)
class Topic(Span):
    kind: Kind
    benchmark: str = ""


@dataclass(frozen=True)
class Subject:
    topic: Topic
    tie: Tie


_OUR_WORK = any_of(
    """analysis assessment benchmark(?:s|ing)? comparison criteria data documents? evaluations? figures? gates?
    hardware leader_?board measurements? pilot procedures rankings? results? review runs? sample scor(?:es?|ing) sets?
    slices? tests? testing topics? traffic trials? work workload"""
)
_OURS = r"(?:our|local|in-house|(?:committee|buyer|panel)'s)"
_NOT_THEIRS = r"(?<!its )(?<!their )(?<!r's )(?<!r's own )(?<!its own )(?<!their own )"
# "We will benchmark it" and "it sets the benchmark" speak of no test.
_NOT_AN_IDIOM = (
    r"(?<!\bwill )(?<!\bshall )(?<!\bwe )(?<!\bto (?=benchmark (?!scor|result)))(?<!\bsets the )(?<!\bas the )"
    r"(?<!\bas a )"
)
_TOPICS = {
    Kind.LOCAL: re.compile(
        rf"\b{_NOT_THEIRS}(?:{_OURS}(?: (?!{LINKING_WORD})[\w,-]+){{0,3}} (?:{_OUR_WORK}|{TEST_ITEM})"
        rf"|(?:held|hold)[ -]?out(?: {_OUR_WORK}| {TEST_ITEM})?|the (?:test set|pilot|trial|evaluation|plan)"
        rf"|internal benchmark|locally|in-house|ours|our own{PHRASE_ENDS}|here{PHRASE_ENDS}|this evaluation"
        r"|we (?:measured|observed|found|saw|tested|recorded))\b"
    ),
    Kind.UNNAMED: re.compile(
        rf"\b(?:{_NOT_AN_IDIOM}{BENCHMARK_NOUN}(?! (?:price|rate|cost|for))|elo\b"
        r"|(?:public|published|independent|industry|academic)"
        r" (?:rankings?|tables?|charts?|tests?|evals?|scores?|results)\b)"
    ),
    Kind.PRONOUN: re.compile(
        r"\b(?:(?<!\bis )(?<!\bare )there\b(?!'s| (?:is|are|was|were|has|have|had|will|would|may|might|can|could"
        r"|should|must|seems?|remains?|appears?)\b)|(?<=, )where|(?<=on )which"
        rf"|(?:(?<=\bon )|(?<=\btops )|(?<=\bleads )|(?<=\btopped )|(?<=\bwins ))"
        rf"(?:it|both|them|that|this){PHRASE_ENDS}"
        rf"|(?:(?<=\. )|(?<=; ))(?:it|that|the (?:score|figure|result))(?= (?:was|is|stands at) {HEDGES}\d)"
        r"|(?:that|this|the same|the latter|the former) (?:test|suite|measure|table|list|exam|board|one))\b"
    ),
}
_OWNS = re.compile(r"(?:'s)?(?: own)? ?| (?:split |set |part )?(?:of|from) (?:the )?")
_POINTS_BACK = re.compile(r"\b(?:that|this|those|these|same|the|both) $")

_WORD = rf"(?!{LINKING_WORD})[\w'@-]+"
_ON = r"(?:on|in|of|at|across|for|under)(?: (?:the|all|both|its|their|every))?"
_BOUND_TO_NEXT = re.compile(rf"(?: {_WORD}){{0,2}}(?: {_ON}(?: [\w'-]+)?| the| every| all)? ?")
_BOUND_TO_LAST = re.compile(
    rf"(?:'s)?(?:[ -]{_WORD})??(?: {METRIC}){{0,2}}(?: (?:of|is|was|at|are|were|stands at))?(?: ?[:=(|—-])? ?{HEDGES}"
)
_AFTER_ON = re.compile(r"\b(?:on|across|according to)(?: the)? $")
# In "the winner cites Illuminate" the benchmark belongs to the verb.
_CITES = re.compile(any_of("cite[sd]? disclose[sd]? made makes mention(?:s|ed)? submit(?:s|ted)?"))
_COMPARES = re.compile(any_of("against compared than versus vs"))
_HEADS_WHAT_FOLLOWS = re.compile(
    r"[^\w]*(?:(?:and|but|while|whereas|yet) )?(?:on|in|for|at|as for|according to|(?:measured|judged|going) (?:by|on)"
    r"|per|by|under|across|against|turning to|looking at|regarding|when (?:run|tested) on)(?: [\w'-]+){0,4} "
)
_TAGGED_ON = re.compile(r" ?(?:[(—-] ?(?:on |per |source: )?|, (?:on|according to|per) )(?:the )?")
_OPENS_AN_ASIDE = re.compile(rf"(?: [a-z]+){{0,2}} \(| {METRIC},|, (?:at|by|with|[a-z]+ing) ")
_SPEAKS = any_of("confirms? favou?rs? points?_to shows? suggests? (?:is|was)_the_(?:decider|tie_?breaker)")
_IS_THE_SUBJECT = re.compile(rf"(?: {METRIC}| evidence| gap| lead)?(?:,| \(|(?: also)? {_SPEAKS})")
_EXPLAINS = re.compile(r"(?:that|this|it|these|the (?:figure|score|result|number|test|benchmark)s?) (?:is|was|comes?) ")
_DISMISSES = re.compile(
    any_of(
        r"""aside despite disregard[a-z]* exclud[a-z]+ ignor[a-z]+ instead irrelevant irrespective left_out little
        neither never no nor not(?!_(?:far|quite|even|much|above|below|exceed|reach)) nothing
        [a-z]+n't rather regardless sections?_\d+ unlike whatever without"""
    )
)
_TURNS_AWAY = re.compile(any_of("although but however instead nevertheless still though whereas while yet"))
_PRONOUN_REACH = 2
_ASIDE_WORDS = 5


class Subjects:
    def __init__(self, reading: Reading, mentions: list[Mention]) -> None:
        self._reading = reading
        self._topics = list(self._resolved(self._distinct(mentions)))
        self._starts = [topic.start for topic in self._topics]

    def _distinct(self, mentions: list[Mention]) -> list[Topic]:
        """Every topic once. A benchmark's name outranks the words round it: "Illuminate's held-out set"."""
        text = self._reading.lower
        found = [Topic(mention.start, mention.end, Kind.NAMED, mention.benchmark) for mention in mentions]
        found += [Topic(*each.span(), kind) for kind, pattern in _TOPICS.items() for each in pattern.finditer(text)]
        topics: list[Topic] = []
        for topic in sorted(found, key=lambda topic: (topic.start, topic.kind.value)):
            last = topics[-1] if topics else None
            if last is None or (topic.start >= last.end and not self._is_one_phrase(last, topic)):
                topics.append(topic)
            else:
                leader = topic if topic.kind is Kind.NAMED or last.kind is Kind.PRONOUN else last
                topics[-1] = replace(leader, start=last.start, end=max(last.end, topic.end))
        return topics

    def _is_one_phrase(self, first: Topic, second: Topic) -> bool:
        joined = _OWNS.fullmatch(self._reading.lower, first.end, second.start)
        return joined is not None and Kind.PRONOUN not in {first.kind, second.kind}

    def _resolved(self, topics: list[Topic]) -> Iterator[Topic]:
        """Gives "there" and "that benchmark" the topic that they point back to."""
        antecedent = None
        for topic in topics:
            before = self._reading.before(topic)
            points_back = topic.kind is Kind.PRONOUN or (topic.kind is Kind.UNNAMED and _POINTS_BACK.search(before))
            if antecedent and points_back and self._sentences_between(antecedent, topic) <= _PRONOUN_REACH:
                antecedent = replace(antecedent, start=topic.start, end=topic.end)
                yield antecedent
            elif topic.kind is not Kind.PRONOUN:
                yield topic
                if not (antecedent and before.endswith(("than ", "unlike ", "not "))):
                    antecedent = topic

    def of(self, span: Span) -> Subject | None:
        place = bisect_left(self._starts, span.start)
        last = self._topics[place - 1] if place else None
        following = self._topics[place] if place < len(self._topics) else None
        if following and following.start - span.end > 2 * REACH:
            following = None
        return self._in_clause(span, last, following) or self._beyond_clause(span, last, following)

    def _in_clause(self, span: Span, last: Topic | None, following: Topic | None) -> Subject | None:
        clause = self._reading.clauses.around(span.start)
        if following and (not clause.holds(following) or _CITES.search(self._between(span, following))):
            following = None
        is_bound_to_last = last and clause.holds(last) and self._fits(_BOUND_TO_LAST, last, span)
        if following and self._fits(_BOUND_TO_NEXT, span, following):
            # "On Illuminate it got 92% in our runs" is still about Illuminate.
            rerun = last and clause.holds(last) and last.kind is Kind.NAMED and following.kind is Kind.LOCAL
            link = self._between(span, following).split()[:1]
            if not rerun or link == ["of"] or (not is_bound_to_last and link != ["in"]):
                return Subject(following, Tie.BOUND)
            following = None
        if last and is_bound_to_last:
            return Subject(last, Tie.BOUND)
        if (
            following
            and self._follows_on(following)
            and not (last and _COMPARES.search(self._between(span, following)))
        ):
            return Subject(following, Tie.BESIDE)
        topic = last if last and clause.holds(last) else following
        if topic is None:
            return None
        is_set_aside = self._is_dismissed(topic) and not self._follows_on(topic)
        return Subject(topic, Tie.SET_ASIDE if is_set_aside else Tie.BESIDE)

    def _beyond_clause(self, span: Span, last: Topic | None, following: Topic | None) -> Subject | None:
        if following and self._fits(_TAGGED_ON, span, following) and not self._has_own_figure(following):
            return Subject(following, Tie.BOUND)
        if last and self._fits(_BOUND_TO_LAST, last, span) and self._is_aside(span):
            return Subject(last, Tie.BOUND)
        if last and self._governs(last, span):
            return Subject(last, Tie.BESIDE)
        in_sentence = [last] if last and not self._sentences_between(last, span) else []
        if following and not self._sentences_between(span, following):
            in_sentence += [following] if following.kind is Kind.LOCAL or self._follows_on(following) else []
        if in_sentence:
            return self._nearby(min(in_sentence, key=lambda topic: topic.kind is not Kind.LOCAL), span)
        if following and self._sentences_between(span, following) == 1:
            opening = self._reading.sentences.around(following.start).start
            if _EXPLAINS.match(self._reading.lower, opening):
                return self._nearby(following, span)
        return self._nearby(last, span) if last and self._sentences_between(last, span) == 1 else None

    def _nearby(self, topic: Topic, span: Span) -> Subject:
        first, second = sorted((topic, span), key=lambda each: each.start)
        between = self._between(first, second)
        turns = _TURNS_AWAY.search(f"{self._reading.clause(topic)} {between}") or _DISMISSES.search(between)
        return Subject(topic, Tie.SET_ASIDE if turns or self._is_dismissed(topic) else Tie.NEARBY)

    def _governs(self, topic: Topic, span: Span) -> bool:
        """Whether the topic heads the sentence, list or table in which the span stands."""
        reading = self._reading
        if reading.lists.number(topic.start) != reading.lists.number(span.start) or self._is_dismissed(topic):
            return False
        clause = reading.clauses.around(topic.start)
        if self._sentences_between(topic, span):
            return not self._has_own_figure(topic)
        opening, rest = reading.lower[max(clause.start, topic.start - REACH) : topic.start], reading.after(topic)
        if opening in {"and ", "and the "}:
            opening = reading.before(topic)
        if _HEADS_WHAT_FOLLOWS.fullmatch(opening) or (opening in {"", "the ", "its "} and _IS_THE_SUBJECT.match(rest)):
            between = self._between(topic, span)
            return topic.kind is Kind.LOCAL or not (_TURNS_AWAY.search(between) or _DISMISSES.search(between))
        if reading.lower.startswith((":", "—", " - "), clause.end):
            return True
        is_next = reading.clauses.around(span.start).start == clause.end
        return is_next and self._is_aside(span) and _OPENS_AN_ASIDE.match(rest) is not None

    def _is_aside(self, span: Span) -> bool:
        return len(self._reading.clause(span).split()) <= _ASIDE_WORDS

    def _has_own_figure(self, topic: Topic) -> bool:
        return re.match(r" ?[:=|]? ?\d", self._reading.after(topic)) is not None

    def _is_dismissed(self, topic: Topic) -> bool:
        return _DISMISSES.search(self._reading.clause(topic)) is not None

    def _follows_on(self, topic: Topic) -> bool:
        return _AFTER_ON.search(self._reading.before(topic)) is not None

    def _fits(self, pattern: re.Pattern[str], first: Span, second: Span) -> bool:
        if second.start - first.end > REACH or self._sentences_between(first, second):
            return False
        return pattern.fullmatch(self._between(first, second)) is not None

    def _between(self, first: Span, second: Span) -> str:
        return self._reading.lower[max(first.end, second.start - 2 * REACH) : second.start]

    def _sentences_between(self, first: Span, second: Span) -> int:
        number = self._reading.sentences.number
        return abs(number(second.start) - number(first.start))
