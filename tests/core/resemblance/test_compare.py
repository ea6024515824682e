import subprocess
import sys

import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.resemblance import Resemblance, compare_items, read_sample

QUESTIONS = [
    "How often must the torque wrench on line four be calibrated by the metrology team?",
    "Who signs the release record when a sterile batch fails its first bioburden test?",
    "Which suppliers need an audit on site before their parts may enter production?",
    "When does a customer complaint become reportable to the national authority?",
]
TEMPLATE = "You are a careful assistant. Read the question below, think it over, and reply in one short line. " * 3


def items(texts, answer="A", **more):
    return [Item(f"q{number}", text, (answer,) if answer else (), **more) for number, text in enumerate(texts, 1)]


def test_each_finding_is_a_sentence_with_its_figures():
    sample = read_sample(b"question,answer,subject\nWhat is 2 and 2?,4,Sums\nWhat is half of 6?,3,Sums\n", "s.csv")
    held_out = [
        Item("a", "What is the torque limit?", ("12 Nm",), slices={"topic": "sums"}),
        Item("b", "Is the torque logged?", ("Yes",), slices={"topic": "sums"}),
        Item("c", "Who logs the torque on line four?", (), slices={"topic": "Roles"}),
        Item("d", "Is it late?", ("no",), slices={"topic": "sums"}),
    ]
    found = compare_items(sample, held_out)
    assert found.sentences == {
        "Input lengths": "A typical input has 5 words in the benchmark’s sample, and 5 words (most have 3 to 7) in the "
        "test set.",
        "Vocabulary": "The sample uses 15% of the test set’s different words. It never uses “the”, “torque”, “four”, "
        "“late”, “limit”, “line”, “logged” or “logs”. For scale, one part of the test set uses 30% of another’s.",
        "Answer types": "In the sample: a number (100%). In the test set: yes or no (50%), a short phrase (25%) and no "
        "answer (25%).",
        "Category mix": "In the sample, by subject: Sums (100%). In the test set, by topic: sums (75%) and Roles "
        "(25%). 75% of the test set is in a category that the sample names.",
        "Near duplicates": "No held-out item nearly duplicates any of the sample’s 2 items. The rest of the benchmark "
        "was not checked.",
    }
    assert [pair.held_out.id for pair in found.examples] == ["d", "a", "c"]
    assert Resemblance.model_validate(found.as_json()) == found


def test_a_reworded_copy_is_found_and_an_exact_one_comes_first():
    held_out = items([QUESTIONS[0].replace("often", "regularly"), "Where is the mop kept?", QUESTIONS[2].upper()])
    found = compare_items(items(QUESTIONS), held_out)
    assert found.near_duplicate_ids == ["q1", "q3"]
    assert [(pair.benchmark.id, pair.likeness == 1) for pair in found.closest_pairs] == [("q3", True), ("q1", False)]
    assert found.sentences["Near duplicates"].startswith("2 of 3 held-out items nearly duplicate one of")


@pytest.mark.parametrize("theirs", ["", TEMPLATE])
def test_a_template_neither_makes_a_duplicate_nor_hides_one(theirs):
    sample = items([theirs + question for question in QUESTIONS[:3]])
    held_out = items([TEMPLATE + question for question in QUESTIONS[2:]])
    assert compare_items(sample, held_out).near_duplicate_ids == ["q1"]


def test_chinese_needs_no_spaces():
    sample = items(["医疗器械生产企业应当多久校准一次扭矩扳手？", "长江流经哪些省份？"])
    held_out = items(["谁负责签署放行记录？", "医疗器械生产企业应该多久校准一次扭矩扳手"])
    assert compare_items(sample, held_out).near_duplicate_ids == ["q2"]


def test_one_instruction_over_different_passages_is_no_duplicate():
    sample, held_out = ([Item(text[:5], "Summarise.", (), context=text) for text in QUESTIONS[at::2]] for at in (0, 1))
    assert compare_items(sample, held_out).near_duplicates == 0


@pytest.mark.parametrize("content", [b"question\nWhy?\nHow?\n", b"question,answer\nWhy?,\nHow?,\n"])
def test_a_sample_needs_no_answers(content):
    sample = read_sample(content, "sample.csv")
    assert [(item.input, item.targets) for item in sample] == [("Why?", ()), ("How?", ())]
    assert compare_items(sample, items(QUESTIONS)).sentences["Answer types"].startswith("The sample gives no answers.")


def test_an_empty_set_is_refused():
    with pytest.raises(InputError, match="at least one"):
        compare_items([], items(QUESTIONS))


def test_showing_a_comparison_loads_no_numpy():
    check = "import sys, evidencepack.core.resemblance.results; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"
