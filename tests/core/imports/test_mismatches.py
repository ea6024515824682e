import pytest

from evidencepack.core.candidates import Candidate
from evidencepack.core.imports.reading import mismatches
from evidencepack.core.imports.results import ImportedResult


def compared(tested, offered, tested_as="", offered_as=""):
    result = ImportedResult(model=tested, quantisation=tested_as)
    return mismatches(result, Candidate(name="Offer", model=offered, quantisation=offered_as))


@pytest.mark.parametrize(
    ("tested", "offered"),
    [
        ("meta-llama/Meta-Llama-3.1-8B-Instruct", "Llama 3.1 8B Instruct"),
        ("anthropic/claude-3-5-sonnet-20241022", "Claude Sonnet 3.5"),
        ("openai:chat:gpt-4o-2024-11-20", "GPT-4o (20241120)"),
        ("/workspace/models/heron-7b/", "Heron 7B"),
        ("ollama/llama3.1:8b", "Llama 3.1 8B"),
        ("", "Heron 7B"),
    ],
)
def test_another_spelling_is_the_same_model(tested, offered):
    assert compared(tested, offered) == []


@pytest.mark.parametrize(
    ("tested", "offered"),
    [
        ("meta-llama/Llama-3.1-70B-Instruct", "Llama 3.1 8B Instruct"),
        ("meta-llama/Llama-3.1-8B", "Llama 3.1 8B Instruct"),
        ("openai/gpt-4o", "gpt-4o-mini"),
        ("gpt-4o-2024-05-13", "gpt-4o-2024-11-20"),
        ("heron-1.3", "heron-3.1"),
        ("Qwen/Qwen3-8B", "meta-llama/Llama-3-8B"),
    ],
)
def test_another_model_is_flagged(tested, offered):
    assert compared(tested, offered) == [f"The file is about “{tested}”, but the model on offer is “{offered}”."]


@pytest.mark.parametrize(
    ("tested", "offered"),
    [("bfloat16", "BF16"), ("4-bit; float16", "Q4_K_M"), ("awq; float16", "int4"), ("float16", "none"), ("", "4-bit")],
)
def test_the_same_or_an_unknown_quantisation_passes(tested, offered):
    assert compared("heron", "heron", tested, offered) == []


def test_another_quantisation_is_flagged_even_when_only_a_name_gives_it():
    assert compared("heron", "heron", "bfloat16", "4 bit") == [
        "The quantisation tested is bf16, but the one on offer is 4-bit."
    ]
    assert compared("fictional/heron-7b-AWQ", "Heron 7B", "float16", "fp16") == [
        "The quantisation tested is AWQ, but the one on offer is fp16."
    ]
