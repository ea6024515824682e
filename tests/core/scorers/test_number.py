import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.errors import InputError
from evidencepack.core.scorers import Scoring, answer_key, check_key
from tests.core.scorers.marking import keyed, scored

NUMBER = Scoring(scorer="number")

SPELLINGS = {
    "It is $18,450.00": "18450",
    "It comes to 87!": "87",
    "35%": "35",
    "48 000": "48000",
    "CHF 1'200.50": "1200.5",
    "₹1,20,000": "120000",
    "1.234,56 €": "1234.56",
    "3,5": "3.5",
    "$-320": "-320",
    "–14 °C": "-14",
    "It is negative 14.": "-14",
    "Total - 14": "14",
    "- 14": "14",
    "+7": "7",
    "1 1/2 cups": "1.5",
    "2½": "2.5",
    "1/3": "1/3",
    r"$\frac{3}{8}$": "0.375",
    r"\boxed{-\dfrac{1}{2}}": "-0.5",
    r"\boxed{2\frac{1}{2}}": "2.5",
    r"\[ \boxed{\$1,\!200} \]": "1200",
    r"\boxed{18 \text{ dollars}}": "18",
    r"$2.5 \times 10^{-3}$": "0.0025",
    "6 × 10³": "6000",
    "$1.2 million": "1200000",
    "$3M": "3000000",
    "18k": "18000",
    "18km": "18",
    "2 dozen": "24",
    "Answer: − 320": "-320",
    "5 m": "5",
    "75 m^2": "75",
    "12 kg of CO2": "12",
    "9.8 m/s2": "9.8",
    "５２": "52",
    "答案是42。": "42",
    "Twenty-one": "21",
    "There are three of them.": "3",
    "12.5 ± 0.3": "12.5",
    "__42__": "42",
}
WORKING = {
    "Answer: 17 ... Final answer: 19": "19",
    "Answer: 9 * 2 = 18": "18",
    "Answer: 18 (9 eggs at $2 each)": "18",
    "The answer is 18, because 9 times 2 is what she gets for 9 eggs.": "18",
    "The answer is 18 dollars for 9 eggs.": "18",
    "Answer: 28\nThis answer is based on 3 invoices.": "28",
    "The answer is 28. A common wrong answer is 26.": "28",
    "The answer is 28. If we counted Sundays, the answer would be 32.": "28",
    "The answer is 17. Wait, I missed a row. It is 19.": "19",
    "The answer is 19. Wait, let me check: 10 + 7 = 17, plus two. Yes, that holds.": "19",
    "**Final Answer**\n\n18\n\nShe sold 9 eggs.": "18",
    "### Final Answer:\nJanet makes **$18** from 9 eggs.": "18",
    "**Answer:**\nShe has 16 eggs.\n\nShe sells 9.\n\nShe makes $18.": "18",
    "Answer:\n16 - 7 = 9\n9 * 2 = 18": "18",
    "Answer: She makes $18 a day.\n\nThat is from selling 9 eggs.": "18",
    "Here is how to get the answer:\n1. Take 16 - 7 = 9.\n2. Double it to get 18.": "18",
    "#### Step 1\nShe has 9.\n#### Step 2\nShe makes 18 dollars.": "18",
    "18\n\nShe sells 9 eggs at $2 each.": "18",
    "42. That is 6 times 7.": "42",
    "She makes **$18** a day.\n\nShe has 16 eggs, uses 7 and sells the rest at $2.": "18",
    "She starts with **16** eggs. She sells the rest. So she makes $18.": "18",
    "After 3 weeks she has 45 eggs.": "45",
    "She has 45 eggs after 3 weeks.": "45",
    "It is 12, not 11.": "12",
    "It is not 11 but 12.": "12",
    "The limit is 30 days (see section 4.2).": "30",
    "The limit is 30 days [2].": "30",
    "The limit is 30 days, under ISO 13485 clause 7.5.": "30",
    "The limit is 30 days.\n\nSource: QP-104, 2021 edition": "30",
    "The limit is 30 days. I am 95% sure.": "30",
    "The price rose from 10 to 12.": "12",
    "3/8, or 0.375": "0.375",
    "It takes 90 minutes, or 1.5 hours.": "90",
    "Rounded to 2 decimal places it is 3.14.": "3.14",
    "x = 5": "5",
    "Total: 12\nRows used: 3": "12",
    "There were 12 recalls in March 2021.": "12",
    "It is 12. 13 would be wrong.": "12",
    "They had 300 and kept 12, which means they threw 300 - 12 = 288 balloons.": "288",
    "Since 1.76 is under the limit, he will recycle it in 2 days.": "2",
    "Sorry for the wait: the fee is 40.": "40",
    "I can't be sure, but it is probably 40.": "40",
    '{"answer": 18, "confidence": 0.9}': "18",
    '{"reasoning": "The answer is 17? No.", "final_answer": "18 dollars"}': "18",
    '{"amount": 2.10, "currency": "EUR"}': "2.1",
    "{'answer': 18, 'confidence': 0.9}": "18",
    'Here you go:\n```json\n{"answer": 18, "steps": 3}\n```\nThat took 3 steps.': "18",
    "```python\nprint(9 * 2)\n```\nShe makes 18 dollars.": "18",
    "```python\nx = 9\n```\nShe makes 18 dollars.": "18",
    "<answer>18</answer> I checked it 2 times.": "18",
}
NO_SINGLE_NUMBER = [
    "Answer: 11 or 12",
    "11 or maybe 12",
    "It is 11. Or 12.",
    "It could be 11. It could also be 12.",
    "$11 or $12",
    "11 days or 12 days",
    "Between 11 and 12.",
    "11-12",
    "11 to 12 days",
    "10, 11, 12",
    "10\n11\n12",
    r"\boxed{11} or \boxed{12}",
    r"$\boxed{11}$ or $\boxed{12}$",
    '{"answer": [11, 12]}',
    "The answer is not 12.",
    "It isn't 12.",
    "More than 12.",
    "Answer: 12\nFinal answer: none of these",
    "6 + 12",
    "2^12",
    r"\boxed{12\pi}",
    r"\sqrt{12}",
    "12:30",
    "12/03/2024",
    "2024-03-12",
    "Version 1.2.12",
    "Vitamin B12",
    "1/0",
    "1e999999999",
    "Two hundred and twelve",
    "No one knows.",
    "See section 12.",
    '{"reasoning": "It may be 12"}',
]


