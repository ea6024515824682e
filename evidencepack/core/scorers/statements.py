"""Find where a reply says outright what its answer is."""

import re
from collections import deque
from typing import NamedTuple

from evidencepack.core.scorers.text import BOX_END, BOX_START, sentences, unboxed

_STATEMENTS_READ = 20
_LONGEST = 5_000

_NOUN = r"(?:answer|option|choice|label|category|classification|class|intent|sentiment|verdict|prediction|decision)"
_BEST = r"(?:final|correct|right|best|short|corrected|revised|most (?:likely|appropriate|accurate|suitable))"
_MARKER = re.compile(
    rf"(?P<box>{BOX_START})"
    rf"|(?P<heading>(?:(?:^|(?<=[.!?,;] )|(?<=[{{\"']))(?:[-#*•]{{1,6}} )?(?:(?:so|the|my|predicted) ){{0,2}}"
    rf"(?:{_BEST} )?{_NOUN}|\bfinal[ _](?:answer|result)|\b{_BEST} {_NOUN}"
    r"|^(?:antwort|réponse|respuesta|risposta|resposta|antwoord|ответ))[\"']? ?(?::|=|[-–—] |$)"
    r"|答案(?:[是为]:?|:)|(?:^|(?<=\s))#### ?(?=[-$]?\d[^\n]{0,30}\Z)|^(?:A|Result):(?=[^\n]{1,200}\Z))"
    rf"|\b(?:answer(?: to [^\n.:]{{1,60}}?| here| therefore)?|(?:{_BEST}|the|my) {_NOUN})"
    r",? (?:is|would be|should be|must be|will be|has to be|seems to be|appears to be)\b"
    r"|\bI(?:'d|'ll| would| will)? (?:choose|pick|select|go with)\b",
    re.IGNORECASE | re.MULTILINE,
)
_NOT_THE_WRITERS = re.compile(
    r"(?:\b(?:wrong|incorrect|tempting|common|previous|earlier|initial|original|naive|your|their|this|that|whose"
    r"|another|other|each|no) |\b(?:whether|if|unless|sure|why|(?:not|\w+n't) (?:think|believe|say|mean)"
    r"|(?:might|may|could) (?:think|say|assume)|thought)(?: that)? (?:the )?(?:\w+ )?)\Z",
    re.IGNORECASE,
)
_SUPPOSING = re.compile(r"\b(?:if|otherwise|had|were)\b[^.\n]*\Z", re.IGNORECASE)
_ABOUT_THE_ANSWER = re.compile(
    r"(?:based|derived|supported|rounded|consistent|confirmed|obtained|calculated|found|given|taken|expressed"
    r"|verified|as follows|explained|in (?:the|section|line))\b",
    re.IGNORECASE,
)
_LEAD = re.compile(r"[\s:]{0,8}(?:(?:therefore|thus|then|clearly|definitely|indeed|simply|actually)\b,? )?")
_BOXES_SIDE_BY_SIDE = re.compile(rf"{BOX_END}( ?(?:,|,? ?or|and) ?){BOX_START}")
_EXPLANATION = re.compile(
    r"(?:\n|(?<=\.) )(?:explanation|reason|reasoning|rationale|justification|working|note|sources?|confidence"
    r"|check|verification)(?::|\n)",
    re.IGNORECASE,
)
_ALTERNATIVE = re.compile(r"(?:or|alternatively)\b", re.IGNORECASE)
_SECOND_THOUGHTS = re.compile(
    r"(?:(?<=[.!?…,—] )|(?<=\n)|(?<=—))(?:but |no,? |oh,? )?(?:wait|actually|on (?:reflection|second thoughts?)"
    r"|correction|I mean|scratch that)\b[,.:!—]?",
    re.IGNORECASE,
)
_CORRECTS = re.compile(
    r"\b(?:no|wrong|mistake|missed|misread|forgot|error|incorrect|should be|correction|I mean|scratch that)\b"
    r"|\bit(?: is|'s)(?: \S{1,30}){1,2}\Z",
    re.IGNORECASE,
)
CONCLUDING = re.compile(r"\b(?:so|therefore|thus|hence|overall|in conclusion|in total|that leaves)\b", re.IGNORECASE)


class Statement(NamedTuple):
    text: str
    """What follows the marker, up to any explanation."""
    is_binding: bool
    """A heading or a box: if it holds no answer, no earlier statement stands in for it."""

    @property
    def may_head_working(self) -> bool:
        """Whether the answer may come further down, as it cannot after "Answer: none of these"."""
        return self.is_binding and (self.sentence.count(" ") > 2 or self.sentence.endswith(":"))

    @property
    def line(self) -> str:
        return self.text.partition("\n")[0]

    @property
    def sentence(self) -> str:
        """The first sentence, with the next if that offers an alternative."""
        parts = sentences(self.text)[:2]
        return " ".join(parts if parts[1:] and _ALTERNATIVE.match(parts[1]) else parts[:1])


def statements(text: str) -> list[Statement]:
    """The stated answers in undecorated text, last first, as far back as the last binding one."""
    if BOX_END in text:
        text = _BOXES_SIDE_BY_SIDE.sub(r" \1 ", text).replace("  ", " ")
    found = []
    for marker in reversed(deque(_MARKER.finditer(text), _STATEMENTS_READ)):
        if statement := _statement_at(marker):
            found.append(statement)
            if statement.is_binding:
                break
    return found


def _statement_at(marker: re.Match[str]) -> Statement | None:
    rest = marker.string[marker.end() : marker.end() + _LONGEST]
    if marker["box"]:
        return Statement(rest.partition(BOX_END)[0].strip(), is_binding=True)
    if lead := _LEAD.match(rest):
        rest = rest[lead.end() :]
    before = marker.string[max(0, marker.start() - 120) : marker.start()]
    is_aside = not marker["heading"] and (
        _NOT_THE_WRITERS.search(before)
        or _ABOUT_THE_ANSWER.match(rest)
        or ("would" in marker[0] and _SUPPOSING.search(before))
    )
    if is_aside or not rest.strip(" .:\n"):
        return None
    return Statement(without_explanation(unboxed(rest)), is_binding=bool(marker["heading"]))


def without_explanation(text: str) -> str:
    """The text up to a heading such as "Explanation:"."""
    return _EXPLANATION.split(text, maxsplit=1)[0].strip()


def second_thoughts(text: str) -> str:
    """What follows the last "Wait" or "On reflection", if it corrects what came before and does not just check it."""
    turns = deque(_SECOND_THOUGHTS.finditer(text), 1)
    return text[turns[0].end() :].strip() if turns and _CORRECTS.search(text, turns[0].start()) else ""
