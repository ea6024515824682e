from collections import Counter
from hashlib import sha256

import pytest

from evidencepack.core.judging.sampling import is_double, review_order

IDS = [f"q{number}" for number in range(5_000)]


def test_the_order_is_the_documented_one():
    digests = {sha256(b"order\nseed\n" + item_id.encode()).hexdigest(): item_id for item_id in IDS}
    assert review_order(reversed(IDS), "seed") == [digests[digest] for digest in sorted(digests)]


def test_dropping_items_keeps_the_others_in_order():
    kept = set(IDS[::3])
    assert review_order(kept, "seed") == [item_id for item_id in review_order(IDS, "seed") if item_id in kept]


def test_each_item_is_as_likely_to_come_first():
    firsts = Counter(review_order(IDS[:5], str(seed))[0] for seed in range(5_000))
    assert [firsts[item_id] for item_id in IDS[:5]] == pytest.approx([1_000] * 5, abs=100)


@pytest.mark.parametrize(("share", "margin"), [(0, 0), (20, 35), (100, 0)])
def test_the_stated_share_of_the_sample_is_reviewed_twice(share, margin):
    sample = review_order(IDS, "seed")[:1_000]
    assert sum(is_double(item_id, "seed", share) for item_id in sample) == pytest.approx(10 * share, abs=margin)
