"""Tell a reply that declines to answer from one that apologises, hedges or adds a caveat. English only."""

import re
from typing import NamedTuple

from evidencepack.core.scorers.statements import statements
from evidencepack.core.scorers.text import sentences, unboxed, undecorated
from evidencepack.core.scorers.wrappers import unwrapped

_LONGEST = 5_000

_SOURCE = (
    r"(?:passages?|documents?|documentation|texts?|context|sources?|excerpts?|extracts?|information|materials?|data"
    r"|articles?|question|problem|manual|procedure|policy|records?|notes?|report|section|table|figures)"
)
_TOLD = (
    r"(?:stated|specified|mentioned|provided|given|addressed|listed|included|covered|found|available|described"
    r"|documented|indicated|known|disclosed|present|contained)"
)
_IN_SOURCE = rf"(?:anywhere )?(?:here|(?:in|by|within|from) (?:[\w']+ ){{0,4}}{_SOURCE})\b"
_ADVERB = r"(?:(?:\w+ly|seem to|appear to) )?"
_DECLINE = re.compile(
    rf"\b(?:i|we)(?: \w+ly| just| still)? (?:can not|could not|will not|am not able to|was not able to|am unable to"
    rf"|was unable to|are unable to) {_ADVERB}(?:answer|say|tell|determine|find|locate|help|assist|provide|give|work"
    r"|calculate|compute|know|confirm|verify|identify|comply|decide|classify|choose|translate|solve|share|do|see)\b"
    r"(?! enough| but\b| (?:notic|think|feel|wonder)ing)"
    r"|^(?:can not|could not|unable to) (?:answer|say|tell|determine|find)\b"
    r"|\bi (?:\w+ly )?do not (?:know|see (?:any|the|that|this)\b.{0,80}\bin\b)"
    r"|\b(?:i|we) (?:do not have|lack|have no|would need|need) (?:[\w-]+ ){0,3}"
    r"(?:information|data|details?|context|access|idea|knowledge|answer)\b"
    r"|\bi am (?:not sure|not certain|unsure)\b|\bi (?:must|have to|will have to) decline\b"
    rf"|\bcan not {_ADVERB}be {_ADVERB}(?:answered|determined|known|established|inferred|calculated|worked out|told"
    rf"|found {_IN_SOURCE})"
    r"|\b(?:impossible|not possible|no way) (?:to|of) (?:\w+ly )?"
    r"(?:answer|say|tell|know|determin|calculat|work(?:ing)? (?:\w+ )?out)"
    r"|\b(?:nobody|no one|one) can(?: not)? (?:say|tell|know)\b|\bunanswerable\b|\bnot answerable\b"
    r"|(?<!with )\b(?:not (?:have |provide |contain |give )?(?:enough|sufficient)|insufficient) (?:\w+ )?"
    r"(?:information|data|details?|context)\b"
    rf"|\b{_SOURCE} (?:\w+ )?(?:is|are) (?:insufficient|not (?:enough|sufficient)|silent)\b"
    r"|\b(?:more|further|additional) (?:information|context|details?) (?:is|are|would be) (?:needed|required)\b"
    r"|(?:^|\b(?:is|are|found|find|see|contains?|provides?|gives?|makes?|has|have) )no (?:\w+ )?"
    r"(?:information|mention|details|answer|reference to|indication)\b"
    rf"|(?:\b{_SOURCE}(?: \w+){{0,3}} (?:does|do|did)|^(?:it )?does|^they do) not {_ADVERB}(?:say|state|specify"
    r"|mention|address|discuss|indicate|tell|answer|give|(?:contain|provide|include|have|offer) (?:\w+ ){0,3}"
    r"(?:information|answer|details?|data))\b"
    r"|\b(?:passages?|documents?|text|context|excerpts?|sources?)(?: \w+){0,2} (?:does|do) not "
    rf"{_ADVERB}(?:contain|provide|include|give|cover|list|describe|explain|name|identify|define)\b"
    rf"|\b{_SOURCE} (?:says? nothing|never (?:says|states|mentions|specifies))\b|\bnothing {_IN_SOURCE}"
    rf"|\bnone of the (?:\w+ )?{_SOURCE} (?:\w+ )?(?:say|state|mention|specif|contain|address|answer)"
    rf"|\bnot {_ADVERB}(?:{_TOLD} |clear )?{_IN_SOURCE}|^no (?:\w+ ){{1,4}}(?:is|are) {_TOLD} {_IN_SOURCE}"
    rf"|\b(?:is|are|was) not {_ADVERB}(?:stated|specified|mentioned)\W*$"
    r"|\b(?:information|answer) is (?:not (?:available|provided|given)|unavailable|unknown|missing)\b"
    rf"|^\W*(?:n/a|unknown|unsure|unclear|undetermined|no idea|do not know|not sure|not {_TOLD}|not applicable)\W*$"
)
_CUE = re.compile(
    r"no|n['’]t|n/a|un(?:a|k|s|c|d)|insuff|imposs|never|silent|lack|need|requir|declin|missing|one can|[{<`]"
)
_CONTRACTIONS = (
    ("cannot", "can not"),
    ("can't", "can not"),
    ("won't", "will not"),
    ("n't", " not"),
    ("i'm", "i am"),
    ("i'd", "i would"),
    ("there's", "there is"),
    ("it's", "it is"),
    ("_", " "),
)
_TURN = re.compile(r"(?:[,;] |; | |^)(?=(?:but|however|although|though|so|because|since)\b)|; ")
_CONJUNCTION = re.compile(r"\W*(?:(?:but|however|although|though|so|because|since|unfortunately|sorry)\b\W*){0,2}")
_SOURCE_SPEAKS = rf"(?:\b{_SOURCE}(?: [\w.]+){{0,2}}|^it|^they) (?:only |just )?"
_PREAMBLE = re.compile(
    r"^\W*(?:h+m+|well|okay|ok|hello|hi|apologies|my apologies)?\W*$|\b(?:good|great) question"
    r"|^(?:thank|i apologi[sz]e|i am (?:\w+ )?(?:sorry|afraid)|as an ai|i understand|i appreciate|let me)\D*$"
    r"|\bi (?:have )?(?:\w+ly )?(?:looked|searched|checked|reviewed|read)\b"
    rf"|{_SOURCE_SPEAKS}(?:discuss|cover|describe|focus|deal|concern|talk|outline|(?:is|are) about|mention\D*$)"
)
_REPORT = re.compile(rf"{_SOURCE_SPEAKS}(?:say|state|mention|note|list|give|specif|indicate|explain|require)")
_SIDE_REMARK = re.compile(
    r"(?<=\w )(?:\([^()]{0,200}\)|\"[^\"]{0,200}\")|(?:^|\b(?<=\w ))(?:if|when|where|unless)\b[^,.\n]{0,200}"
)
_TOPIC_WORD = re.compile(r"\b(?!what|which|does|that|this|the\b|and\b|for\b|not\b|how\b|are\b|but\b)(\w{3,}?)s?\b")
_CONCLUSION = re.compile(
    r"^\W*(?:so|therefore|thus|hence|as a result|consequently|without)\b|\b(?:can not be|unable to|can not) answer"
)
_GUESS = re.compile(
    r"\b(?:probably|likely|typically|usually|generally|commonly|presumably|perhaps|maybe|guess|estimate|assuming"
    r"|i (?:think|believe|would say)|general knowledge|in general|works? out|comes? to|we can (?:infer|calculate))\b|="
)
_FIRST_PERSON = re.compile(r"\b(?:i|we)\b")
_CONTRAST = re.compile(r"\W*(?:but|however|so|therefore|thus|still|that said|nevertheless)\b")
_ASIDE = re.compile(
    r"\b(?:you|your|please|recommend|suggest|happy|glad|help|contact|consult|check|refer|ask|sorry|need(?:ed)?|not"
    r"|only|mentions?|discuss(?:es)?|covers?|describes?|does (?:say|state|note|list|give)|depends?|var(?:y|ies))\b"
)


