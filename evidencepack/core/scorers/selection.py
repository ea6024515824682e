"""Decide which one of a closed set a reply chooses. Serves both options and labels."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from evidencepack.core.scorers.phrases import Mention
from evidencepack.core.scorers.statements import CONCLUDING, second_thoughts, statements, without_explanation
from evidencepack.core.scorers.text import bold_spans, both_ends, sentences, unboxed, undecorated
from evidencepack.core.scorers.wrappers import unwrapped

_CONTEXT = 60
_OPENING = re.compile(r"[\W_]{0,6}(?:(?:option|choice|letter|probably|likely|most likely)\W{1,3}){0,2}", re.IGNORECASE)
_STANDS_ALONE = re.compile(r"[)\]\"']?(?:[.,:;!)\]。]| ?[-–—(] ?|\n|\Z| (?:because|since|as)\b)")
_EITHER = re.compile(
    r"[)\]\"']?(?:[.,]? \(?(?:or|and|and/or|vs\.?|but (?:it )?(?:could|might|may)(?: also)? be|maybe|possibly|perhaps)"
    r"(?: (?:maybe|perhaps|possibly|also))? | ?[/|&] ?)(?:option )?[(\[\"']?",
    re.IGNORECASE,
)
_LISTED = re.compile(r"[).\]\"']?(?:[,;] ?| |\n{1,2}(?:- )?)[(\[\"']?")
_NEGATED = re.compile(
    r"(?:(?:\b(?:not|never|neither|nor|cannot|no longer|hardly|unlikely)|n't)"
    r"(?: (?:be|a|an|the|really|quite|very|at all|\w+ly|considered|seem|appear|look|like|to|as|it|it's|is|this|think"
    r"|believe|say|choose|pick|option|answer|call|classify|classified)){0,5}"
    r"|\b(?:rather than|instead of|unlike|except|rules? out|ruling out|eliminate|exclude|far from|anything but|non)"
    r"(?: options?)?)[ -][(\[\"']?\Z|\bno \Z|[不非]是?\Z",
    re.IGNORECASE,
)
_SUPPOSED = re.compile(
    r"\b(?:whether|if|unless|(?:might|may|could) (?:think|say|assume))\b[^.,;:\n]*\Z"
    r"|\bonly [^.,;:\n]+ (?:is|are) \Z|\b(?:very|extremely|partly|partially|semi)[ -]\Z",
    re.IGNORECASE,
)
_REJECTED = re.compile(
    r"[)\]\"']?(?:\?|(?:[^.\n,;]{0,30}? (?:is|are|was|seems|would be)| ?[-–—:]| ?\() ?(?:also |clearly )?"
    r"(?:wrong|incorrect|out\b|ruled out|unlikely|false|tempting|a distractor|not (?:the |a )?"
    r"(?:correct|right|answer|it|true|valid|possible|best|appropriate))"
    r"|: no\b(?! \w)|(?<=no),? I (?:cannot|can't|do not|don't) (?:tell|say|help|answer|know)"
    r"| (?:can be (?:ruled out|eliminated)|(?:does not|doesn't) (?:fit|apply|match)|isn't\b|is not\W*$))",
    re.IGNORECASE,
)
_ENDORSED = re.compile(
    r"[)\]\"']?(?: (?:is|seems)| ?[-–—:]| ?\() ?(?:the )?(?:correct|right|best|answer|most \w+)\b|[)\]]? ?[✓✔✅]",
    re.IGNORECASE,
)
_CONTRAST = re.compile(r"\b(?:but|however|yet|also)\b", re.IGNORECASE)
_ONE_LINE_FORM = re.compile(r"[^\n:]{1,25}: ([^\n]{1,60})\n")
_GROUNDS = re.compile(r" (?:because|since|although|though|despite|whereas|while)\b|, as\b")


Finder = Callable[[str], list[Mention]]


class Selection(NamedTuple):
    names: set[str]
    """One if the reply makes a choice, several if it hedges."""
    is_definite: bool = False
    """The reply opens with the choice or states it, where it might only have mentioned it."""


def chosen(reply: str, find: Finder) -> Selection:
    inner = both_ends(unwrapped(reply))
    text = undecorated(inner)
    stated = statements(text)
    find = cache(find)
    for statement in stated:
        opening = _opening(statement.text, find, is_stated=True)
        if names := opening or _in_prose(statement.sentence, find, inner):
            return Selection(_revised(names, statement.text, find), bool(opening))
    if stated and stated[0].is_binding:
        return Selection(_in_prose(stated[0].text, find, inner) if stated[0].may_head_working else set())
    text = unboxed(text)
    opening = _opening(text, find, is_stated=False)
    names = opening or _in_prose(without_explanation(text), find, inner) or _in_prose(text, find, inner)
    return Selection(_revised(names, text, find), bool(opening))


def _revised(names: set[str], text: str, find: Finder) -> set[str]:
    afterthought = second_thoughts(text)
    revised = _in_prose(afterthought, find, "") if afterthought else set()
    return revised if len(revised) == 1 else names


def _opening(text: str, find: Finder, *, is_stated: bool) -> set[str]:
    """The name that the text opens with, and any that it offers in the same breath."""
    mentions = find(text)
    if not mentions or not _OPENING.fullmatch(text, 0, mentions[0].start):
        return set()
    first = mentions[0]
    if denial(text, first) or _REJECTED.match(text, first.end, first.end + _CONTEXT):
        return set()
    if not is_stated and not (_STANDS_ALONE.match(text, first.end) and not _reviews_several(text, mentions)):
        return set()
    names = {first.name}
    for left, right in pairwise(mentions):
        is_listed = _LISTED.fullmatch(text, left.end, right.start) and _STANDS_ALONE.match(text, right.end)
        is_explained = is_stated and "\n\n" in text[left.end : right.start]
        if is_explained or not (is_listed or _EITHER.fullmatch(text, left.end, right.start)):
            break
        names.add(right.name)
    return names


def _reviews_several(text: str, mentions: list[Mention]) -> bool:
    """Whether the text goes through the options line by line, so that coming first means nothing."""
    heads = [
        mention.name
        for mention in mentions
        if _OPENING.fullmatch(("\n" + text[max(0, mention.start - 20) : mention.start]).rpartition("\n")[2])
        and _STANDS_ALONE.match(text, mention.end)
    ]
    return len(set(heads)) > 1 and heads.count(heads[0]) == 1


def _in_prose(text: str, find: Finder, formatted: str) -> set[str]:
    names = _affirmed(text, find)
    if len(names) < 2:
        return names
    mentions = find(text)
    parts = sentences(text)
    concluding = CONCLUDING.search(parts[-1])
    form = _ONE_LINE_FORM.match(text)
    narrower = (
        _endorsed(text, mentions),
        _affirmed(_GROUNDS.split(parts[-1][concluding.end() :])[0], find) if concluding else set(),
        {mention.name for span in bold_spans(formatted) for mention in find(span)},
        _opening(form[1], find, is_stated=False) if form else set(),
        _affirmed(_GROUNDS.split(text)[0], find) if len(parts) == 1 else set(),
        {mention.name for mention in mentions if _ends_a_verdict(text, mention)},
    )
    return next((some for some in narrower if len(some) == 1 and some <= names), names)


def _ends_a_verdict(text: str, mention: Mention) -> bool:
    """As in "The tree is B.", with no "but" to follow."""
    is_last = text[mention.end : mention.end + 1] in {".", "\n", ""}
    return (
        is_last and text.endswith((" is ", " must be "), 0, mention.start) and not _CONTRAST.search(text, mention.end)
    )


def _endorsed(text: str, mentions: list[Mention]) -> set[str]:
    """The names called correct. "A or B is correct" calls both so."""
    names = {mention.name for mention in mentions if _ENDORSED.match(text, mention.end)}
    for left, right in pairwise(mentions):
        if _ENDORSED.match(text, right.end) and _EITHER.fullmatch(text, left.end, right.start):
            names.add(left.name)
    return names


def _affirmed(text: str, find: Finder) -> set[str]:
    """The names in the text, less those that it denies, rejects or only supposes."""
    mentions = find(text)
    dropped = [
        bool(denial(text, mention))
        or bool(_SUPPOSED.search(text, max(0, mention.start - _CONTEXT), mention.start))
        or bool(_REJECTED.match(text, mention.end, mention.end + _CONTEXT))
        for mention in mentions
    ]
    # "Not A or B" denies both, and "A and B are wrong" rejects both.
    neighbours = [
        place
        for place, (left, right) in enumerate(pairwise(mentions))
        if _EITHER.fullmatch(text, left.end, right.start)
    ]
    for place in neighbours + neighbours[::-1]:
        dropped[place] = dropped[place + 1] = dropped[place] or dropped[place + 1]
    return {mention.name for mention, is_dropped in zip(mentions, dropped, strict=True) if not is_dropped}


def denial(text: str, mention: Mention) -> re.Match[str] | None:
    """The words just before the mention that deny it."""
    return _NEGATED.search(text, max(0, mention.start - _CONTEXT), mention.start)
