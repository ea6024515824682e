import pytest

from evidencepack.core.placement.reading import Reading


def sentences(text):
    reading = Reading(text)
    return [reading.text[each.start : each.end].strip() for each in reading.sentences]


def test_markup_accents_and_invisible_characters_are_read_past():
    assert Reading("<b>Illu\u200bminaté</b>&nbsp; *９２*²").text == "Illuminate 92 "


def test_no_character_changes_length_in_lower_case():
    reading = Reading("".join(map(chr, range(0x3000))))
    assert len(reading.lower) == len(reading.text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is No. 1, i.e. first. It got 92.4! So?", ["It is No. 1, i.e. first.", "It got 92.4!", "So?"]),
        ("It scored 92 on\nMMLU in the\nspring", ["It scored 92 on MMLU in the spring"]),
        ("Reasons\n1. Price\n2. Support", ["Reasons", "1. Price", "2. Support"]),
    ],
)
def test_sentences_end_where_a_reader_would_end_them(text, expected):
    assert sentences(text) == expected