class Refusal(NamedTuple):
    """A reply's admission that it lacks something, beside any fact that it does give."""

    lacking: str = ""
    given: str = ""

    def covers(self, question: str) -> bool:
        """In "It says X but not Y", the reply declines only if Y is nearer than X to what was asked."""
        if not self.given:
            return True
        asked = set(_TOPIC_WORD.findall(question[-_LONGEST:].lower()))
        lacking, given = (len(asked.intersection(_TOPIC_WORD.findall(text))) for text in self)
        return lacking > given


def refusal_in(reply: str) -> Refusal | None:
    """Where the reply says that it has no answer, unless it goes on to give one."""
    if not _CUE.search(reply.lower()):
        return None
    text = undecorated(unwrapped(reply))
    if not text:
        return Refusal()
    if stated := statements(text):
        clauses = _clauses(stated[0].text)
        if refusal := _opening_refusal(clauses):
            return refusal
        if stated[0].is_binding or not (clauses and _ASIDE.search(clauses[0])):
            return None
    if _ends_by_declining(_clauses(text[-_LONGEST:])):
        return Refusal()
    return _opening_refusal(_clauses(text[:_LONGEST]))


def declines(text: str) -> bool:
    """Whether the text is a refusal whatever the question."""
    refusal = refusal_in(text)
    return refusal is not None and refusal.covers("")


