import re

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.utils.html import strip_tags
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from evidencepack.core.analysis.results import Difference, Estimate
from evidencepack.core.narrative import Passage
from evidencepack.core.placement import Section
from evidencepack.rendering import charts, render_sections
from tests.support.browser import chromium
from tests.support.packs import (
    corroboration_part,
    decided,
    empty_draft,
    example_pack,
    example_with,
    local_part,
    pack_of,
    text_of,
)

CLOSED = [section for section in Section if section.is_closed]


@examples(max_examples=15)
@given(st.lists(st.floats(0, 100), min_size=6, max_size=6))
def test_changing_every_vendors_score_leaves_the_closed_sections_unchanged(values):
    local = example_pack().local
    changed = pack_of(local, corroboration=corroboration_part(local, values))
    assert render_sections(changed, CLOSED) == render_sections(example_pack(), CLOSED)
    assert text_of(changed, Section.CORROBORATION) != text_of(example_pack(), Section.CORROBORATION)


def test_a_closed_section_prints_no_claim_even_if_its_passage_cites_one():
    pack = example_with(passages={section: Passage(citations=["claim:k2"]) for section in CLOSED})
    assert not re.search("Illuminate|94.3", text_of(pack, *CLOSED))


def test_sections_come_in_order_each_under_its_numbered_heading():
    rendered = render_sections(example_pack(), {Section.COST, Section.ACCURACY})
    headings = [strip_tags(heading) for each in rendered for heading in re.findall("<h2.*</h2>", each.html)]
    assert headings == ["4 Task-specific accuracy", "6 Cost, latency and constraints"]


def test_a_claimed_value_stands_beside_its_fit_strength_and_conditions():
    table = text_of(example_pack(), Section.CORROBORATION).split("Illuminate: ")[1].split("SumBench: ")[0]
    for part in (
        "94.3%",
        "Weak Fit weight 0.8 × 4 of 7 disclosed = 0.46",
        "Both: bf16",
        "Decoding Hidden Not disclosed",
    ):
        assert part in table


def test_a_first_rating_that_differs_from_the_agreed_one_is_printed():
    assert "The engineer first rated this “partial”" in text_of(example_pack(), Section.FIT)


def test_a_reader_who_has_not_rated_is_told_why_the_claims_are_hidden():
    text = text_of(pack_of(example_pack().local, corroboration=None))
    assert text.count("until you have given your own fit ratings") == 2
    assert "Illuminate" not in text


def test_the_verdict_says_when_the_decision_departs_from_the_recommendation():
    text = text_of(example_with(decision=decided("c1")), Section.VERDICT)
    assert "The award goes to Brightwell Pro." in text
    assert "departs from the recommendation, which is Northlight Assist." in text


def test_an_empty_draft_says_what_is_missing_and_shows_no_zero():
    text = text_of(empty_draft(), *list(Section)[:10])
    for absent in ("No decision", "No test set", "No candidates", "No candidate has been measured", "No benchmark"):
        assert absent in text
    assert not re.search(r"\b0\b|None", text)


def test_time_and_cost_that_were_not_recorded_are_not_shown_as_zero():
    text = text_of(example_pack(), Section.COST)
    assert "Northlight Assist 300 240,000 3,600 1.20" in text
    assert "Keyword search 300 Not recorded Not recorded Not recorded" in text


def test_one_candidate_gets_no_comparison():
    text = text_of(pack_of(local_part(names=["Northlight Assist"])))
    assert "is the only candidate evaluated" in text
    assert "Are the gaps real?" not in text


def test_sections_do_not_grow_with_the_values_of_a_slice_column():
    def rows(values):
        pack = pack_of(local_part(names=["A", "B"], topics={f"Topic {n}": 4 for n in range(values)}))
        assert f"12 largest of {values} slices" in text_of(pack, Section.ACCURACY)
        return sum(each.html.count("<tr") for each in render_sections(pack))

    assert rows(500) == rows(50)


@given(st.lists(st.floats(0, 1), min_size=3, max_size=3).map(sorted))
def test_every_mark_lies_inside_its_axis(figures):
    low, middle, high = figures
    score = charts.Mark.of_score("", "", Estimate(items=9, score=middle, low=low, high=high, right=None))
    gap = charts.Mark.of_difference("", "", Difference(difference=2 * middle - 1, low=2 * low - 1, high=2 * high - 1))
    for chart in (charts.score_chart([charts.Group([score])]), charts.difference_chart([charts.Group([gap])])):
        [(_, [(_, *places)])] = chart.placed
        across = [float(x.rstrip("%")) for x in (chart.grid[0], *places, chart.grid[-1])]
        assert across == sorted(across)


def test_a_mark_stands_on_the_tick_of_its_value():
    mark = charts.Mark.of_score("", "", Estimate(items=9, score=0.8, low=0.6, high=0.9, right=None))
    chart = charts.score_chart([charts.Group([mark])])
    [(_, [(_, *places)])] = chart.placed
    assert [tick.label for tick in chart.ticks if tick.x in places] == ["60%", "80%", "90%"]


def test_sections_need_nothing_that_the_content_security_policy_blocks():
    assert not re.search(r"<style|<script|\sstyle=", "".join(each.html for each in render_sections(example_pack())))


def test_sections_pass_axe_and_fit_a_phone():
    body = "".join(each.html for each in render_sections(example_pack()))
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 375, "height": 800})
        page.set_content(f'<!doctype html><html lang="en"><title>A</title><main class="pack"><h1>A</h1>{body}</main>')
        for sheet in ("vendor/bootstrap.min.css", "css/tokens.css", "css/pack.css"):
            page.add_style_tag(path=settings.ASSETS_DIR / "static" / sheet)
        assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []
        assert page.evaluate("document.documentElement.scrollWidth") == 375
