"""Finds words that place one system above or below others."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from evidencepack.core.placement.reading import Reading, Span
from evidencepack.core.placement.wording import LINKING_WORD, METRIC, PHRASE_ENDS, any_of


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
    |(?<!up\ ){_ORDINAL}(?=\ (?:on|among|overall|only\ to|to\ none|behind|(?:out\ )?of\ {_FEW})\b
        |\ in\ (?!(?:19|20)\d\d))
    |(?<=[:(|]\ ){_ORDINAL}{PHRASE_ENDS}|(?<=\(){_ORDINAL}(?=\))
    |(?:\#\ ?|\bno\.?\ ?(?=\d)|\bnumber[ -]|\b(?:rank(?:s|ed)?|position)\ (?:(?:of|is|was)\ )?)
        {_FEW}(?![.,]?\d|\ ?%){PHRASE_ENDS}
    |(?:\#|\bno\.\ ?|\bnumber[ -])(?:1|one)\b
    |\b(?:top|bottom)[ -](?:{_FEW}(?!\ accuracy)%?|ranked|rated|placed|scoring|scorer|spot|quartile|decile|tier|half)
    |{any_of("mid_table middle_of_the_(?:field|pack|table) (?:foot|head|summit)_of_the_(?:field|table)")}
    |{any_of("tops topped topping runners?_up state_of_the_art sota podium pole_position (?:gold|silver)_medal")}
"""
_ADJECTIVE = any_of(
    """(?<!at_)best(?:_in_class)? better bottom highe(?:r|st) inferior leading lowe(?:r|st) (?:near_)?perfect record
    fastest slowest poore(?:r|st) (?:more|most|less|least)_(?:accurate|capable|impressive) (?:less|equally)_well
    stronge(?:r|st) superior top weake(?:r|st) winning worse (?<!at_)worst"""
)
_STANDING = any_of(
    """aced aces ahead(?!_of_(?:the_)?(?:deadline|time|schedule)) as_(?:high|good|strong|low)_as atop bests bested
    beat(?:s|en|ing)? champion dominat(?:es?|ed|ing) eclips(?:es|ed) edge[sd] (?:the|an)_edge
    equals equalled exceed(?:s|ed)(?!_the_scope) (?:falls?|fell)_(?:[a-z]+_)?short favours favoured favors front_?runner
    full_marks heads lag(?:s|ged|ging)? leaders? leads? led level_with loses lost(?=_to|_on) neck_and_neck on_a_par
    on_par out(?:perform|scor|rank|class|strip|do|did|shin)[a-z]* overt(?:akes?|ook|aken) surpass(?:es|ed|ing)?
    tie[sd](?!_to) trail(?:s|ed|ing) unbeaten underperform[a-z]* unmatched unrivall?ed winners? wins won"""
)
_CONTEST = any_of(
    """adrift blows?_away crush(?:es|ed) holds?_its_own in_front(?!_of_(?:us|the)) (?:keeps?|kept)_(?:pace|up)_with
    (?:can_?not|can't|could_not|fail(?:s|ed)_to|(?:does|did)_not)_(?:match|rival|touch)(?!_(?:our|the|what|how))
    (?:comes?|came|gets?|got)_(?:anywhere_)?(?:close|near)(?!_(?:to_)?(?:our|what))
    (?:little|nothing)_to_choose laggards? no_match_for
    (?:leaves|left)_(?:[a-z]+_){0,1}(?!benchmark|leaderboard)[a-z]+_(?:behind|standing|trailing)
    out(?:gun|pac|point)[a-z]* pip(?:s|ped) sets?_the_pace (?:sweeps|swept)
    thrash(?:es|ed) trounce[sd] upper_hand (?:about|above|below)_average"""
)
_PLACING = rf"(?:puts?|places|ranks)[ ](?:[\w.-]+[ ]){{1,2}}?(?:{_ORDINAL}|top|bottom){PHRASE_ENDS}"
# These compare anything with anything, so they count only in a clause about how well a system does.
_COMPARISON = any_of("than (?:comparable|equal|identical|similar)_to the_same_as")
_MORE_OR_LESS = re.compile(any_of("fewer less more"))
_PERFORMANCE = re.compile(
    any_of("accuracy accurate(?:ly)? correctly errors mistakes perform(?:s|ed) right score[sd]? solve[sd] wrong")
)
_RIVAL = re.compile(r" (?:[A-Z]|(?:its|all|any|every|the) (?:[a-z]+ )?(?:rivals?|others?|field|rest|competit))")
_RANK = re.compile(
    rf"""(?<!\w)(?:(?P<position>{_POSITION})|(?P<adjective>{_ADJECTIVE})|{_STANDING}|{_CONTEST}
    |(?P<comparison>{_COMPARISON})|(?P<placing>{_PLACING})
    |(?P<relative>behind|above|below|matche[sd]|rivals)\b)""",
    re.VERBOSE,
)
_VERB_OF_BEING = re.compile(r"(?:is|are|was|were) ")
# The same words are said of evidence, prices and benchmarks themselves: "the best fit", "led us to".
_DESCRIBES_A_RESULT = re.compile(
    rf"{PHRASE_ENDS}|(?:[ -](?!{LINKING_WORD})[\w'-]+){{0,2}}[ -](?:{METRIC}|"
    + any_of("bidders? candidates? hold(?:er|ing) models? one perform(?:er|ing) rank(?:ing)? scoring showing systems?")
    + ")"
)
_FOLLOWS_A_VERB = re.compile(
    r"\b(?:is|are|was|were|well|far|just|close|way|little|somewhat|[a-z]+ly|falls|fell|sits|ranked|scores|scored|it"
    r"|(?:ranks|puts|places)(?: [\w.-]+){0,2}) $"
)
_LEADS_ELSEWHERE = re.compile(
    rf"lea?d(?:s|ing)? (?:to|us|the committee|by (?:the|a) [a-z]{{4,}}|nowhere)\b|lead (?!{LINKING_WORD})[a-z]"
    r"|(?:lea?ds?|heads) (?:the|our) (?:[a-z]+ )?(?:assessment|group|panel|review|team|work)\b"
)
_DESCRIBES_A_METHOD = re.compile(
    r"top[ -](?:\d|[kp]\b)|best[ -]of[ -]\d|(?:higher|lower) is better|(?:(?<=higher is )|(?<=lower is ))better"
)
_FIRST_TO_ACT = re.compile(r" to (?!none|its|the)[a-z]")
_SUBJECT_IS_SOMETHING_ELSE = re.compile(
    any_of("claims? costs? disclosure evidence fit prices? relevance strength weight")
    + r"(?: (?!that|to\b|it\b)[\w'-]+){0,5} (?:is|are|was|were)(?: (?:the|much|far|no|not))? $"
    + r"|\b(?:fits?|match(?:es)?|resembles?|reflects?|suits?)(?: [\w'-]+){0,3} $"
)
# "A higher score would change nothing" and "we did not ask which is best" place nobody.
_OF_NOBODY = re.compile(
    r"(?:^|[,:;] |\b(?:but|that|because|even|if) )(?:an?|no|any|neither) (?:[a-z]+ )?$"
    r"|\b(?:whether|whichever|whoever|(?:ask|asked|consider|considered|say|of|matter|on|predicts?) (?:which|who))"
    r"(?: [\w'-]+){0,4} $"
)
_A_IS_A_NAME = re.compile(
    r"\W*(?:\w+ )??a " + any_of("is was came comes tops topped leads led beats wins won ranks scores trails out[a-z]+s")
)
_GENERALISES = re.compile(
    r"(?:being|coming|ranking|topping|leading|winning|beating) [^,]*?(?:\bnot?\b|n't|nothing|little)"
)


