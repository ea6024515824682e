"""Reads the table in roles.md, and sends its requests."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.db import transaction

from tests.apps.access.stages import tender_at
from tests.support.routes import Caller, Route, routes

STAGES = {
    "Planning": "planned",
    "Open": "submitted",
    "Rating": "rated",
    "Scored": "reasoned",
    "Decided": "decided",
    "Issued": "issued",
    "Cancelled": "reasoned, then cancelled",
}
ALWAYS = "Always"
PEOPLE = {
    "C": "chair",
    "M": "early_rater",
    "A": "auditor",
    "V": "northlight",
    "R": "harbor",
    "U": "undeclared",
    "X": "recused",
}
VISITOR = "N"
# A rival meets the same rules as the vendor, and U and X are stopped at the door, so they try fewer phases.
_ONLY_IN = {"R": ("Open", "Scored", "Issued"), "U": ("Rating", "Issued", "Cancelled"), "X": ("Scored", "Issued")}
CELLS = [(column, letter) for column in STAGES for letter in PEOPLE if column in _ONLY_IN.get(letter, STAGES)]


@dataclass(frozen=True)
class Rule:
    """One request of one row."""

    action: str
    route: Route
    method: str
    of: str
    allowed: dict[str, str]
    """The letters in each of the row's cells."""

    def is_worth_trying(self, column, letter):
        """The right person at the wrong time, and the wrong person at the right time. The chair tries everything."""
        if column not in self.allowed:
            return False
        ever = "".join(self.allowed.values())
        return column == ALWAYS or letter == "C" or self.allowed[column] != "-" or letter in ever


def _key(route):
    if not route.is_api:
        return route.page_name
    return re.sub("<.*?>", "*", route.pattern).removeprefix("/api/procurements/*/") or "./"


def _rows():
    for block in Path(__file__).with_suffix(".md").read_text().split("\n\n"):
        if block.startswith("| Action"):
            heads, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in block.splitlines())
            yield from (dict(zip(heads, row, strict=True)) for row in rows)


@cache
def rules():
    by_key = {_key(route): route for route in routes()}
    return [
        Rule(row["Action"], by_key[key], method, row.get("Of", ""), {c: row[c] for c in (*STAGES, ALWAYS) if c in row})
        for row in _rows()
        for methods, key in re.findall(r"`(\w+) (\S+?)`", row["Pages"] + row["API"])
        for method in (["GET", "POST"] if methods == "FORM" else [methods])
    ]


def without_a_row(among):
    """A page has one function for all methods, so one row covers it. Each method of the API needs its own."""
    ruled = {rule.route.name(rule.method) for rule in rules()}
    return {
        f"{method} {route.pattern}" for route in among for method in route.methods if route.name(method) not in ruled
    }


@cache
def attempts(column, letter):
    """Each rule with the replies that it brought. They are kept, since several tests read them."""
    with transaction.atomic():
        tender = tender_at(STAGES.get(column, "reasoned"))
        person = "member" if (column, letter) == ("Rating", "M") else PEOPLE.get(letter)
        caller = Caller(person and getattr(tender, person).user)
        ruled = [rule for rule in rules() if rule.is_worth_trying(column, letter)]
        invites = {"role": ["vendor"]} if letter in "VR" else {}
        replies = caller.send([(rule.route, rule.method, tender.ids_of(rule.of) | invites) for rule in ruled])
        transaction.set_rollback(True)
    return list(zip(ruled, replies, strict=True))


def replies_to(column, letter):
    return [reply for _, replies in attempts(column, letter) for reply in replies]
