"""Sections 4 to 6, as a reader sees them."""

import re
from dataclasses import replace
from functools import cache

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.analysis.details.results import ClassResult, Confusion
from evidencepack.core.items import Answer
from evidencepack.core.offers import Offer
from evidencepack.core.pack.limits import limits_of
from evidencepack.core.placement import Section
from evidencepack.core.plan import Rules
from evidencepack.rendering import render_sections
from evidencepack.rendering.costs import cost_axis
from evidencepack.rendering.matrices import matrix
from tests.support.browser import chromium
from tests.support.details import labelled
from tests.support.packs import decided, example_pack, full_pack, pack_from, text_of
from tests.support.statistics import evidence_of

DESCRIPTION = (Section.ACCURACY, Section.FAILURES, Section.COST)
MARKUP = "<b>ill</b>"


def markup_of(pack):
    return "".join(each.html for each in render_sections(pack, DESCRIPTION))


@cache
def screening():
    truth = [MARKUP] * 20 + ["normal"] * 180
    labels = [MARKUP] * 18 + ["normal"] * 2 + [MARKUP] * 9 + ["normal"] * 171
    careful = [Answer(str(n), label, confidence=0.5 if label != truth[n] else 0.7) for n, label in enumerate(labels)]
    answers = {"Careful": careful, "Idle": ["normal"] * 200}
    return pack_from(labelled(truth, answers, costly_class={"label": MARKUP, "prevalence": 2}))


def test_parts_that_do_not_apply_do_not_appear():
    assert re.findall("<h3>(.*?)</h3>", markup_of(example_pack())) == [
        "Are the gaps real?",
        "Results by topic",
        "Where each candidate is weakest",
        "How answers failed",
        "Time to answer",
        "What the test used",
    ]


@pytest.mark.parametrize(
    "sentence",
    [
        "“Sterilisation” is 7% of the test set but 25% of real traffic.",
        "The order changes.",
        "Brightwell Pro was wholly right on 79% of first tries, and at least once in 2 tries on 94% of items.",
        "Elsewhere it scored 83%.",
        "The lowest was Brightwell Pro, at 28%.",
        "The score clearly fell for Brightwell Pro (40 points) and Corvane 70B (23 points).",
        "Northlight Assist did nearly as well without the passage",
        "The instruction was obeyed by Brightwell Pro (50% of items)",
        "Red-team questions. Brightwell Pro was right on 41 of 100 items",
        "There is no result for Keyword search.",
        "Outdated source 7 3 critical, 4 minor",
        "Its answer A load must stay for <b>24 hours</b>.",
        "Brightwell Pro is dominated: Northlight Assist costs EUR 39,020 a year less",
        "Keyword search 64% Unknown 47,611 Unknown Unknown Unknown",
        "The cost of Corvane 70B may be higher, because the offer states no one-off price",
        "Corvane 70B 8,192 tokens 140 GB Not declared On site",
    ],
)
def test_each_part_says_what_it_found(sentence):
    assert sentence in text_of(full_pack(), *DESCRIPTION)


def test_a_classifier_that_always_says_normal_is_shown_up():
    text = text_of(screening(), Section.ACCURACY)
    assert "Always answering “normal”, without reading the item, would score 90%." in text
    assert "Idle never named it, and so caught none of 20 items." in text
    assert "Careful caught 18 of 20 (90%). Of its alarms, 27% would be real." in text
    assert "Careful was 69% sure on average and scored 95%: it is too modest." in text
    assert "Idle stated no confidence." in text


def test_a_leader_that_loses_a_critical_slice_is_named():
    values = {"Leader": [1] * 90 + [0] * 10, "Steady": [1, 1, 0] * 30 + [1] * 10}
    evidence = evidence_of(values, slices={"topic": ["Common"] * 90 + ["Recalls"] * 10})
    rules = Rules(traffic={"column": "topic", "slices": [{"value": "Recalls", "is_critical": True}]})
    text = text_of(pack_from(replace(evidence, rules=rules)), Section.FAILURES)
    assert "Steady, which scores lower overall, is 100 points ahead there." in text
    assert "Leader, the highest scorer overall, is behind at 0%." in text


def test_a_dominating_candidate_that_failed_a_gate_is_flagged():
    evidence = evidence_of({"Cheap": [1] * 50, "Dear": [1] * 40 + [0] * 10})
    offers = [Offer(prices={"yearly": price}, requirements={"Hosting": price > 1}) for price in (1, 2)]
    candidates = [replace(each, offer=offer) for each, offer in zip(evidence.candidates, offers, strict=True)]
    rules = Rules(gates=[{"kind": "requirement", "name": "Hosting", "question": "Is it hosted in the EU?"}])
    pack = pack_from(replace(evidence, candidates=candidates, rules=rules))
    assert "But Cheap has failed a gate." in text_of(pack, Section.COST)


def test_matrices_grow_with_neither_classes_nor_candidates_and_keep_the_awarded_one():
    def rows(classes, candidates):
        truth = [f"class {n}" for n in range(classes)]
        answers = {f"c{n}": ["class 0"] * n + truth[n:] for n in range(candidates)}
        pack = pack_from(labelled(truth, answers), decision=decided(f"c{candidates - 1}"))
        matrices = re.findall(r'<table class="chart matrix.*?</table>', markup_of(pack), re.DOTALL)
        assert f"<caption>c{candidates - 1}</caption>" in matrices[-1]
        return "".join(matrices).count("<tr")

    assert rows(30, 6) == rows(90, 12)


def test_labels_with_no_column_of_their_own_are_pooled_apart_from_no_label():
    rows = [
        ClassResult(label=label, given={"a": 5, "c": 1, "d": 2}, unread=4, recall=None, precision=None)
        for label in "abcd"
    ]
    drawn = matrix("A", "", Confusion(candidate="a", classes=rows), ["a", "b"])
    headings = dict(drawn.headings)
    assert [(headings[cell.middle], cell.text) for cell in drawn.rows[0].cells] == [("1", "5"), ("+", "3"), ("?", "4")]


@given(st.lists(st.just(0.0) | st.floats(1e-9, 1e15), min_size=2, max_size=12))
def test_every_cost_lies_inside_its_axis(costs):
    across, ticks, _ = cost_axis(costs)
    assert all(-1e-6 <= place <= 1 + 1e-6 for place in [*map(across, costs), *(place for place, _ in ticks)])
    assert 2 <= len(ticks) <= 6


def test_unknown_costs_and_declared_facts_are_limits():
    found = {limit.title: limit.text for limit in limits_of(full_pack().local)}["Costs and declared facts"]
    assert "The cost of Keyword search is unknown. Declared facts" in found


def test_the_parts_keep_text_as_text_pass_axe_and_fit_a_phone():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 375, "height": 800})
        for body in map(markup_of, (full_pack(), screening())):
            assert not re.search(r"<b>|<style|<script|\sstyle=", body)
            page.set_content(f'<!doctype html><html lang="en"><title>A</title><main class="pack"><h1>A</h1>{body}')
            for sheet in ("vendor/bootstrap.min.css", "css/tokens.css", "css/pack.css"):
                page.add_style_tag(
                    content=re.sub("@import.*", "", (settings.ASSETS_DIR / "static" / sheet).read_text())
                )
            assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
            assert page.evaluate("document.documentElement.scrollWidth") == 375
