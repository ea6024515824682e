"""The explorer's filters and export against plain Python, and the tags that it gives the pack."""

import csv
import io
import random
from itertools import product
from statistics import mean
from urllib.parse import urlencode

import pytest
from openpyxl import load_workbook

from apps.evaluations.tags import MOST_PINNED
from apps.jobs.tasks import run_waiting_jobs
from tests.apps.clients import ApiClient, Browser, accepted, errors
from tests.support.procurements import Purchase, item_rows

pytestmark = pytest.mark.django_db

TAG = {"kind": "wrong_fact", "severity": "major"}
# Names and values that a database might take for JSON's own.
SLICES = {"topic": ["a=b", "true", "null", "7", 'é "x"'], "2024": ["1", "1.0"], "size=big": ["yes", "no"]}


class Answered:
    """Two tries at each item. A candidate may have skipped an item."""

    def __init__(self):
        dice, self.purchase = random.Random(4), Purchase("rated")
        self.items = [row | {name: dice.choice(values) for name, values in SLICES.items()} for row in item_rows(45)]
        self.purchase.upload_test_set(self.items, reason="Fewer items.")
        self.api, self.outputs = ApiClient(self.purchase.member), {}
        for candidate in (self.purchase.northlight_3, self.purchase.harbor_70b):
            self.outputs[str(candidate.id)] = given = {
                item["id"]: dice.choices([item["target"], "=SUM(-3)", "Élan: -5"], [4, 1, 1], k=2)
                for item in self.items
                if dice.random() < 0.8
            }
            rows = [{"id": key, "repeat": n, "output": given[key][n]} for key in given for n in (0, 1)]
            self.purchase.upload_answers(candidate, rows)
        run_waiting_jobs()

    def outcomes(self, candidate, item):
        tries = self.outputs[candidate].get(item["id"], [])
        return ["right" if output == item["target"] else "wrong" for output in tries] or ["missing"]

    def expected(self, show="all", outcome=None, candidate=None, slice=None, search=""):
        def matches(item):
            shares = [mean(each == "right" for each in self.outcomes(key, item)) for key in self.outputs]
            theirs = {each for key in self.outputs if candidate in (None, key) for each in self.outcomes(key, item)}
            texts = [item["input"], *(text for given in self.outputs.values() for text in given.get(item["id"], []))]
            shown = {
                "failures": theirs != {"right"},
                "disagreements": len(set(shares)) > 1,
                "all_failed": not any(shares),
            }
            return (
                shown.get(show, True)
                and outcome in {None, *theirs}
                and slice in {None, *(f"{name}={item[name]}" for name in SLICES)}
                and (search == item["id"] or any(search.lower() in text.lower() for text in texts))
            )

        return [item["id"] for item in self.items if matches(item)]

    def found(self, **filters):
        ids = []
        for page in (1, 2, 3):
            rows = accepted(self.api.get(f"answers/?{urlencode(filters | {'page': page})}"))
            ids += [row["item"]["id"] for row in rows]
            if len(rows) < 20:
                break
        return ids


def test_every_filter_finds_what_plain_python_does():
    answered = Answered()
    whose = [{}, *({"candidate": key} for key in answered.outputs)]
    what = [{"show": show} for show in ("all", "failures", "disagreements", "all_failed")]
    what += [{"outcome": "wrong"}, {"outcome": "missing"}]
    asked = [
        *(first | second for first, second in product(what, whose)),
        *({"slice": f"{name}={value}"} for name, values in SLICES.items() for value in values),
        *({"search": words} for words in ("q7", "IS 1", "sum(", "Élan", "éLAN", "%", "_")),
        {"show": "failures", "slice": "2024=1", "search": "sum", "outcome": "right"},
    ]

    assert [filters for filters in asked if answered.found(**filters) != answered.expected(**filters)] == []
    assert sum(0 < len(answered.expected(**filters)) < 45 for filters in asked) > 25


