"""Find an answer inside answer tags, a JSON object or a code fence."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from evidencepack.core.scorers.statements import statements
from evidencepack.core.scorers.text import undecorated

# Decimal keeps 2.10 and integers beyond 2^53 as they were written.
DECODER = json.JSONDecoder(parse_float=Decimal, parse_int=Decimal, strict=False)
JSON_ERRORS = (ValueError, RecursionError, ArithmeticError)

_FAILURES_ALLOWED = 50
_JSON_START = re.compile(r"\{(?=\s{0,200}+[\"}])|\[(?=\s{0,200}+[\]\[{\"\dtfn-])")
_ANSWER_FIELDS = (
    *("finalanswer", "answer", "correctanswer", "label", "choice", "option", "letter", "prediction", "classification"),
    *("category", "class", "intent", "verdict", "translation", "result", "value", "total", "output", "response"),
)
_COMMENTARY = re.compile(
    r"reason|explan|rationale|thought|think|justif|analysis|step|working|confiden|probab|source|citation|evidence"
    r"|note|comment|^units?$|^currency$|^id$|^question$"
)
_TAGGED = re.compile(r"<(answer|final_answer|final|output|label)>((?:[^<]++|<(?!/?\1>))*+)(?:</\1>)?", re.IGNORECASE)
_FENCE_INFO = re.compile(r"[\w+#-]{0,20} ?\r?\n")
_QUESTION = re.compile(r"^Q(?:uestion)?:", re.MULTILINE)
_LETTER_OR_NUMBER = re.compile(r"\(?[A-Z]\)?\.?|-?\d[\d.,]{0,30}")
_SHORT_PHRASE = re.compile(r"[^\n=*+×]{1,60}")


def json_values(text: str) -> Iterator[tuple[Any, int, int]]:
    """Each outermost JSON object or list in the text, with its start and end."""
    position = failures = 0
    while failures < _FAILURES_ALLOWED and (start := _JSON_START.search(text, position)):
        try:
            value, position = DECODER.raw_decode(text, start.start())
        except JSON_ERRORS as error:
            failures += 1
            position = max(start.end(), getattr(error, "pos", 0))
        else:
            yield value, start.start(), position


def answer_field(fields: dict[str, Any]) -> str | None:
    """The name of the field that holds the answer, if one is named so."""
    names = {"".join(filter(str.isalpha, name.lower())): name for name in fields}
    return next((names[name] for name in _ANSWER_FIELDS if name in names), None)


def unwrapped(reply: str) -> str:
    """The answer inside the reply's wrapper, or the reply itself. Empty if the wrapper holds none."""
    if "\nQ" in reply:
        reply = _before_next_question(reply)
    if "<" in reply and (tagged := list(_TAGGED.finditer(reply))) and not _answers_again(reply, tagged[-1].end()):
        reply = tagged[-1][2].strip()
    reply = unfenced(reply)
    if "{" in reply or "[" in reply:
        return _out_of_json(reply)
    return reply


def _before_next_question(reply: str) -> str:
    """A model shown worked examples may answer, then invent another question and answer that too."""
    first = _QUESTION.split(reply, maxsplit=1)[0].strip()
    return first if _LETTER_OR_NUMBER.fullmatch(first) or statements(undecorated(first)) else reply


def _answers_again(reply: str, position: int) -> bool:
    return bool(statements(undecorated(reply[position:])))


def unfenced(reply: str) -> str:
    """What the last code fence holds, unless it is only working on the way to the answer."""
    if "```" not in reply:
        return reply
    parts = reply.split("```")
    if len(parts) % 2 == 0:
        parts.append("")
    before, block, after = (part.strip(" ") for part in parts[-3:])
    if info := _FENCE_INFO.match(block):
        block = block[info.end() :]
    block = block.strip()
    is_announced = len(parts) == 3 and before.rstrip("* \r\n")[-1:] in {"", ":"}
    if is_announced and not after.strip():
        return block
    return block if _SHORT_PHRASE.fullmatch(block) and not _answers_again(after, 0) else reply


def _out_of_json(reply: str) -> str:
    for value, start, end in reversed(list(json_values(reply))):
        is_whole = end - start == len(reply)
        if is_whole or (isinstance(value, dict) and answer_field(value)):
            return reply if _answers_again(reply, end) else _as_text(value, depth=5)
    return reply


def _as_text(value: Any, depth: int) -> str:
    if isinstance(value, dict):
        name = answer_field(value)
        value = [value[name]] if name else [value[name] for name in value if not _COMMENTARY.search(name.lower())]
    if isinstance(value, list):
        return ", ".join(filter(None, (_as_text(part, depth - 1) for part in value))) if depth else ""
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value).strip()
