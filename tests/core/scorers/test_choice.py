import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.scorers import Scoring, answer_key, check_key
from tests.core.scorers.marking import keyed, scored

CHOICE = Scoring(scorer="choice")
TREES = ("Oak", "Birch", "Maple", "Cedar")
QUESTION = "Which tree is it?\nOptions:\n(A) Oak\n(B) Birch\n(C) Maple\n(D) Cedar"

CHOOSING_B = [
    "(b)",
    "[B]",
    "[[B]]",
    "b) birch",
    "**B. Birch**",
    "Birch (B)",
    "birch.",
    "Option B",
    "Ｂ",
    "答案：B",
    "Die Antwort ist B.",
    "the answer is b",
    "The answer is b, I think.",
    "The correct answer is:\n\n**B) Birch**\n\nA) Oak has lobed leaves.\nC) Maple has red ones.",
    "The correct option is (B), since cedar has needles and oak has acorns.",
    "Answer: B\nA is wrong because oaks have acorns.",
    "Answer: B. A tree with white bark is rarely an oak.",
    "B. Oak and maple have darker bark.",
    "B\n\nExplanation: A has acorns, C has winged seeds and D has needles.",
    "B is correct. A has acorns and D has needles.",
    "I think it's B.",
    "I would go with B over C.",
    "It is a birch.",
    "it is b",
    "The tree described is B. Oak has acorns, and cedar has needles.",
    "It's not A, it's B.",
    "Not A or C. B.",
    "A and C are wrong, and D can be ruled out. That leaves B.",
    "A) Oak - incorrect\nB) Birch - correct\nC) Maple - incorrect\nD) Cedar - incorrect",
    "A. Oak has acorns.\nB. Birch has white bark.\nC. Maple has winged seeds.\n\nTherefore it must be B.",
    "Oak and cedar have dark bark, while this tree is a **birch**.",
    "A is tempting, but B fits better.",
    "It is birch because maple has darker bark.",
    "The answer is A. Wait, no, it's B.",
    "The answer is B. Actually, many people confuse it with C.",
    "You might think the answer is A, but it is B.",
    "The answer is B. If it had needles, the answer would be D.",
    "It holds vitamin C, so B.",
    "At 30 °C only B survives.",
    r"Thus $\boxed{\textbf{(B)}\ \text{Birch}}$",
    '{"answer": "B", "explanation": "A is wrong"}',
    '```json\n{"choice": "Birch"}\n```',
    "```\nB\n```",
    "<answer>B</answer>",
    "ANSWER: B<|im_end|>",
]
CHOOSING_NOTHING = [
    "Answer: Cannot be determined",
    "A or B",
    "A/B",
    "A, B",
    "Both A and B",
    "(A) or (B)",
    "The answer is A and B.",
    "The answer is B, or possibly C.",
    "The answer is B. Or maybe C.",
    "Answer: A, B, C, D",
    "It could be B or C.",
    "Oak or birch",
    "B) Cedar",
    "Answer: B) Cedar",
    "Not B",
    "It is definitely not option B.",
    "I don't think it's B.",
    "I don't think the answer is B.",
    "B is incorrect.",
    "Neither A nor B.",
    "None of the above",
    "Answer: B\nFinal answer: none of them",
    "Answer: A tree of some kind",
    "N/A",
    "Please answer with A, B, C, or D.",
    "Birchwood",
    '{"answer": ["A", "B"]}',
]


@pytest.mark.parametrize("output", CHOOSING_B)
@pytest.mark.parametrize("options", [{"choices": TREES}, {"question": QUESTION}], ids=["listed", "in the question"])
def test_the_chosen_option_is_found(output, options):
    score = scored("choice", "B", output, **options)
    assert (score.extracted, score.value) == ("B", 1)


@pytest.mark.parametrize("output", CHOOSING_NOTHING)
def test_a_reply_that_chooses_no_single_option_earns_nothing(output):
    score = scored("choice", ("A", "B", "C", "D"), output, choices=TREES)
    assert (score.extracted, score.value) == ("", 0)


@pytest.mark.parametrize(
    "output", ["The answer is A given the acorns.", "Answer: A because of the acorns", "A is right"]
)
def test_the_letter_a_is_not_always_an_article(output):
    assert scored("choice", "A", output, choices=TREES).value == 1


