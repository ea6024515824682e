import pytest

from evidencepack.core import catalogue
from evidencepack.core.placement import find_scores


@pytest.mark.parametrize(
    ("written", "name"),
    [("gsm-8k", "GSM8K"), ("Hella Swag", "HellaSwag"), ("arc_challenge", "ARC-Challenge"), ("tau bench", "τ-bench")],
)
def test_a_benchmark_is_found_however_it_is_spelt(written, name):
    assert catalogue.look_up(written).name == name


@pytest.mark.parametrize("name", ["Illuminate", "", "ARC", "SWE-bench Lite"])
def test_an_unknown_or_ambiguous_name_finds_nothing(name):
    assert catalogue.look_up(name) is None


def test_every_spelling_leads_to_its_own_entry():
    assert len(catalogue.entries()) >= 60
    for entry in catalogue.entries():
        assert {catalogue.look_up(spelling) for spelling in (entry.name, *entry.spellings)} == {entry}


def test_the_prose_rule_knows_every_name_without_being_told():
    for entry in catalogue.entries():
        for name in (entry.name, *entry.spellings, *entry.short_names):
            reasons = [finding.reason for finding in find_scores(f"It scored 61.5% on {name}.", named_only=True)]
            assert reasons == [f"“61.5%” gives a score on {entry.name}."], name


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("openai/gsm8k", "GSM8K"),
        ("inspect_evals/mmlu", "MMLU"),
        ("inspect_evals/mmlu_0_shot", "MMLU"),
        ("TIGER-Lab/MMLU-Pro", "MMLU-Pro"),
        ("SWE-bench/SWE-bench", "SWE-bench"),
    ],
)
def test_a_harness_s_owner_and_shots_do_not_hide_a_benchmark(written, name):
    assert catalogue.look_up(written).name == name


@pytest.mark.parametrize("name", ["MMLU/GSM8K", "MMLU/math", "mmlu/anatomy", "Reasoning / Math", "acme/illuminate"])
def test_a_pair_or_a_part_is_not_taken_for_one_benchmark(name):
    assert catalogue.look_up(name) is None
