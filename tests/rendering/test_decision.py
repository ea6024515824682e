import html
import re
import subprocess
from dataclasses import replace

import pytest
from django.template.loader import render_to_string

from evidencepack.core.analysis.analyse import analyse
from evidencepack.core.narrative import CONDITIONS_LIMIT, VERDICT_LIMIT, Passage
from evidencepack.core.offers import Standard
from evidencepack.core.pack.local import PlanRecord
from evidencepack.core.pack.verdict import departure
from evidencepack.core.placement import Section
from evidencepack.core.plan import Plan
from evidencepack.rendering import render_sections
from evidencepack.rendering.pdf import render_pdf
from tests.support import decisions as make
from tests.support.environment import program
from tests.support.packs import NAMES, WORKLOAD, decided, local_part, pack_of


def tender(names=NAMES, critical="Sterilisation", gate="Critical topic", **changes):
    """The second candidate is the most accurate but fails on the critical slice, and the last has no price."""
    rules = {
        "gates": [
            make.gate(70, name=gate, slice=critical),
            {"kind": "fact", "name": "Fits", "fact": "memory", "limit": 48},
        ],
        "criteria": [make.measured(weight=60, worst=50), make.priced(), make.rated()],
        "traffic": make.traffic(critical=[critical], **{"Routine": 95, critical: 5}),
        "costly_class": {"label": "yes", "prevalence": 2},
        "volume": make.VOLUME,
    }
    right = [(232, 38), (255, 17), (215, 36), (150, 30)]
    values = {name: make.right(right[n % 4][0], 260) + make.right(right[n % 4][1], 40) for n, name in enumerate(names)}
    evidence = make.changed(
        make.planned(values, topics=["Routine"] * 260 + [critical] * 40, **rules),
        offer={name: make.costing(40_000 + 5_000 * (n % 4), facts={"memory": 24}) for n, name in enumerate(names[:-1])},
        ratings={name: {"Support": Standard.GOOD} for name in names},
    )
    candidates = [replace(own, key=f"c{place}") for place, own in enumerate(evidence.candidates)]
    fields = {
        "plan": PlanRecord(plan=Plan(workload=WORKLOAD, **rules)),
        "analysis": analyse(replace(evidence, candidates=candidates)),
        "passages": {},
    }
    return local_part(names, {"Routine": 6}, **fields | changes)


def crowded():
    names = [f"{letter} " + "A model with a very long name " * 2 + "W" * 18 for letter in "ABCDEFGHIJKL"]
    words = "A short line.\n\n" * 200
    passage = Passage(text=words[:VERDICT_LIMIT], citations=["result:c4", "result:c5", "lead:c4:c5"])
    decision = decided("c1", words[: CONDITIONS_LIMIT - 14] + " LASTCONDITION")
    return tender(names, ("Long slice " * 18).strip(), "G" * 80, passages={Section.VERDICT: passage}, decision=decision)


def words_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def text_of(local, section):
    return words_of(render_sections(pack_of(local), [section])[0].html)


def test_the_verdict_says_why_the_most_accurate_candidate_lost_and_how_stable_that_is():
    local = tender()
    text = text_of(local, Section.VERDICT)
    assert "Brightwell Pro failed the gate “Critical topic”: quality on “Sterilisation” is 43%" in text
    assert local.analysis.stability.sentence in text
    assert re.search(r"Brightwell Pro [^A-Z]+ Failed Northlight Assist [^A-Z]+ Met", text)


def test_the_rules_need_nothing_but_the_rules():
    text = words_of(render_to_string("pack/decision/rules.html", {"rules": tender().plan.plan}))
    for expected in (
        "Quality on “Sterilisation” must be at least 70%.",
        "The declared memory needed must be at most 48 GB.",
        "60% Measured quality: no points at 50%, full points at 100%.",
        "Yearly price: no points at EUR 100,000, full points at EUR 0.",
        "Good: 67 points By phone in office hours.",
        "5% Yes",
        "100,000 tasks a year.",
        "It is 2% of real traffic.",
    ):
        assert expected in text


def test_section_7_gives_every_gate_every_unknown_and_each_kind_of_version():
    local = tender()
    text = text_of(local, Section.STABILITY)
    assert all(gate.sentence in text for standing in local.analysis.standings for gate in standing.gates)
    assert "“Price” is unknown for Keyword search: the offer states no price." in text
    assert all(kind.label in text for kind in local.analysis.stability.kinds)


@pytest.mark.parametrize(
    ("award", "expected"), [("c1", "failed the gate"), ("c11", "has not shown"), ("c2", "tie for")]
)
def test_without_a_tie_break_an_award_to_a_candidate_that_is_behind_is_a_departure(award, expected):
    local = crowded()
    assert expected in departure(local.model_copy(update={"decision": decided(award)}))
    assert departure(local.model_copy(update={"decision": decided("c4")})) is None


def test_the_longest_verdict_fits_one_page_and_loses_no_reason():
    local = crowded()
    command = [program("pdftotext"), "-raw", "-f", "3", "-l", "3", "-", "-"]
    page = subprocess.run(command, input=render_pdf(pack_of(local), {}), capture_output=True, check=True).stdout
    assert b"LASTCONDITION" in page
    assert b"gives its limits" in b" ".join(page.split())
    printed = text_of(local, Section.VERDICT) + text_of(local, Section.STABILITY)
    assert all(reason in printed for reason in local.analysis.recommendation.reasons)
