import math
import random
from itertools import pairwise

import pytest

from evidencepack.core.resemblance import overlap


def by_brute_force(sample, held_out):
    theirs, ours = ([{*words, *pairwise(words)} for words in items] for items in (sample, held_out))

    def weight(term):
        shares = [(sum(term in item for item in items) - 1) / max(len(items) - 1, 1) for items in (theirs, ours)]
        return max(-math.log(max(*shares, 1 / (len(theirs) + len(ours)))), 0.001)

    weights = {term: weight(term) for term in set().union(*theirs, *ours)}

    def total(terms):
        return sum(weights[term] for term in terms)

    return [[2 * total(a & b) / (total(a) + total(b) or 1) for b in theirs] for a in ours]


@pytest.mark.parametrize("seed", range(25))
def test_the_closest_item_is_the_one_that_brute_force_finds(seed, monkeypatch):
    monkeypatch.setattr(overlap, "_CELLS_AT_ONCE", 100)
    generator = random.Random(seed)
    vocabulary = [f"w{number}" for number in range(generator.choice([3, 20, 200]))]
    template = generator.choice([[], ["answer", "this", "briefly"]])
    sample, held_out = (
        [template + generator.choices(vocabulary, k=generator.randrange(12)) for _ in range(size)]
        for size in generator.choices([1, 2, 15, 40], k=2)
    )
    for (place, likeness), row in zip(overlap.closest(sample, held_out), by_brute_force(sample, held_out), strict=True):
        assert likeness == pytest.approx(max(row), abs=1e-5)
        assert row[place] == pytest.approx(max(row), abs=1e-5)


def test_items_without_words_resemble_nothing():
    assert overlap.closest([[]], [[], []]) == [(0, 0), (0, 0)]
