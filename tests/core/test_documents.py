import pytest
from pydantic import Field, ValidationError

from evidencepack.core.documents import Choice, Document, Prose, RequiredLine, parse
from evidencepack.core.errors import InputError, Problem


class Phase(Choice):
    IN_REVIEW = "in_review"
    OPEN = "open", "Open for submissions"


class Note(Document):
    title: RequiredLine = "Minutes"
    body: Prose = ""
    phase: Phase = Phase.OPEN
    pages: int = Field(1, ge=1, le=99)
    share: float = 0


def test_a_choice_is_stored_as_its_value_and_shown_by_its_label():
    assert Phase.choices() == [("in_review", "In review"), ("open", "Open for submissions")]
    assert Note().as_json()["phase"] == "open"


def test_a_line_is_one_line_and_prose_keeps_its_paragraphs():
    note = parse(Note, {"title": " Final \n\t minutes\x00 ", "body": " One.\r\n\r\nTwo\x07three. "})
    assert (note.title, note.body) == ("Final minutes", "One.\n\nTwo three.")


@pytest.mark.parametrize(
    ("field", "answer", "message"),
    [
        ("title", "  ", "This needs an answer."),
        ("body", "x" * 5001, "Use 5,000 characters or fewer."),
        ("phase", "shut", "Choose 'in_review' or 'open'."),
        ("pages", "two", "Enter a whole number in digits, such as 1200."),
        ("pages", 0, "Enter 1 or more."),
        ("pages", 100, "Enter 99 or less."),
        ("share", "92,4", "Enter a number in digits, with a point for decimals, such as 92.4."),
        ("share", "nan", "Input should be a finite number."),
        ("colour", "red", "There is no such field."),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_wrong_answer_gets_a_plain_message_on_its_field(field, answer, message):
    with pytest.raises(InputError) as refusal:
        parse(Note, {field: answer})
    assert refusal.value.problems == [Problem(message, field)]


def test_something_other_than_an_object_is_refused_as_a_whole():
    with pytest.raises(InputError) as refusal:
        parse(Note, ["Minutes"])
    assert refusal.value.problems == [Problem("Send an object with named fields.")]


def test_a_document_cannot_be_changed():
    with pytest.raises(ValidationError, match="frozen"):
        Note().title = "Other"
