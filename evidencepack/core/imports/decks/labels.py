"""What a few words on a slide say: a figure, or a benchmark's name with its version, metric and set-up."""

import re
from collections.abc import Iterator

from evidencepack.core import catalogue
from evidencepack.core.claims import Scale
from evidencepack.core.placement.names import find_benchmarks
from evidencepack.core.placement.numerals import find_numerals
from evidencepack.core.placement.reading import Reading
from evidencepack.core.placement.wording import MONTH, any_of

_FIGURE = re.compile(
    r"[~≈]?(?P<number>\d[\d.,]{0,14}) ?(?P<percent>%)?(?P<rest>(?: ?± ?[\d.,]+ ?%?)?[*†‡ ]*(?:\(.*\))?)"
)
METRIC = re.compile(
    any_of(
        r"""accuracy acc bleu chrf elo em error_rate exact_match f1 ndcg(?:@\d+)? pass@\d+ pass_rate precision recall
        resolved rouge(?:_[12l])? success_rate wer win_rate"""
    ),
    re.IGNORECASE,
)
_SET_UP = re.compile(any_of(r"(?:\d+|zero|one|few|five)_?shots? (?:no_)?cot chain_of_thought maj@\d+"), re.IGNORECASE)
# "Illuminate 2.1" is a version, but "MT-Bench 8.9" is a score.
_VERSION = r"(?: (?:v(?:ersion )?(?=\d)|(?=[1-6]\.\d\b))(?P<version>\d+(?:\.\d+)*)(?! ?%))?"
NO_BENCHMARK = re.compile(
    any_of(
        rf"""availability average avg context costs? customers? delta gain growth improvement latency licen[cs]e
        mean memory overall param(?:eter)?s price rank released? revenue satisfaction size speed total uptime users year
        q[1-4] {MONTH}"""
    ),
    re.IGNORECASE,
)
_FILLS_A_SENTENCE = r"(?!(?:The|Our|Its|An?|All|Every|Each|Best|Top|High|Higher|Key|Public|Industry|Leading|New)\b)"
_NAME = rf"(?P<name>{_FILLS_A_SENTENCE}[A-Z][\w+-]{{2,30}}(?: [A-Z][A-Za-z+-]{{1,20}}){{0,2}})"
_CALLED_A_BENCHMARK = (
    re.compile(rf"(?:\d ?%|\d\.\d+|\b(?i:scores?|scored|scoring) \d+)(?: {METRIC.pattern}| F1)? on (?:the )?{_NAME}"),
    re.compile(rf"^(?:{METRIC.pattern} |Accuracy |Score |Results )?[Oo]n (?:the )?{_NAME}", re.MULTILINE),
    re.compile(rf"\b{_NAME}{_VERSION} (?:benchmark\b|leaderboard\b|score(?: of|:) \d)"),
)
_IS_A_MACHINE = re.compile(r"(?i:nvidia|amd|intel|aws|azure|[cgt]pus?)\b|[A-Z]\d{2,3}\b")


def is_figure(text: str) -> bool:
    return _FIGURE.fullmatch(text) is not None


def figure_fields(text: str) -> dict[str, object]:
    """Empty unless the text is one figure."""
    found = _FIGURE.fullmatch(text)
    numeral = found and next(find_numerals(Reading(found["number"])))
    if not (found and numeral and numeral.values):
        return {}
    spread = re.match(r" ?(± ?[\d.,]+ ?%?)", found["rest"])
    fields = {"value": numeral.values[0].amount, "uncertainty": spread[1].strip() if spread else ""}
    return fields | ({"scale": Scale.PERCENT} if found["percent"] else {})


def own_names(text: str) -> Iterator[str]:
    """Names that the wording alone shows to be benchmarks', as in "92.4% on Illuminate"."""
    for pattern in _CALLED_A_BENCHMARK:
        for found in pattern.finditer(text):
            name = re.sub(r" (?:Benchmark|Leaderboard).*", "", found["name"])
            if not (NO_BENCHMARK.search(name) or _IS_A_MACHINE.match(name) or find_benchmarks(Reading(name))):
                yield name


def benchmarks_in(label: str, known: frozenset[str]) -> list[str]:
    if entry := catalogue.look_up(label):
        return [entry.name]
    return list(dict.fromkeys(mention.benchmark for mention in find_benchmarks(Reading(label), known)))


def bare_name(label: str) -> str:
    """The label without its version, metric, set-up or bracket."""
    words = _SET_UP.sub("", METRIC.sub("", re.sub(r"\(.*|\bv?\d+\.[\d.]+|\bv\d+\b|%", "", label)))
    return " ".join(words.split()).strip(" ,:-*†‡")


def details(words: str, benchmark: str) -> dict[str, object]:
    """What the words round a figure state of its claim."""
    versions = re.findall(re.escape(benchmark) + _VERSION, words, re.IGNORECASE)
    metrics = {metric.lower(): metric for metric in METRIC.findall(words)}
    return {
        "benchmark": benchmark,
        "version": max(versions, default=""),
        "metric": metrics.popitem()[1] if len(metrics) == 1 else "",
        "configuration": ", ".join(dict.fromkeys(_SET_UP.findall(words))),
    }
