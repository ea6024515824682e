"""Take the formatting off text, and nothing that carries meaning."""

import re
import unicodedata

BOX_START, BOX_END = "\ue000", "\ue001"
"""Private-use characters that stand for the edges of LaTeX's \\boxed{}."""

_END_LENGTH = 20_000
_TYPOGRAPHY = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "‐": "-", "‑": "-", "：": ":", "（": "(", "）": ")"}
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad")
    | {0xFF10 + digit: str(digit) for digit in range(10)}
    | {0xFF21 + letter: chr(ord("A") + letter) for letter in range(26)}
)
_LOOSE_MINUS = re.compile(r"(?<![\d)] )− (?=\d)")
_BRACED = r"\{((?:[^{}]|\{[^{}]{0,200}+\}){0,400}+)\}"
_Rewrites = list[tuple[re.Pattern[str], str]]
_LATEX: _Rewrites = [
    (re.compile(r"\{,\}"), ","),
    (re.compile(r"\\!|\\left\b|\\right\b|\\displaystyle|\\[()\[\]]"), ""),
    (re.compile(r"\\[,;: ]|\\q?quad\b"), " "),
    (re.compile(r"\\([$%&#_])"), r"\1"),
    (re.compile(r"\^\{?\\circ\}?"), "°"),
    (re.compile(r"\\(?:times|cdot)(?![a-z])"), "×"),
    (re.compile(r"\\approx(?![a-z])"), "≈"),
    *[(re.compile(r"\\(?:text(?:bf|it|rm)?|math(?:bf|rm|it)|mbox)" + _BRACED), r"\1")] * 2,
    (re.compile(r"(?<=\d)(?=\\[dt]?frac)"), " "),
    (re.compile(r"\\[dt]?frac\{(-?[\d.,]{1,30})\}\{([\d.,]{1,30})\}"), r"\1/\2"),
    (re.compile(r"\\(?:boxed|fbox) ?" + _BRACED), rf"{BOX_START}\1{BOX_END}"),
]
_MARKDOWN: _Rewrites = [
    (re.compile(r"`|\$\$|</?(?:b|i|strong|em|p|code)>|^#{1,3} |^> ", re.MULTILINE), ""),
    # Asked for "Answer: <number>", a model may keep the brackets.
    (re.compile(r"(?<![<\w])<(-?\$?\d[\d.,]{0,30})>(?!>)"), r"\1"),
    # Between digits, stars are arithmetic.
    (re.compile(r"(?<![\d*])\*{2,3}|(?<=\d)\*{2,3}(?![\d*])"), ""),
    (re.compile(r"(?<![\w*])(\*|__?)(?=[^\s_*])([^*\n]{1,60}?)(?<=\S)\1(?![\w*])"), r"\2"),
    (re.compile(r"(?<![\w$])\$(?=\S)([^$\n]{1,200}+)(?<=\S)\$(?!\d)"), r"\1"),
]
_HAS_MARKDOWN = re.compile(r"[`$<>#*_]")
_SPACES = re.compile(r"[^\S\n]{2,}|[^\S\n ]")
_LINE_EDGES = re.compile(r" \n ?|\n ")
_BLANK_LINES = re.compile(r"\n{3,}")
_BOLD = re.compile(r"\*\*(?=\S)([^*\n]{1,200}+)\*\*")
_SENTENCE_BREAK = re.compile(r"\n+|(?<=[.!?]) (?=[^a-z\d])|(?<=[。！？])")
_UNBOXED = str.maketrans("", "", BOX_START + BOX_END)
_QUOTED = re.compile(r"\"([^\"]+)\"|'(.+)'|«(.+)»|\(([^\W\d])\)")
_IDEOGRAPH = r"\u3040-\u30ff\u3400-\u9fff"
# \w leaves out combining marks, which are part of the word in Indic, Thai, Arabic and Hebrew script.
_LETTER = rf"(?:[^\W{_IDEOGRAPH}]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0eff])"
WORD = re.compile(
    rf"[{_IDEOGRAPH}]|(?:(?<![\w-])-(?=\d))?{_LETTER}++(?:(?:['-]|(?<=\d)[.,/:](?=\d)){_LETTER}++)*+"
    r"(?:[+#-]{1,2}(?![\w-]))?"
)
"""A word keeps its sign, as in -8, O+ and C#, and a number its point. Each Chinese or Japanese character is a word."""


def undecorated(text: str) -> str:
    """The text without Markdown, LaTeX or typographic variants. Lines and the edges of boxes are kept."""
    if not text.isascii():
        text = _LOOSE_MINUS.sub("-", unicodedata.normalize("NFC", text)).translate(_TYPOGRAPHY)
    elif text.replace(" ", "", 8).isalnum() and "  " not in text:
        return text.strip()
    if "\\" in text or "{" in text:
        text = _rewritten(text, _LATEX)
    if _HAS_MARKDOWN.search(text):
        text = _rewritten(text, _MARKDOWN)
    text = _SPACES.sub(" ", text)
    if "\n" in text:
        text = _BLANK_LINES.sub("\n\n", _LINE_EDGES.sub("\n", text))
    return text.strip()


def _rewritten(text: str, rewrites: _Rewrites) -> str:
    for pattern, replacement in rewrites:
        text = pattern.sub(replacement, text)
    return text


def unboxed(text: str) -> str:
    return text if text.isascii() else text.translate(_UNBOXED)


def trimmed(text: str) -> str:
    """An answer on one line, without formatting, enclosing quotes or a closing full stop."""
    if text.isascii() and text.isalnum():
        return text
    line = " ".join(unboxed(undecorated(text)).split())
    bare = _without_stop(line)
    if quoted := _QUOTED.fullmatch(bare):
        bare = _without_stop(quoted[quoted.lastindex or 0]).strip()
    return bare or line or text.strip()


def _without_stop(line: str) -> str:
    bare = line.rstrip(".。! ")
    is_factorial = line.endswith("!") and bare[-1:].isdigit()
    return line if is_factorial else bare


def normalised(text: str) -> str:
    """What two spellings of one answer share."""
    return trimmed(text).lower()


def both_ends(text: str) -> str:
    """Answers stand at the start or the end of a reply, so the middle of a very long one is not searched."""
    return text if len(text) <= 2 * _END_LENGTH else f"{text[:_END_LENGTH]}\n…\n{text[-_END_LENGTH:]}"


def bold_spans(text: str) -> list[str]:
    """What the writer stressed, apart from headings."""
    return [undecorated(span) for span in _BOLD.findall(text) if not span.endswith(":")]


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_BREAK.split(text) if sentence]