def test_the_export_has_a_row_for_each_answer_to_a_matching_item():
    answered = Answered()
    page = Browser(answered.purchase.auditor).fetch("explorer", show="disagreements", export="csv")
    rows = list(csv.DictReader(io.StringIO(page.getvalue().decode("utf-8-sig"))))
    expected = [
        (item["id"], name, "1.0" if outcome == "right" else "0.0")
        for item in answered.items
        if item["id"] in answered.expected("disagreements")
        for name, key in zip(["Northlight 3", "Harbor 70B"], answered.outputs, strict=True)
        for outcome in answered.outcomes(key, item)
    ]

    assert [(row["id"], row["candidate"], row["score"]) for row in rows] == expected
    assert {row["output"] for row in rows if "SUM" in row["output"]} == {"'=SUM(-3)"}
    workbook = answered.api.get("answers/export/?show=disagreements&file_format=xlsx").getvalue()
    sheet = load_workbook(io.BytesIO(workbook)).active.values
    assert [cells[0] for cells in sheet] == ["id", *(row["id"] for row in rows)]


def tag(api, candidate, item, **changes):
    return api.put("answers/tag/", {"candidate": str(candidate.id), "item": item, "tag": TAG | changes})


def test_tags_are_counted_and_pinned_examples_printed_until_they_are_removed():
    purchase = Purchase("scored")
    member, api, harbor = Browser(purchase.member), ApiClient(purchase.member), purchase.harbor_70b
    typed = {f"tag.{name}": value for name, value in TAG.items()} | {"tag.note": "Off by a lot.", "tag.is_pinned": "on"}
    back = member.open("tag", item="q95", of=harbor.id, show="tagged").save(typed)
    assert ("What is 95 plus" in back.text, "What is 96 plus" in back.text) == (True, False)
    accepted(tag(api, harbor, "q96", severity="minor"))
    accepted(tag(api, harbor, "q96"))

    local = accepted(api.get("pack/"))["local"]
    assert local["tags"] == [{"candidate": str(harbor.id), "kind": "Wrong fact", "severity": "Major", "count": 2}]
    assert [(each["item_id"], each["right_answer"], each["answer"]) for each in local["examples"]] == [
        ("q95", "96", "-1")
    ]
    assert "Off by a lot." in member.open("pack").sections["failures"]
    assert accepted(api.get(f"answers/?show=tagged&candidate={purchase.northlight_3.id}")) == []

    member.open("tag", item="q95", of=harbor.id).save({"remove": ""})
    assert [row["item"]["id"] for row in accepted(api.get("answers/?show=tagged"))] == ["q96"]
    assert accepted(api.get("pack/"))["local"]["examples"] == []


def test_only_so_many_examples_are_pinned_and_those_of_dropped_items_make_room():
    purchase = Purchase("scored")
    api, northlight = ApiClient(purchase.member), purchase.northlight_3
    for n in range(MOST_PINNED):
        accepted(tag(api, northlight, f"q{99 - n}", is_pinned=True))

    assert "tag.is_pinned" in errors(tag(api, northlight, "q70", is_pinned=True))
    accepted(tag(api, northlight, "q99", is_pinned=True, note="Reworded."))
    purchase.upload_test_set(item_rows(99), reason="The last item was unclear.")
    assert "item" in errors(tag(api, northlight, "q99"))
    accepted(tag(api, northlight, "q70", is_pinned=True))


@pytest.mark.parametrize("note", ["So much for 92.4% on Illuminate.", "So much for the 92.4% that it claims."])
def test_a_note_carries_no_score_into_section_5_or_to_a_rater_who_has_not_rated(note):
    purchase = Purchase("scored")
    newcomer = purchase.join("member", "A newcomer")
    # Refusing the note and withholding the score are both right.
    assert tag(ApiClient(purchase.member), purchase.northlight_3, "q99", note=note, is_pinned=True).status_code < 500

    assert "92.4" not in Browser(purchase.auditor).open("pack").sections["failures"]
    assert [path for path in ("pack/", "answers/?show=tagged") if "92.4" in ApiClient(newcomer).get(path).text] == []