@pytest.mark.parametrize("output", ["I think it is C.", "C, I believe.", "As I said, C", "I'd say C"])
def test_the_pronoun_is_not_the_ninth_option(output):
    assert scored("choice", "C", output, choices=[f"Tree {number}" for number in range(10)]).value == 1


@pytest.mark.parametrize(
    ("choices", "output", "letter"),
    [
        (("A fall", "A burn", "A cut"), "A burn", "B"),
        (("A fall", "A burn", "A cut"), "The answer is a burn.", "B"),
        (("Vitamin B", "Vitamin A", "Iron"), "It is vitamin A.", "B"),
        (("Oak", "Elm", "Both A and B"), "C) Both A and B", "C"),
        (("Yes", "No", "Cannot be determined"), "It cannot be determined.", "C"),
        (("Yes", "No", "Not enough information"), "C. There is not enough information.", "C"),
        (("4", "2", "-2", "2.5"), "The answer is 2.", "B"),
        (("4", "2", "-2", "2.5"), "-2", "C"),
        (("4", "2", "-2", "2.5"), "2 + 2 = 4. Answer: A", "A"),
        (("York", "New York"), "It is New York.", "B"),
        (("M", "O", "Z"), "Z", "C"),
        (("Co", "CO"), "CO", "B"),
        ((), "So the answer is (K).", "K"),
    ],
)
def test_an_options_own_words_do_not_mislead(choices, output, letter):
    score = scored("choice", letter, output, choices=choices)
    assert (score.extracted, score.value) == (letter, 1)


def test_a_letter_beyond_the_options_is_named_as_such():
    assert scored("choice", "A", "G", choices="uvwxyz").reason == "There is no option G."


@pytest.mark.parametrize(
    ("targets", "choices", "letters"),
    [
        (["B", "(b)", "B.", "Option B", "birch", "B) Birch"], TREES, "BBBBBB"),
        (["0", "2", "3"], TREES, "ACD"),
        (["1", "2", "4.0"], TREES, "ABD"),
        (["0", "2", "3"], ("3", "2", "1", "0"), "DBA"),
        (["4", "2"], ("2", "4", "6", "8"), "BA"),
        (["0", "2", "3"], ("2", "40", "60", "80"), "ACD"),
        (["O", "AB", "A"], ("O", "A", "B", "AB"), "ADB"),
        (["A", "D", "B"], ("O", "A", "B", "AB"), "ADB"),
        (["A", "B", "O", "A"], ("O", "A", "B", "AB"), "BCAB"),
    ],
)
def test_keys_are_read_as_people_write_them(targets, choices, letters):
    assert answer_key(keyed(*targets, choices=choices), CHOICE) == list(letters)


@pytest.mark.parametrize(
    ("targets", "choices", "cause"),
    [
        (["A", "E"], TREES, "Item 2: the key “E” is beyond its options, which run from A to D"),
        (["1", "2", "3"], TREES, "could count from 0 or from 1"),
        (["0", "4"], TREES, "some keys count from 0 and some from 1"),
        (["0", "7"], TREES, "Item 2: .* nor the number of one of its 4 options"),
        (["4", "2", "3"], ("2", "4", "6", "8"), "Item 3: .* neither the letter nor the text"),
        (["Elm"], TREES, "neither the letter nor the text"),
        (["B) Cedar"], TREES, "neither the letter nor the text"),
        (["Elm"], (), "lists no options"),
        (["A"], [f"Tree {number}" for number in range(27)], "Score it by label"),
    ],
)
def test_a_key_that_names_no_option_is_refused(targets, choices, cause):
    with pytest.raises(InputError, match=cause):
        check_key(keyed(*targets, choices=choices), CHOICE)


@pytest.mark.parametrize(
    "question",
    [QUESTION, "Which? A) Oak B) Birch C) Maple", "Q: Old?\n(A) Yes\n(B) No\nA: (B)\n\nQ: Now?\nA. Oak\nB. Birch\nA:"],
)
def test_options_are_read_from_the_question(question):
    assert answer_key([Item("1", question, ("Birch",))], CHOICE) == ["B"]
