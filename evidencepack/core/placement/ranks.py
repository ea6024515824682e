"""Finds words that place one system above or below others."""

import re
from dataclasses import dataclass

from evidencepack.core.placement.reading import Reading, Span
from evidencepack.core.placement.wording import BENCHMARK_NOUN, LINKING_WORD, PHRASE_ENDS, any_of


@dataclass(frozen=True)
class Rank(Span):
    is_position: bool
    """A place in a table ("came second"), which is a rank wherever it stands, unlike "better" or "leads"."""


_ORDINAL = any_of(
    r"""first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth [a-z]{3,5}teenth twentieth
    last \d{1,3}(?:st|nd|rd|th)"""
)
_FEW = any_of(r"\d{1,3} one two three four five six seven eight nine ten twenty")
_PLACED = any_of(
    """rank(?:s|ed|ing)? came(?:_in)? comes?(?:_in)? coming finish(?:es|ed|ing)? plac(?:es|ed|ing) sits? sat stands?
    stood lies rated listed is are was were"""
)
_POSITION = rf"""
    {_PLACED}\ (?:(?:it|them|only|joint|equal|a\ close|a\ distant|dead|now|still|also)\ ){{0,2}}
        (?:{_ORDINAL}|top|bottom|highest|lowest){PHRASE_ENDS}
    |{_ORDINAL}[ -](?:place[ds]?|position|rank(?:ed)?|spot|best|highest|percentile|from\ (?:the\ )?(?:top|bottom))\b
    |{_ORDINAL}(?=\ (?:on|among|overall|only\ to|to\ none|behind|(?:out\ )?of\ {_FEW})\b|\ in\ (?!(?:19|20)\d\d))
    |(?<=[:(|]\ ){_ORDINAL}{PHRASE_ENDS}|(?<=\(){_ORDINAL}(?=\))
    |(?:\#\ ?|\bno\.?\ ?(?=\d)|\bnumber[ -]|\b(?:rank(?:s|ed)?|position)\ (?:of\ )?){_FEW}(?![.,]?\d|\ ?%){PHRASE_ENDS}
    |(?:\#|\bno\.\ ?|\bnumber[ -])(?:1|one)\b
    |\b(?:top|bottom)[ -](?:{_FEW}(?!\ accuracy)%?|ranked|rated|placed|scoring|scorer|spot|quartile|decile|tier|half)
    |{any_of("tops topped topping runners?_up state_of_the_art sota podium pole_position (?:gold|silver)_medal")}
"""
_STANDING = any_of(
    """(?:near_)?perfect(?=_scor|_result|_mark|_on) aced? aces ahead(?!_of_(?:the_)?(?:deadline|time|schedule))
    (?<!at_)best(?:_in_class)? bests bested beat(?:s|en|ing)? better bottom champion dominat(?:es?|ed|ing)
    eclips(?:es|ed) edge[sd] exceed(?:s|ed)(?!_the_scope) front_?runner frontrunner full_marks heads higher highest
    lag(?:s|ged|ging)? leaders? leading lead leads led level_with lose[s] lost(?=_to) lower lowest neck_and_neck
    on_a?_?par on_par out(?:perform|scor|rank|class|strip|do|did|shin)[a-z]* overt(?:akes?|ook|aken)
    record(?=_scor|_result|_high|_on|_for|_hold) stronge(?:r|st) superior inferior surpass(?:es|ed|ing)? tie[sd](?!_to)
    top trail(?:s|ed|ing) unbeaten unmatched unrivall?ed weake(?:r|st) winners? winning wins won worse (?<!at_)worst"""
)
_RELATIVE = (
    r"(?:(?<=\bis )|(?<=\bare )|(?<=\bwas )|(?<=\bwell )|(?<=\bfar )|(?<=\bjust )|(?<=\bfalls )|(?<=\bfell )"
    r"|(?<=\bclose )|(?<=\bsits )|(?<=\branks )|(?<=\branked )|(?<=\bscores )|(?<=\bscored )|(?<=\bit ))"
    r"(?:behind|above|below)(?= [a-z])(?! (?:in section|and|for)\b)"
)
_RANK = re.compile(rf"(?<!\w)(?:(?P<position>{_POSITION})|{_STANDING}|{_RELATIVE.replace(' ', '[ ]')})", re.VERBOSE)
_VERB_OF_BEING = re.compile(r"(?:is|are|was|were) ")
# The same words are said of evidence, prices and benchmarks themselves: "the best fit", "led us to".
_OF_SOMETHING_ELSE = re.compile(
    rf"[ -](?:(?!{LINKING_WORD})[a-z-]+ )?"
    + any_of(
        """auditor bid choice claims? conditions corroboration costs? disclos[a-z]+ documented evidence explained
        fit(?:s|ted)? guide ignored indicators? known match(?:es)? offer option predict[a-z]+ price[ds]? priority proxy
        read reflects? relevance resembles? seen strength suited treated understood value weight[a-z]*"""
    )
    + rf"|[ -](?:(?:public|academic|known) )?{BENCHMARK_NOUN}{PHRASE_ENDS}"
)
_LEADS_TO = re.compile(r"lea?d(?:s|ing)? (?:to|us|the committee|by (?:the|a) [a-z]{4,}|nowhere)\b")
_SUBJECT_IS_SOMETHING_ELSE = re.compile(
    any_of("claims? costs? disclosure evidence fit prices? relevance strength weight")
    + r"(?: (?!that|to\b|it\b)[\w'-]+){0,5} (?:is|are|was|were)(?: (?:the|much|far|no|not))? $"
    + r"|\b(?:fits?|match(?:es)?|resembles?|reflects?|suits?)(?: [\w'-]+){0,3} $|\b(?:section|chapter|table|had) \d* ?$"
)
# "A higher score would change nothing" and "we did not ask which is best" place nobody.
_OF_NOBODY = re.compile(
    r"(?:^|[,:;] |\b(?:but|that|because|even|if) )(?:an?|no|any|neither|being|coming) (?:[a-z]+ )?$"
    r"|\b(?:whether|whichever|whoever|(?:ask|asked|consider|considered|say|of|matter|on) (?:which|who))(?: [\w'-]+){0,4} $"
)


def find_ranks(reading: Reading) -> list[Rank]:
    ranks = []
    for found in _RANK.finditer(reading.lower):
        verb = _VERB_OF_BEING.match(found[0])
        rank = Rank(found.start() + (verb.end() if verb else 0), found.end(), is_position=bool(found["position"]))
        if _places_a_system(reading, rank):
            ranks.append(rank)
    return ranks


def _places_a_system(reading: Reading, rank: Rank) -> bool:
    before, after = reading.before(rank), reading.after(rank)
    words = reading.lower[rank.start : rank.end]
    if before and _OF_NOBODY.search(before) and " than " not in after:
        return False
    if words == "top" and before.endswith("on "):
        return not after.startswith(" of") or bool(re.search(r"\b(?:is|sits|stays|out) on $", before))
    if _SUBJECT_IS_SOMETHING_ELSE.search(before):
        return False
    return rank.is_position or not (_OF_SOMETHING_ELSE.match(after) or _LEADS_TO.match(words + after))
