import pytest

from evidencepack.core.errors import InputError
from evidencepack.core.items import NO_KEY, Item
from evidencepack.core.readers.answers import read_answers
from evidencepack.core.readers.items import read_items
from evidencepack.core.readers.preview import preview_items
from evidencepack.core.scorers import ScorerName

MIXED = b"id,input,target\n1,Who?,Ann\n2,Why?,\n3,When?,[cannot be answered]\n"
ITEMS = [Item("1", "Who?", NO_KEY)]


def test_a_missing_target_is_allowed_only_on_request_and_differs_from_no_answer_existing():
    assert [item.targets for item in read_items(MIXED, "a.csv", need_targets=False).items] == [("Ann",), NO_KEY, ()]
    shown = preview_items(MIXED, "a.csv", need_targets=False).sample
    assert [row["target"] for row in shown] == ["Ann", "", "[cannot be answered]"]
    with pytest.raises(InputError, match="row 3: “target” is empty"):
        read_items(MIXED, "a.csv")


def test_without_a_target_column_items_can_still_be_marked_unanswerable():
    content = b"question,answerable\nWho?,yes\nWhy?,no\n"
    assert [item.targets for item in read_items(content, "a.csv", need_targets=False).items] == [NO_KEY, ()]


@pytest.mark.parametrize(
    ("typed", "value"),
    [("PASS", 1), ("Failed.", 0), ("yes", 1), ("FALSE", 0), ("1", 1), ("0,5", 0.5), ("80%", 0.8), ("n/a", None)],
)
def test_verdicts_are_read_as_people_type_them(typed, value):
    [answer] = read_answers(f"id;Judge;Human\n1;{typed};{typed}\n".encode(), "a.csv", ITEMS).answers
    assert (answer.output, answer.judge, answer.human) == ("", value, value)


@pytest.mark.parametrize("typed", ["4", "-1", "passable", "inf"])
def test_what_is_no_verdict_is_refused(typed):
    with pytest.raises(InputError, match=f"row 2: “{typed}” in “judge” is not a verdict"):
        read_answers(f"id,judge\n1,{typed}\n".encode(), "a.csv", ITEMS)


@pytest.mark.parametrize(
    ("content", "scorer", "column"), [(b"id,judge\n1,1\n", "exact", "output"), (b"id,output\n1,x\n", "graded", "judge")]
)
def test_a_file_that_lacks_what_the_scorer_reads_is_refused(content, scorer, column):
    with pytest.raises(InputError, match=f"no column was recognised as “{column}”"):
        read_answers(content, "a.csv", ITEMS, scorer=ScorerName(scorer))
