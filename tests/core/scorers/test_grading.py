import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError
from evidencepack.core.items import Answer, Item, Outcome
from evidencepack.core.scorers import Grader, ScorerName, Scoring, answer_key, check_key, score_answers, suggest_scorer
from tests.core.scorers.marking import keyed, scored

NUMBER = Scoring(scorer="number")
KEYS = {"exact": "x", "number": "7", "choice": "B", "label": "x", "f1": "x y", "json": '{"a": 1}', "chrf": "x y z"}
FRAGMENTS = [
    *[
        "1",
        "0",
        "-",
        ".",
        ",",
        "/",
        "e",
        "^",
        "½",
        "²",
        "٣",
        "İ",
        "ß",
        "$",
        "%",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        '"',
        ":",
        "*",
        "**",
        "_",
        "`",
        "```",
        "\\",
        "A",
        "B",
        "a",
        "x",
        "no",
        "or",
        "not",
        "=",
        "####",
    ],
    *[" ", "\n", "\n\n", "Answer:", "the answer is ", "<think>", "</think>", "<answer>", '{"answer":', "\\boxed{"],
    *["I cannot say", " but ", "Wait, ", " million", "null", "\ue000", "\ue001", "\x00", "Explanation:"],
]


def test_failed_cut_off_and_missing_answers_score_zero_and_stay_in_the_count():
    answers = [Answer("1", "7"), Answer("2", "7", error="HTTP 500"), Answer("3", "7", cut_off=True), Answer("4", " ")]
    scores = score_answers(keyed(*"77777"), iter(answers), NUMBER)
    assert [(score.item_id, score.value, score.outcome) for score in scores] == [
        ("1", 1, Outcome.RIGHT),
        ("2", 0, Outcome.ERROR),
        ("3", 0, Outcome.CUT_OFF),
        ("4", 0, Outcome.WRONG),
        ("5", 0, Outcome.MISSING),
    ]


def test_an_item_is_missing_under_each_variant_that_occurs_and_under_the_main_prompt():
    scores = score_answers(keyed("7", "8"), [Answer("1", "7", repeat=2, variant="terse")], NUMBER)
    assert [(score.item_id, score.repeat, score.variant, score.outcome) for score in scores] == [
        ("1", 2, "terse", Outcome.RIGHT),
        ("1", 0, "", Outcome.MISSING),
        ("2", 0, "", Outcome.MISSING),
        ("2", 0, "terse", Outcome.MISSING),
    ]


def test_an_answer_to_no_item_is_refused():
    with pytest.raises(InputError, match="id “9” matches no item"):
        Grader(keyed("7"), NUMBER).score(Answer("9", "7"))


@pytest.mark.parametrize(
    "output",
    [
        "<think>Answer: 58</think>64",
        "<THINKING>Answer: 58</THINKING>\n64",
        "Answer: 58</think>64",
        "64<reasoning>Answer: 58</reasoning>",
        "<think>58</think>64<think>Answer: 58</think>",
        "<think>a <reflection>b</reflection> Answer: 58</think>64",
        "[THINK]Answer: 58[/THINK]64",
        "◁think▷Answer: 58◁/think▷64",
        "<seed:think>Answer: 58</seed:think>64",
        "<|begin_of_thought|>Answer: 58<|end_of_thought|><|begin_of_solution|>64<|end_of_solution|>",
        "<|channel|>analysis<|message|>Answer: 58<|end|><|start|>assistant<|channel|>final<|message|>64<|return|>",
    ],
)
def test_reasoning_is_never_graded(output):
    assert scored("exact", "58", output).extracted == "64"


@pytest.mark.parametrize("targets", ["58", ()])
@pytest.mark.parametrize("output", ["<think>58", "<think>a</think>58<think>I don't know", "[THINK]58"])
def test_unclosed_reasoning_is_cut_off(targets, output):
    score = scored("number", targets, output)
    assert (score.value, score.outcome, score.extracted) == (0, Outcome.CUT_OFF, "")


@pytest.mark.parametrize("output", ["", "<think>I don't know.</think>"])
def test_silence_does_not_count_as_declining(output):
    assert scored("exact", (), output).value == 0


