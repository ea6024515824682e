import pytest

from evidencepack.core.placement.figures import Unit, find_figures
from evidencepack.core.placement.reading import Reading


@pytest.mark.parametrize(
    ("text", "unit", "amounts"),
    [
        ("92,4 %", Unit.PERCENT, [92.4]),
        ("1,287", Unit.NONE, [1287, 1.287]),
        ("1.287,5", Unit.NONE, [1287.5]),
        ("0,924", Unit.NONE, [0.924]),
        ("24.5k tok/s", Unit.SPEED, [24500]),
        ("41 ms", Unit.TIME, [41]),
        ("three point seven percentage points", Unit.POINTS, [3.7]),
        ("ninety-two and a half per cent", Unit.PERCENT, [92.5]),
        ("twelve hundred and eighty-seven", Unit.NONE, [1287]),
        ("twenty-four thousand five hundred and twenty-five", Unit.NONE, [24525]),
        ("261 of our 300", Unit.RATIO, [87]),
    ],
)
def test_a_figure_is_read_with_its_unit_in_each_way_that_it_allows(text, unit, amounts):
    [figure] = find_figures(Reading(text))
    assert (figure.start, figure.end, figure.unit) == (0, len(text), unit)
    assert [value.amount for value in figure.values] == pytest.approx(amounts)


@pytest.mark.parametrize(
    "text",
    [
        "$92.40",
        "section 9.2",
        "3 May 2026",
        "2027-03-01",
        "GPT-4o",
        "Llama 3.1 70B",
        "5-shot",
        "14 questions",
        "v1.2.3",
    ],
)
def test_prices_dates_versions_and_counts_are_no_figures(text):
    assert find_figures(Reading(text)) == []
