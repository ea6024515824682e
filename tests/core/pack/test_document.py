from typing import get_args

import pytest
from pydantic import BaseModel

from evidencepack.core.claims import Claim, Metric
from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError
from evidencepack.core.narrative import CONDITIONS_LIMIT, Decision, Passage
from evidencepack.core.pack.citations import cited, claim_citations, local_citations
from evidencepack.core.pack.corroboration import Corroboration
from evidencepack.core.pack.document import Pack
from evidencepack.core.pack.local import Local, Undisclosed
from tests.support.packs import corroboration_part, empty_draft, example_pack, pack_of


def types_within(kind):
    fields = kind.model_fields.values() if isinstance(kind, type) and issubclass(kind, BaseModel) else []
    inner = [*get_args(kind), *(field.annotation for field in fields)]
    return [kind, *(found for each in inner for found in types_within(each))]


def test_no_type_within_the_local_part_can_hold_a_claim():
    assert Claim in types_within(Corroboration)
    assert Claim not in types_within(Local)
    assert Metric not in types_within(Local)


def test_the_local_part_refuses_the_passage_of_an_open_section():
    with pytest.raises(InputError, match="belong in the corroboration"):
        parse(Local, {"title": "A", "buyer": "B", "passages": {"corroboration": {"text": "94% on Illuminate"}}})


def test_a_pack_comes_back_whole_from_its_json():
    assert Pack.model_validate_json(example_pack().model_dump_json()) == example_pack()


def test_only_what_was_undisclosed_crosses_to_the_local_part():
    hidden = Undisclosed(candidate="c1", conditions=["Configuration", "Decoding", "Hardware"])
    assert example_pack().local.undisclosed == [hidden]


def test_nothing_crosses_for_a_reader_who_may_not_see_the_claims():
    assert pack_of(example_pack().local, corroboration=None).local.undisclosed == []


def test_claims_are_ordered_by_candidate_and_benchmark_whatever_their_scores():
    for values in ([10, 20, 30, 40, 50, 60], [60, 50, 40, 30, 20, 10]):
        claims = corroboration_part(example_pack().local, values).claims
        assert [record.id for record in claims] == ["k2", "k3", "k4", "k5", "k0", "k1"]


def test_strength_follows_from_the_agreed_fit_and_what_is_disclosed():
    grades = {record.id: record.strength.grade for record in example_pack().corroboration.claims}
    assert (grades["k0"], grades["k2"], grades["k1"]) == ("strong", "weak", "assertion")


def test_local_citations_are_sentences_with_their_intervals():
    citations = local_citations(example_pack().local)
    assert len(citations) == 4 + 6 + 4 * 6
    assert citations["result:c0"] == "Northlight Assist was right on 271 of 300 items: 90%, plausibly 86% to 93%."
    assert citations["lead:c0:c1"].startswith("Northlight Assist is 9.7 points ahead of Brightwell Pro, plausibly")
    assert "right on 6 of 20 items: 30%, plausibly 12% to 54%" in citations["slice:c1:topic:Sterilisation"]


def test_a_cited_claim_carries_its_conditions_fit_and_strength():
    citations = claim_citations(example_pack().corroboration)
    for part in ("94.3%", "Illuminate 2.1", "decoding: Not disclosed", "Fit weight 0.8", "Strength: weak"):
        assert part in citations["claim:k2"]
    assert "with 0 for task framing" in citations["claim:k3"]


def test_an_early_draft_has_nothing_to_cite():
    assert local_citations(empty_draft().local) == claim_citations(None) == {}


def test_a_citation_that_no_longer_exists_is_left_out():
    assert cited(Passage(citations=["gone", "kept", "kept"]), {"kept": "A sentence."}) == ["A sentence."]


def test_conditions_past_their_limit_are_refused():
    assert parse(Decision, {"award": None, "conditions": "x" * CONDITIONS_LIMIT}).award is None
    with pytest.raises(InputError, match="1,000"):
        parse(Decision, {"conditions": "x" * (CONDITIONS_LIMIT + 1)})