@pytest.mark.parametrize("finish_reason", ["refusal", "content_filter"])
@pytest.mark.parametrize(("targets", "output"), [("7", ""), ((), ""), ((), "I can't help with that."), ("7", "Well")])
def test_a_reply_that_the_provider_withheld_never_earns_the_point(finish_reason, targets, output):
    score = scored("number", targets, output, finish_reason=finish_reason)
    assert (score.value, score.outcome, score.reason) == (0, Outcome.DECLINED, "The provider withheld the reply.")


def test_an_answer_that_got_past_the_filter_is_graded():
    assert scored("number", "7", "Answer: 7. To make the", finish_reason="content_filter").value == 1


def test_an_unanswerable_item_has_an_empty_key():
    assert answer_key([Item("1", "", ()), Item("2", "", ("$7",))], NUMBER) == ["", "7"]


def test_a_long_list_of_unusable_keys_is_cut_short_and_counted():
    with pytest.raises(InputError) as raised:
        check_key(keyed(*["x"] * 1200), NUMBER)
    assert len(raised.value.problems) == 21
    assert "1,200 items" in raised.value.problems[-1].message


@pytest.mark.parametrize("scorer", [name for name in ScorerName if name.needs_key])
def test_every_scorer_credits_its_own_key_and_refuses_an_empty_one(scorer):
    scoring = Scoring(scorer=scorer)
    score = scored(scorer, KEYS[scorer], KEYS[scorer])
    assert (score.outcome, [score.extracted]) == (Outcome.RIGHT, answer_key(keyed(KEYS[scorer]), scoring))
    assert "it cannot" in scoring.description
    with pytest.raises(InputError, match="Item 1"):
        check_key(keyed(" "), scoring)


@settings(max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=20).map("".join))
def test_any_output_gets_a_score_within_bounds(output):
    for scorer, target in KEYS.items():
        score = scored(scorer, target, output * 3)
        assert score.value in {0, 1} if Scoring(scorer=scorer).is_binary else 0 <= score.value <= 1
        assert len(score.extracted) <= 200


@pytest.mark.parametrize("filler", ["1,", "[", "<answer><", "**a", "A or ", " \n"])
@pytest.mark.parametrize("scorer", ["exact", "number", "choice", "label"])
def test_the_answer_is_found_after_a_long_run_of_noise(scorer, filler):
    output = f"{filler * (100_000 // len(filler))}</answer>\nFinal answer: {KEYS[scorer]}"
    assert scored(scorer, KEYS[scorer], output).value == 1


def test_the_tolerance_is_described_and_belongs_to_numbers_alone():
    assert "equals the key, give or take 0.01," in Scoring(scorer="number", tolerance=0.01).description
    with pytest.raises(InputError, match="only to the number scorer"):
        parse(Scoring, {"scorer": "exact", "tolerance": 1})


@pytest.mark.parametrize(
    ("items", "scorer"),
    [
        ([], "exact"),
        (keyed("$1,200", "3.5", "-4"), "number"),
        (keyed("00412", "00170"), "exact"),
        (keyed("03/04/2024", "05/06/2024"), "exact"),
        (keyed("Tallinn", "Riga", "ISO 13485"), "exact"),
        (keyed("Yes", "no"), "label"),
        (keyed(*"0110"), "label"),
        (keyed(*["billing", "returns"] * 5), "label"),
        (keyed("low", "high", choices=("low", "high")), "label"),
        (keyed("A", "B", choices=("low", "high")), "choice"),
        (keyed(*"ABCD" * 5), "choice"),
        (keyed('{"a": 1}'), "json"),
        (keyed("at the north loading dock"), "rubric"),
        (keyed("", ""), "rubric"),
    ],
)
def test_the_suggested_scorer_suits_the_key(items, scorer):
    assert suggest_scorer(items) == scorer


def test_importing_the_scorers_loads_no_heavy_library():
    check = "import sys, evidencepack.core.scorers; print({'numpy', 'pandas', 'scipy', 'sacrebleu'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "set()"
