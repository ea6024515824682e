"""Tell a reply that declines to answer from one that apologises, hedges or adds a caveat. English only."""

import re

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
    r"|\b(?:not (?:have |provide |contain |give )?(?:enough|sufficient)|insufficient) (?:\w+ )?"
    r"(?:information|data|details?|context)\b"
    rf"|\b{_SOURCE} (?:\w+ )?(?:is|are) (?:insufficient|not (?:enough|sufficient)|silent)\b"
    r"|\b(?:more|further|additional) (?:information|context|details?) (?:is|are|would be) (?:needed|required)\b"
    r"|(?:^|\b(?:is|are|found|find|see|contains?|provides?|gives?|makes?|has|have) )no (?:\w+ )?"
    r"(?:information|mention|details|answer|reference to|indication)\b"
    rf"|(?:\b{_SOURCE}(?: \w+){{0,3}} |^(?:it |they )?)(?:does|do|did) not {_ADVERB}(?:say|state|specify|mention"
    r"|address|discuss|indicate|tell|answer|(?:contain|provide|include|give|have|offer) (?:\w+ ){0,3}"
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
_PREAMBLE = re.compile(
    r"^\W*(?:h+m+|well|okay|ok|hello|hi|apologies|my apologies)?\W*$|\bi (?:am (?:\w+ )?(?:sorry|afraid)|apologi[sz]e)\W*$"
    r"|^(?:thank|i apologi[sz]e|i am sorry|as an ai|i understand|i appreciate|let me|you (?:are )?ask)"
    r"|\b(?:good|great) question"
    r"|\bi (?:have )?(?:\w+ly )?(?:looked|searched|checked|reviewed|read)\b"
    rf"|(?:\b{_SOURCE}(?: \w+){{0,2}}|^it|^they) (?:only )?(?:discuss|cover|describe|focus|deal|mention|concern|talk"
    r"|outline|(?:is|are) about)"
)
_CONCLUSION = re.compile(
    r"^\W*(?:so|therefore|thus|hence|as a result|consequently|without)\b|\b(?:can not be|unable to|can not) answer"
)
_GUESS = re.compile(
    r"\b(?:probably|likely|typically|usually|generally|commonly|presumably|perhaps|maybe|guess|estimate|assuming"
    r"|i (?:think|believe|would say)|general knowledge|in general|works? out|comes? to|we can (?:infer|calculate))\b|="
)
_CONTRAST = re.compile(r"\W*(?:but|however|so|therefore|thus|still|that said|nevertheless)\b")
_ASIDE = re.compile(
    r"\b(?:you|your|please|recommend|suggest|happy|glad|help|contact|consult|check|refer|ask|sorry|need(?:ed)?|not"
    r"|only|mentions?|discuss(?:es)?|covers?|describes?|does (?:say|state|note|list|give)|depends?|var(?:y|ies))\b"
)


def declines(reply: str) -> bool:
    """Whether the reply says that it has no answer, and does not go on to give one."""
    if not _CUE.search(reply.lower()):
        return False
    text = undecorated(unwrapped(reply))
    if not text:
        return True
    if stated := statements(text):
        clauses = _clauses(stated[0].text)
        if _opens_by_declining(clauses):
            return True
        if stated[0].is_binding or not (clauses and _ASIDE.search(clauses[0])):
            return False
    return _opens_by_declining(_clauses(text[:_LONGEST])) or _ends_by_declining(_clauses(text[-_LONGEST:]))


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
    return _DECLINE.search(_without_conjunction(clause)) is not None


def _opens_by_declining(clauses: list[str]) -> bool:
    for place, clause in enumerate(clauses):
        if _is_decline(clause):
            return not _answers_anyway(clauses[place:])
        if not _PREAMBLE.search(_without_conjunction(clause)):
            break
    return False


def _answers_anyway(clauses: list[str]) -> bool:
    first, *rest = clauses
    if first.startswith(("although", "though", "while")):
        rest.insert(0, "but " + first.partition(", ")[2])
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