def find_ranks(reading: Reading, benchmarks: Iterable[Span]) -> list[Rank]:
    ranks: list[Rank] = []
    names = {name.start for name in benchmarks}
    for found in _RANK.finditer(reading.lower):
        verb = _VERB_OF_BEING.match(found[0])
        rank = Rank(found.start() + (verb.end() if verb else 0), found.end(), is_position=bool(found["position"]))
        if found["comparison"]:
            is_marked = bool(ranks) and reading.clauses.around(rank.start).holds(ranks[-1])
            is_a_rank = not is_marked and _compares_results(reading, rank, names)
        else:
            is_a_rank = _has_its_ranking_sense(reading, rank, found)
        if is_a_rank and _places_a_system(reading, rank):
            ranks.append(rank)
    return ranks


def _has_its_ranking_sense(reading: Reading, rank: Rank, found: re.Match[str]) -> bool:
    before, after = reading.before(rank), reading.after(rank)
    if found[0] == "top" and before.endswith("on ") and after.startswith(" of"):
        return _FOLLOWS_A_VERB.search(before.removesuffix("on ")) is not None
    if found[0] == "record":
        return before.endswith(("holds the ", "set a ", "sets a ", "a new ")) or bool(re.match(rf" {METRIC}", after))
    if found["adjective"]:
        if _DESCRIBES_A_METHOD.match(reading.lower, rank.start):
            return False
        is_verb = found[0] in {"top", "leading", "winning"} and reading.text[rank.end + 1 : rank.end + 2].isupper()
        return is_verb or _DESCRIBES_A_RESULT.match(after) is not None
    if found[0] in {"behind", "above", "below"}:
        has_rival = found[0] == "behind" or after.startswith(" it ") or _RIVAL.match(reading.text, rank.end)
        return bool(has_rival and _FOLLOWS_A_VERB.search(before))
    if found["placing"]:
        return _RIVAL.match(reading.text, rank.start + found[0].index(" ")) is not None
    if found["relative"]:
        return re.match(r" [A-Z][\w .-]{1,30} on ", reading.text[rank.end : rank.end + 40]) is not None
    if found["position"]:
        return not _FIRST_TO_ACT.match(reading.text, rank.end)
    return not _LEADS_ELSEWHERE.match(found[0] + after)


def _compares_results(reading: Reading, rank: Rank, benchmark_starts: set[int]) -> bool:
    """As in "makes fewer errors than Harbor", but not "is easier to score than MMLU"."""
    has_rival = _RIVAL.match(reading.text, rank.end) and rank.end + 1 not in benchmark_starts
    clause = reading.clause(rank)
    has_degree = reading.lower[rank.start : rank.end] != "than" or _MORE_OR_LESS.search(clause)
    return bool(has_rival and has_degree and _PERFORMANCE.search(clause))


def _places_a_system(reading: Reading, rank: Rank) -> bool:
    before, after = reading.before(rank), reading.after(rank)
    nobody = _OF_NOBODY.search(before)
    is_of_nobody = nobody and not _A_IS_A_NAME.match(reading.lower, rank.start - len(nobody[0]))
    if (is_of_nobody and " than " not in after) or before.endswith("benchmark to "):
        return False
    return not (_GENERALISES.match(reading.clause(rank)) or _SUBJECT_IS_SOMETHING_ELSE.search(before))
