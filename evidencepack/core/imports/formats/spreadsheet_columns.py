"""What the columns of a vendor's spreadsheet hold."""

import re
from collections.abc import Container
from dataclasses import dataclass
from itertools import filterfalse, islice

from evidencepack.core.errors import InputError
from evidencepack.core.imports.figures import is_placeholder
from evidencepack.core.readers.headers import UNNAMED, header_key
from evidencepack.core.readers.problems import listed
from evidencepack.core.readers.table import Table

# For each role, the likeliest spelling comes first.
SPELLINGS = {
    "model": ("model", "model name", "model id", "system", "candidate", "llm"),
    "benchmark": ("benchmark", "benchmark name", "dataset", "dataset name", "evaluation", "eval", "test"),
    "metric": ("metric", "metric name", "measure"),
    "value": ("value", "score", "result", "metric value"),
    "version": ("benchmark version", "version", "dataset version"),
    "task": ("task", "task name", "subtask", "subset", "subject"),
    "split": ("split",),
    "items": ("items", "number of items", "n", "samples", "n samples", "num samples", "sample size", "questions"),
    "model_version": ("model version", "model revision", "checkpoint"),
    "configuration": ("configuration", "config", "set-up", "setting", "settings", "prompt format", "prompting"),
    "shots": ("shots", "n shot", "n shots", "few shot", "num fewshot", "num shots"),
    "quantisation": ("quantisation", "quantization", "precision", "dtype"),
    "decoding": ("decoding", "sampling"),
    "temperature": ("temperature",),
    "hardware": ("hardware", "gpu"),
    "scoring_rule": ("scoring rule", "scoring"),
    "scale": ("scale", "unit", "units"),
    "direction": ("direction",),
    "higher_is_better": ("higher is better",),
    "stderr": ("stderr", "standard error", "std error", "se"),
    "uncertainty": ("uncertainty", "confidence interval", "ci", "95% ci"),
    "relevance": ("relevance", "relevance statement", "workload match"),
    "source": ("source", "url", "link"),
}
EXPECTED = [spelling for spellings in SPELLINGS.values() for spelling in spellings]
NAMING_HEADERS = {header_key(spelling) for role in ("model", "benchmark", "metric") for spelling in SPELLINGS[role]}

_CELLS_TO_JUDGE_BY = 200
_OF_ANSWERS = {"input", "prompt", "question", "target", "output", "response", "prediction", "answer"}
_NOT_A_SCORE = re.compile(
    r"(?<![a-z])(rank|ranking|id|date|year|params|parameters|size|votes|likes|downloads|tokens|cost|price|latency"
    r"|deviation|delta|std|stderr|ci|q\d+|lower|upper|context (window|length))(?![a-z])|^(#|no\.?|index|position)$",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"[*'\s]*[-−+]?[.,]?\d[\d\s.,'’]*(e[-+]?\d+)?[%*†‡\s]*((±|\+/?-).*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Columns:
    roles: dict[str, str]
    scores: list[str]
    """Each gives one result a row."""
    heading_role: str
    """What a score column's heading names, when no column does: the benchmark, the model or the metric."""
    other_figures: list[str]


def find_columns(table: Table) -> Columns:
    roles = _roles(table)
    if "value" in roles and "benchmark" not in roles and "task" in roles:
        roles["benchmark"] = roles.pop("task")
    is_about_answers = not _OF_ANSWERS.isdisjoint(map(header_key, table.columns))
    if {"benchmark", "value"} <= roles.keys() and ("metric" in roles or not is_about_answers):
        return Columns(roles, [roles["value"]], "", [])
    # One JSON object with a model and some numbers is far more often a configuration than a leaderboard.
    if is_about_answers or (table.is_json and len(table) == 1) or not {"model", "benchmark"} & roles.keys():
        raise _not_claims(table)
    taken = {column for role, column in roles.items() if role != "value"}
    figures = [column for column in table.columns if column not in taken and _holds_figures(table, column)]
    scores = [column for column in figures if not _NOT_A_SCORE.search(column) and not column.startswith(UNNAMED)]
    if not scores:
        raise _not_claims(table)
    heading_role = next((role for role in ("benchmark", "model") if role not in roles), "metric")
    return Columns(roles, scores, heading_role, [column for column in figures if column not in scores])


def _not_claims(table: Table) -> InputError:
    return InputError(
        f"{table.name} is not a result file or a table of benchmark scores: its columns are {listed(table.columns)}. "
        "A spreadsheet needs model, benchmark, metric and value, or model and one column of scores for each benchmark."
    )


def _roles(table: Table) -> dict[str, str]:
    by_key: dict[str, list[str]] = {}
    for column in table.columns:
        by_key.setdefault(header_key(column), []).append(column)
    roles = {}
    for role, spellings in SPELLINGS.items():
        found = next(filter(None, (by_key.get(header_key(spelling)) for spelling in spellings)), [])
        if len(found) > 1 and role in ("model", "benchmark", "metric", "value"):
            raise InputError(f"{table.name} has several columns for the {role}: {listed(found)}. Keep only one.")
        if found and not _is_score_after_all(table, found[0], by_key):
            roles[role] = found[0]
    return roles


def _is_score_after_all(table: Table, column: str, keys: Container[str]) -> bool:
    """“Precision” may head bf16 or 0.91, and “Test” a benchmark's name or the score on a test split."""
    is_unclear = header_key(column) in ("precision", "test", "eval", "evaluation")
    return is_unclear and "value" not in keys and _holds_figures(table, column)


def _holds_figures(table: Table, column: str) -> bool:
    cells = list(islice(filterfalse(is_placeholder, table.trimmed(column)), _CELLS_TO_JUDGE_BY))
    return 2 * sum(bool(_FIGURE.fullmatch(cell[:100])) for cell in cells) >= max(len(cells), 1)