@pytest.mark.parametrize(("output", "number"), (SPELLINGS | WORKING).items())
def test_the_final_number_is_found(output, number):
    score = scored("number", number, output)
    assert (score.extracted, score.value) == (number, 1)


@pytest.mark.parametrize("output", NO_SINGLE_NUMBER)
def test_a_reply_without_one_plain_number_earns_nothing(output):
    score = scored("number", ("11", "12"), output)
    assert (score.extracted, score.value) == ("", 0)


def test_a_number_repeated_from_the_question_is_not_the_answer():
    output = "It takes 3 hours to drive 180 miles."
    assert scored("number", "3", output, question="How long do 180 miles take?").extracted == "3"
    assert scored("number", "3", output, question="How far does he get in 3 hours?").extracted == "180"


def test_a_scale_word_is_the_unit_when_the_question_asks_in_it():
    assert scored("number", "2.5", "$2.5 million", question="What was revenue, in millions?").value == 1
    assert scored("number", "2.5", "$2.5 million", question="What was revenue?").value == 0


@pytest.mark.parametrize(("output", "value"), [("1.1", 1), ("0.9", 1), ("1.1000001", 0), ("-1", 0)])
def test_tolerance_is_absolute_and_includes_its_ends(output, value):
    assert scored("number", "1", output, tolerance=0.1).value == value


@given(st.decimals(-(10**12), 10**12, places=2), st.sampled_from(["{}", "It is {}.", "**Answer:** {} kg", "({})"]))
def test_any_number_matches_itself_and_not_its_neighbour(number, template):
    output = template.format(f"{number:,}")
    assert scored("number", str(number), output).value == 1
    assert scored("number", str(number + 1), output).value == 0


def test_keys_are_read_as_people_write_them():
    items = keyed("She sells 16 - 7 = 9.\n#### 1,018", "$1,200", " 35% ", "18 dollars", "2.50", "−4", "3/4", "1E+3")
    assert answer_key(items, NUMBER) == ["1018", "1200", "35", "18", "2.5", "-4", "0.75", "1000"]


@pytest.mark.parametrize("target", ["Paris", " ", "11 or 12", "10-12", "12:30", "<5", "B12", "NaN"])
def test_a_key_that_is_not_one_number_is_refused(target):
    with pytest.raises(InputError, match=r"Item 2: the key .* (is not a number|more than one number)"):
        check_key(keyed("1", target), NUMBER)


@pytest.mark.parametrize("form", ["The answer is {}.", "The final answer is {}", "Answer: {}", "Final answer: {}."])
@pytest.mark.parametrize("number", [0, 7, -14, 1200, 2024, 10**20])
def test_a_plainly_stated_number_scores_as_it_does_after_working(form, number):
    for target in (str(number), "3"):
        assert scored("number", target, form.format(number)) == scored("number", target, "Hm.\n" + form.format(number))


@pytest.mark.parametrize(
    "output",
    [
        "She earns 9 × $2 = $18 a day.\n\nWould you like me to work out the total for 30 days?",
        "She earns $18 a day. Let me know if you need the total for 7 days!",
        "Final Answer: <18>",
        "The answer is 18.\n\nQ: Tom has 5 apples and buys 2. How many?\nA: The answer is 7.",
        "18\nQuestion: What is 5 + 2?\nAnswer: 7",
        "Question: How many eggs are left?\nAnswer: 9\nQuestion: What do they earn?\nAnswer: 18",
        "Sure!\n\nQuestion: What does she earn from 9 eggs?\nAnswer: 18",
    ],
)
def test_what_a_model_adds_around_its_answer_is_not_graded(output):
    assert scored("number", "18", output).extracted == "18"


@pytest.mark.parametrize("unclear", ["1.200", "1,250", "1.200 €"])
def test_among_decimal_commas_a_key_that_reads_two_ways_is_refused(unclear):
    with pytest.raises(InputError, match=r"Item 2: .* could hold thousands or decimals"):
        check_key(keyed("3,5", unclear), NUMBER)
    assert answer_key(keyed("3,5", "1200", "1.200,5", "0,125"), NUMBER) == ["3.5", "1200", "1200.5", "0.125"]
    assert answer_key(keyed("3.5", "1,250", "1.125"), NUMBER) == ["3.5", "1250", "1.125"]
