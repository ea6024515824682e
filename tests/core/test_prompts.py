import pytest
from hypothesis import given
from hypothesis import strategies as st

from evidencepack.core.documents import parse
from evidencepack.core.errors import InputError
from evidencepack.core.items import Item
from evidencepack.core.prompts import Prompting, render_prompt

TRICKY = st.lists(st.sampled_from(["{input}", "{context}", "{choices}", "{source}", "{", "}", "\\1", "\n\n", " ", "é"]))


@given(TRICKY.map("".join))
def test_a_bare_items_input_is_sent_unchanged(text):
    assert render_prompt(Prompting(), Item("1", text, ("secret",), source="proof")) == text


@given(TRICKY.map("".join), TRICKY.map("".join).filter(bool))
def test_an_items_text_is_never_taken_for_a_placeholder(text, context):
    assert render_prompt(Prompting(), Item("1", text, (), context=context)) == f"{context}\n\n{text}"


def test_six_options_are_listed_from_a_to_f():
    prompt = render_prompt(Prompting(), Item("1", "Which?", ("A",), tuple("uvwxyz")))
    assert prompt == "Which?\n\nA. u\nB. v\nC. w\nD. x\nE. y\nF. z\n\nAnswer with the letter of the right option."


def test_labels_are_listed_without_letters():
    prompt = render_prompt(Prompting(), Item("1", "Fine.", ("good",), ("good", "bad")), lettered=False)
    assert prompt == "Fine.\n\nAnswer with exactly one of these labels:\n- good\n- bad"


def test_context_and_choices_are_sent_even_if_the_template_forgets_them():
    prompt = render_prompt(Prompting(template="Q: {input}"), Item("1", "Why?", (), ("so",), "Passage."))
    assert prompt.startswith("Passage.\n\nQ: Why?\n\nA. so")


def test_a_variant_has_its_own_words_and_json_in_it_stays_as_typed():
    prompting = Prompting(variants=[{"name": "json", "template": '{input} Reply {"a": {"b": 1}} or \\boxed{{x}} {}'}])
    assert (
        render_prompt(prompting, Item("1", "Why?", ()), variant="json") == 'Why? Reply {"a": {"b": 1}} or \\boxed{x} {}'
    )


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"template": "{input} {source}"}, "never sent"),
        ({"template": "{input} {target}"}, "never sent"),
        ({"template": "{question}"}, "{question} is not a placeholder"),
        ({"template": "{{input}}"}, "single braces"),
        ({"template": "{input.__class__}"}, "Put {input}"),
        ({"variants": [{"name": " ", "template": "{input}"}]}, "needs an answer"),
        ({"variants": [{"name": name, "template": "{input}"} for name in ("Terse", "terse")]}, "its own name"),
    ],
)
def test_a_wrong_template_or_variant_is_refused_with_its_cause(fields, message):
    with pytest.raises(InputError) as refusal:
        parse(Prompting, fields)
    assert message in str(refusal.value)
