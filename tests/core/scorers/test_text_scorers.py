import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu import corpus_chrf as reference_corpus_chrf
from sacrebleu import sentence_chrf

from evidencepack.core.items import Answer, Item, Outcome
from evidencepack.core.scorers import corpus_chrf
from tests.core.scorers.marking import scored


@pytest.mark.parametrize(
    ("target", "output"),
    [
        ("Tallinn", "TALLINN"),
        ("Tallinn", "“Tallinn.”"),
        ("Tallinn", "`Tallinn`"),
        ("Tallinn", "_Tallinn_"),
        ("Tallinn", "**Answer:** Tallinn"),
        ("Tallinn", "Riga is in Latvia. So the answer is Tallinn."),
        ("Tallinn", "The answer is Tallinn, because Riga is in Latvia."),
        ("Tallinn", "Answer: Tallinn. It lies on the coast."),
        ("Tallinn", "Answer: Riga\nFinal answer: Tallinn"),
        ("Tallinn", "Tallinn\n\nExplanation: it is the seat of government."),
        ("Tallinn", r"It is $\boxed{\text{Tallinn}}$, on the coast."),
        ("Tallinn", '{"city": "Tallinn", "confidence": 0.9}'),
        ("Tallinn", 'Sure!\n```json\n{"answer": "Tallinn"}\n```'),
        ("Tallinn", "```text\nTallinn\n```"),
        ("St. Petersburg", "The answer is St. Petersburg."),
        ("New York", "New\u00a0 York"),
        ("O'Neill", "O’Neill"),
        ("(B)", "B"),
        ("2.10", '{"answer": 2.10}'),
        ("[1, 2]", "[1, 2]"),
        ("] ) }", "So the answer is ] ) }."),
        ("The answer is blowing in the wind", "The answer is blowing in the wind."),
        ("Six times three.\n#### 18", "18"),
        ("?", "?"),
    ],
)
def test_exact_sees_through_formatting(target, output):
    assert scored("exact", target, output).value == 1


@pytest.mark.parametrize(
    ("target", "output"),
    [
        ("Tallinn", "Tallinn or Riga"),
        ("Tallinn", "Tallinn\nRiga"),
        ("Tallinn", "Answer: Tallinn. Or maybe Riga."),
        ("Tallinn", "Answer: Tallinn\nFinal answer: Riga"),
        ("Tallinn", "The answer is Tallinn. Wait, no, it is Riga."),
        ("Tallinn", "The answer is not Tallinn."),
        ("Tallinn", "I am not sure that the answer is Tallinn."),
        ("Tallinn", '{"answer": "Riga", "reasoning": "Answer: Tallinn"}'),
        ("Tallinn", '{"answer": ["Riga", "Tallinn"]}'),
        ("Bogotá", "Bogota"),
        ("C++", "C"),
        ("5", "(5)"),
        ("5", "5!"),
        ("5", ".5"),
        ("23", "2**3"),
        ("00412", "412"),
        ("init", "__init__()"),
        ("?", "."),
    ],
)
def test_exact_keeps_what_carries_meaning(target, output):
    assert scored("exact", target, output).value == 0


@given(st.text(min_size=1).filter(lambda text: text.strip() and "<" not in text), st.sampled_from(["exact", "f1"]))
def test_any_text_matches_itself(text, scorer):
    assert scored(scorer, text, text).value == 1


@pytest.mark.parametrize(
    ("target", "output", "f1"),
    [
        ("the harbour office", "Harbour office", 1),
        ("harbour office", "Answer: harbour office\n\nIt is by the quay.", 1),
        ("harbour office", '{"answer": "harbour"}', 2 / 3),
        ("hepatitis A", "hepatitis", 2 / 3),
        ("red, green", "green red", 1),
        ("x-ray tube", "X ray tube", 1),
        ("4.5 mg", "45 mg", 0.5),
        ("-8 degrees", "8 degrees", 0.5),
        ("copper copper", "copper", 2 / 3),
        ("東京都", "東京", 0.8),
        ("किताब", "कुतुब", 0),
    ],
)
def test_f1_counts_shared_words(target, output, f1):
    assert scored("f1", target, output).value == pytest.approx(f1)


def test_the_best_of_several_targets_counts():
    score = scored("f1", ("south gate", "north loading dock"), "loading dock")
    assert (score.value, score.outcome) == (0.8, Outcome.PARTLY_RIGHT)
    assert scored("exact", ("Reval", "Tallinn"), "tallinn").extracted == "Tallinn"


@pytest.mark.parametrize("wrapper", ["%s", "<think>Hund is dog.</think>%s", '{"translation": "%s"}', "```\n%s\n```"])
def test_chrf_is_that_of_sacrebleu_on_the_translation_alone(wrapper):
    translation, references = "The answer is that dogs bark.", ("The answer is: the dog barks.", "Dogs bark.")
    score = scored("chrf", references, wrapper % translation)
    assert score.value == pytest.approx(sentence_chrf(translation, references).score / 100)


def test_corpus_chrf_counts_missing_and_failed_answers_as_empty():
    references = ["The dog barks.", "The cat sleeps.", "Birds sing.", "Fish swim."]
    items = [Item(str(number), "", (reference,)) for number, reference in enumerate(references)]
    answers = [
        Answer("0", "<think>Hund</think>A dog barks."),
        Answer("1", "The cat sleeps.", error="HTTP 500"),
        Answer("2", "Birds sing.", cut_off=True),
        Answer("3", "Fish swim.", variant="terse"),
    ]
    expected = reference_corpus_chrf(["A dog barks.", "", "", ""], [references]).score / 100
    assert corpus_chrf([*items, Item("4", "", ())], answers) == pytest.approx(expected)
    assert corpus_chrf(items, [*answers, Answer("0", "A dog barks.", repeat=1)]) == pytest.approx(expected)
    assert corpus_chrf(items, []) == 0
