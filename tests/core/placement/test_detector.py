"""The prose rule. The sentences beside this file are fictional and model-labelled."""

import csv
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.placement import KnownScore, find_scores, move_out, withhold
from tests.support.claim_documents import claim
from tests.support.environment import CASES, cases, json_lines

CLAIMS = [
    KnownScore(row["benchmark"], float(row["value"].rstrip("%")), row["metric"])
    for row in csv.DictReader((CASES / "placement-claims.csv").read_text(encoding="utf-8").splitlines())
]
NAMES = ["Northlight 3", "Harbor 70B", "Northlight", "Harbor"]
SENTENCES = cases("placement") + json_lines(Path(__file__).with_name("model-labelled.jsonl"))
LEAKS = [case["text"] for case in SENTENCES if case["refused"]]
HARMLESS = [case["text"] for case in SENTENCES if not case["refused"]]


def found(text, claims=CLAIMS, **options):
    return [finding.text for finding in find_scores(text, claims, **options)]


@pytest.mark.parametrize("names", [[], NAMES])
def test_every_score_and_rank_is_found(names):
    assert [text for text in LEAKS if not found(text, names=names)] == []


@pytest.mark.parametrize("names", [[], NAMES])
def test_no_harmless_sentence_is_refused(names):
    assert [text for text in HARMLESS if found(text, names=names)] == []


def test_what_is_left_after_withholding_passes():
    remains = [withhold(text, find_scores(text, CLAIMS)) for text in LEAKS]
    assert [text for text in remains if found(text)] == []


def test_what_is_left_after_moving_out_passes():
    remains = [move_out(text, find_scores(text, CLAIMS))[0] for text in LEAKS]
    assert [text for text in remains if found(text)] == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("It got 87% on our questions and 91% on Illuminate.", ["91%"]),
        ("Northlight 3 beats Harbor 70B on Illuminate by 3.7 points.", ["beats", "3.7 points"]),
        ("The ﬁnal **Illu\u200bminate** score is **９２．４** &amp; rising.", ["９２．４"]),
        ("It gets ninety-two\u00a0per cent on Illuminate.", ["ninety-two\u00a0per cent"]),
        ("Harbor 70B is ranked second on MMLU and first on our questions.", ["ranked second"]),
    ],
)
def test_only_the_offending_words_are_marked_as_they_were_typed(text, words):
    assert found(text) == words


@pytest.mark.parametrize("text", ["Harbor 70B reached 88.7%.", "It scored 0.887.", "It scored about 89%."])
def test_a_figure_that_matches_a_local_result_passes(text):
    assert found(text)
    assert not found(text, local_figures=[266 / 300])


def test_a_local_difference_passes_whatever_its_sign():
    assert not found("Northlight 3 is 3.7 points ahead.", local_figures=[-11 / 300])


@pytest.mark.parametrize("text", ["It reached 88.7% on Illuminate.", "We read Illuminate. It reached 88.7% there."])
def test_a_local_result_is_no_excuse_beside_a_benchmark(text):
    assert found(text, local_figures=[266 / 300]) == ["88.7%"]


def test_a_claimed_score_cannot_be_passed_off_as_a_local_result():
    assert found("It scored 92.4% on our questions.", local_figures=[0.87, 0.82]) == ["92.4%"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The tool in use is right 92.4% of the time.", []),
        ("We want a model that leads the public leaderboards.", []),
        ("Candidates must score 80% on MMLU.", ["80%"]),
        ("We prefer the model that tops Illuminate.", ["tops"]),
    ],
)
def test_locked_text_is_checked_only_for_named_benchmarks(text, words):
    assert found(text, named_only=True) == words


def test_without_claims_only_well_known_benchmarks_count():
    assert found("It reached 92.4% on Illuminate. It got 85% on MMLU.", []) == ["85%"]


def test_a_match_by_value_does_not_say_which_benchmark_it_is():
    assert [each.reason for each in find_scores("It has 92.4%.", CLAIMS)] == [
        "“92.4%” matches a claimed benchmark score."
    ]


@pytest.mark.parametrize(
    ("text", "name"), [("Atlas 90 was run on MMLU.", "Atlas 90"), ("GAIA Pro is best.", "GAIA Pro")]
)
def test_a_candidates_name_is_neither_a_figure_nor_a_benchmark(text, name):
    assert found(text)
    assert not found(text, names=[name])


def test_a_name_cannot_smuggle_a_score():
    assert found("We choose Northlight (MMLU 86.1).", names=["Northlight (MMLU 86.1)"]) == ["86.1"]


@pytest.mark.parametrize(
    ("text", "refused"),
    [
        ("It got 70% on meridian-reasoning.", True),
        ("It got 70% on Meridian.", True),
        ("It got 70% on MRS.", True),
        ("Meridian 2 got 70% right.", False),
        ("Its reasoning was sound in 70% of answers.", False),
    ],
)
def test_a_long_claimed_name_is_known_by_its_parts(text, refused):
    assert bool(found(text, [KnownScore("Meridian Reasoning Suite v2 (MRS)", 55.5)])) is refused


def test_a_benchmark_named_after_an_everyday_word_traps_nobody():
    claims = [KnownScore("Safety", 55.5)]
    assert not found("Safety is weighted highest. It met 97% of safety checks.", claims)
    assert found("It got 97% on Safety.", claims) == ["97%"]


def test_a_time_is_a_score_only_where_a_time_was_claimed():
    assert found("It answers in 92.4 ms.", [KnownScore("MLPerf Inference", 92.4, "latency (ms)")]) == ["92.4 ms"]


def test_a_known_score_is_taken_from_a_claim():
    assert KnownScore.of(claim()) == KnownScore("Illuminate", 92.4, "Accuracy")


@given(
    tenths=st.integers(101, 999),
    as_fraction=st.booleans(),
    spelling=st.sampled_from(["{percent}%", "{percent} per cent", "{percent}", "{fraction}"]),
    point=st.sampled_from(".,"),
)
def test_any_claimed_score_is_found_on_either_scale(tenths, as_fraction, spelling, point):
    figure = spelling.format(percent=f"{tenths / 10:.1f}", fraction=f"{tenths / 1000:.3f}").replace(".", point)
    claims = [KnownScore("Illuminate", tenths / (1000 if as_fraction else 10))]
    assert found(f"We were struck by the {figure} that it reached.", claims) == [figure]


WITHOUT_MARKUP = [text for text in LEAKS + HARMLESS if not set(text) & set("<&[\n")]


@given(st.sampled_from(WITHOUT_MARKUP), st.sampled_from("\u200b\u200d\u00ad\u2060\ufeff"), st.data())
def test_an_invisible_character_changes_nothing(text, invisible, data):
    place = data.draw(st.integers(0, len(text)))
    assert bool(found(text[:place] + invisible + text[place:])) == bool(found(text))


PIECES = st.sampled_from(sorted({word for text in LEAKS for word in text.split()} | set(" \n.,:()%*-|")))


@given(st.lists(PIECES | st.text(max_size=3), max_size=40), st.sampled_from([" ", ""]))
def test_findings_in_any_text_are_ordered_and_point_at_their_words(pieces, gap):
    text = gap.join(pieces)
    findings = find_scores(text, CLAIMS, names=NAMES, local_figures=[0.87])
    assert all(text[each.start : each.end] == each.text != "" for each in findings)
    edges = [edge for each in findings for edge in (each.start, each.end)]
    assert edges == sorted(edges)
    assert sorted("".join("".join(move_out(text, findings)).split())) == sorted("".join(text.split()))
