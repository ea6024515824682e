"""For each held-out item, the benchmark item that is worded most like it. Every pair is compared exactly.

An item is the set of its words and of its pairs of neighbouring words. Each weighs -log(share), for the share of the
other items that have it too, in whichever set that is larger. So a template counts for next to nothing. The likeness of
two items is Dice's coefficient: twice the weight that they share, over the weight of both.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

# Items that are all template still equal their copies.
_LEAST_WEIGHT = 0.001
# Where more than this share of all pairs have a term in common, dense multiplication is the faster.
_DENSE_FROM = 0.005
_CELLS_AT_ONCE = 4_000_000


def closest(sample: Iterable[list[str]], held_out: Iterable[list[str]]) -> list[tuple[int, float]]:
    """Each held-out item's closest place in the sample, with their likeness from 0 to 1. Items are lists of words."""
    numbers: dict[str, int] = defaultdict(count(1).__next__)
    theirs, ours = (
        [np.fromiter(map(numbers.__getitem__, words), np.int64, len(words)) for words in items]
        for items in (sample, held_out)
    )
    terms = _terms([*theirs, *ours])
    return _closest(terms[: len(theirs)], terms[len(theirs) :])


def _terms(items: list[NDArray[np.int64]]) -> csr_array:
    """A row for each item, with 1 in the column of each of its words and pairs of words."""
    rows = [np.concatenate([words, words[:-1] << 32 | words[1:]]) for words in items]
    starts = np.cumsum([0, *map(len, rows)])
    keys = np.concatenate(rows)
    del rows
    columns = np.empty(len(keys), np.int32)
    order = keys.argsort()
    keys.sort()
    columns[order] = np.cumsum(np.diff(keys, prepend=0) != 0, dtype=np.int32)
    shape = len(items), columns.max(initial=0) + 1
    terms = csr_array((np.ones(len(columns), np.float32), columns, starts), shape=shape)
    terms.sum_duplicates()
    terms.data[:] = 1
    return terms


def _closest(theirs: csr_array, ours: csr_array) -> list[tuple[int, float]]:
    (their_items, _), (our_items, _) = theirs.shape, ours.shape
    their_uses, our_uses = theirs.sum(axis=0), ours.sum(axis=0)
    share = np.maximum((their_uses - 1) / max(their_items - 1, 1), (our_uses - 1) / max(our_items - 1, 1))
    weights = np.maximum(-np.log(np.maximum(share, 1 / (their_items + our_items))), _LEAST_WEIGHT).astype(np.float32)
    their_weight, our_weight = theirs @ weights, ours @ weights + np.float32(1e-12)

    pairs = their_uses * our_uses
    is_common = pairs > max(_DENSE_FROM * their_items * our_items, 100)
    common, rare = np.flatnonzero(is_common), np.flatnonzero(~is_common & (pairs > 0))
    ours = csr_array(ours * weights)
    their_common, their_rare = theirs[:, common].toarray().T, theirs[:, rare].T.tocsr()
    our_common, our_rare = ours[:, common], ours[:, rare]

    found: list[tuple[int, float]] = []
    step = _CELLS_AT_ONCE // their_items + 1
    for start in range(0, our_items, step):
        block = slice(start, start + step)
        shared = our_common[block].toarray() @ their_common
        shared += (our_rare[block] @ their_rare).toarray()
        shared /= our_weight[block, None] + their_weight
        found += zip(shared.argmax(axis=1).tolist(), np.minimum(2 * shared.max(axis=1), 1).tolist(), strict=True)
    return found
