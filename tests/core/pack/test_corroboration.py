import html

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from evidencepack.core.candidates import Shortlisting
from evidencepack.core.pack.corroboration import Corroboration, Ratings, SubmittedClaim
from tests.support.claim_documents import HIDDEN, claim, fit

NAMES = {name[0]: name for name in ["Elm", "Damson", "Cedar", "Birch", "Alder"]}
KEY = claim().benchmark_key


def submitted(claim_id, changes=None, **more):
    return SubmittedClaim(id=claim_id, candidate=claim_id[0], claim=claim(changes), **more)


def assembled(*claims, **more):
    return Corroboration.assemble(claims, ratings={KEY: Ratings(agreed=fit())}, names=NAMES, passages={}, **more)


def printed(corroboration, part="tables"):
    markup = render_to_string(f"pack/claims/{part}.html", {"corroboration": corroboration})
    return " ".join(html.unescape(strip_tags(markup.replace("</t", " </t"))).split())


def tables(corroboration):
    return [[record.id for record in table.records] for table in corroboration.tables]


def test_claims_that_the_chair_merged_share_a_fit_and_a_table():
    merged = submitted("A", {"tested.benchmark": "Illum QA", "metric.name": "acc"}, benchmark_key=KEY)
    found = assembled(merged, submitted("B"))
    assert [each.name for each in found.benchmarks] == ["Illuminate 2.1"]
    assert [record.strength.fit_weight for record in found.claims] == [1, 1]
    [comparison] = found.comparisons
    assert comparison.like_for_like
    assert "The chair took “acc” and “Accuracy” to mean the same." in comparison.sentences


def test_merging_does_not_hide_a_different_version():
    found = assembled(submitted("A", {"tested.version": "3"}, benchmark_key=KEY), submitted("B"))
    assert found.comparisons[0].differing == ["Benchmark version"]


@pytest.mark.parametrize("key", ["", KEY, "its own"])
def test_a_claim_that_is_split_off_stands_alone(key):
    found = assembled(submitted("A", benchmark_key=key, split_off=True), submitted("B"), submitted("C"))
    assert tables(found) == [["B", "C"], ["A"]]


def test_claims_split_off_together_are_compared_with_each_other():
    apart = [submitted(each, benchmark_key="other", split_off=True) for each in "AB"]
    found = assembled(*apart, submitted("C"), submitted("D"))
    assert tables(found) == [["A", "B"], ["C", "D"]]
    assert [record.strength.fit_weight for record in found.claims] == [None, None, 1, 1]


def test_tasks_of_one_benchmark_are_compared_one_by_one():
    claims = [submitted(each + task, {"tested.task": task}) for each in "AB" for task in ("Law", "Sums")]
    found = assembled(*claims, submitted("AArt", {"tested.task": "Art"}))
    assert tables(found) == [["ALaw", "BLaw"], ["ASums", "BSums"], ["AArt"]]


def test_the_table_marks_in_words_what_differs_and_what_is_hidden():
    changes = {"metric.value": 97, "conditions.configuration": "0-shot", "conditions.decoding": HIDDEN}
    text = printed(assembled(submitted("B", changes | {"metric.stderr": 0.5}), submitted("A")))
    for part in (
        "Illuminate: not like for like",
        "Alder Birch Claimed 92.4% No interval: the claim gives no standard error or number of items 97% Plausibly "
        "96.0% to 98.0%",
        "Configuration Differs 5-shot, one attempt, no tools 0-shot",
        "Decoding Hidden Temperature 0 Not disclosed",
        "Hardware Both: 8 GPUs",
    ):
        assert part in text


@pytest.mark.parametrize("rivals", [[], [submitted("B")]])
def test_warnings_a_changed_value_and_earlier_figures_stand_beside_the_figure(rivals):
    marked = submitted("A", warnings=["Only <b>10</b> items ran."], file_value=88.5, earlier_figures=["91%", "92.4%"])
    assert (
        "Only <b>10</b> items ran. The vendor changed this value: its file gives 88.5. Earlier revisions claimed 91%."
        in printed(assembled(marked, *rivals))
    )


def test_many_rivals_are_spread_over_tables_that_fit_the_page():
    [table] = assembled(*map(submitted, NAMES)).tables
    assert [len(records) for records, _ in table.parts] == [3, 2]


def test_each_candidate_has_its_shortlisting_and_its_local_result_even_without_claims():
    shortlist = {
        "A": Shortlisting(shortlisted=False, reason="Too dear."),
        "B": Shortlisting(shortlisted=True, reason="Fits."),
    }
    found = assembled(submitted("B"), shortlist=shortlist, local_results={"B": "Birch was right on 9 of 10."})
    assert printed(found, "standings").startswith(
        "Alder: not shortlisted Too dear. It has no result on the buyer’s own items. "
        "Birch: shortlisted Fits. Measured locally (section 4): Birch was right on 9 of 10. Its claim on Illuminate"
    )