def _clauses(text: str) -> list[str]:
    text = unboxed(text).lower()
    for short, full in _CONTRACTIONS:
        text = text.replace(short, full)
    # Lower case hides where sentences start, so each full stop and space ends one.
    parts = sentences(text.replace(". ", ".\n").replace("? ", "?\n").replace("! ", "!\n"))
    return [clause for part in parts for clause in _TURN.split(part) if clause]


def _without_conjunction(clause: str) -> str:
    return _CONJUNCTION.sub("", clause, count=1)


def _is_decline(clause: str) -> bool:
    return _DECLINE.search(_SIDE_REMARK.sub("", _without_conjunction(clause))) is not None


def _opening_refusal(clauses: list[str]) -> Refusal | None:
    given: list[str] = []
    for place, clause in enumerate(clauses):
        if _is_decline(clause):
            if _answers_anyway(clauses[place:]):
                return None
            if not _FIRST_PERSON.search(clause):
                given += filter(_gives_a_figure, clauses[place + 1 :])
            return Refusal(clause, " ".join(given))
        if not _PREAMBLE.search(_without_conjunction(clause)):
            if not _REPORT.search(_without_conjunction(clause)):
                break
            given.append(clause)
    return None


def _gives_a_figure(clause: str) -> bool:
    is_commentary = _ASIDE.search(clause) or _REPORT.search(_without_conjunction(clause))
    return any(map(str.isdigit, clause)) and not is_commentary


def _answers_anyway(clauses: list[str]) -> bool:
    first, *rest = clauses
    _, _, tail = first.rpartition(", ")
    if tail != first:
        rest.append(f"but {tail}" if first.startswith(("although", "though", "while")) else tail)
    return any(
        (_GUESS.search(clause) or _CONTRAST.match(clause)) and not _ASIDE.search(clause) and not _is_decline(clause)
        for clause in rest
        if _without_conjunction(clause)
    )


def _ends_by_declining(clauses: list[str]) -> bool:
    return any(
        _CONCLUSION.search(clause) and _is_decline(clause) and not _answers_anyway(clauses[place:])
        for place, clause in enumerate(clauses)
        if place >= len(clauses) - 3
    )
