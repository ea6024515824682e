"""Time the comparison of a benchmark's items with a test set, which checks every pair for near duplicates.

Run it as `.venv/bin/python benchmarks/overlap.py`. Each kind of text gets a fresh process, timed in CPU seconds.
"""

import random
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import accumulate

import click

from evidencepack.core.items import Item
from evidencepack.core.resemblance import compare_items

TARGET_SECONDS = 10
PLANTED = 100
WORDS = [f"w{rank}" for rank in range(20_000)]
TEMPLATE = " ".join(WORDS[:120])
# The vocabulary, what parts its words, how many an item has, and the text around them.
KINDS = {
    "prose": (WORDS, " ", 60, "{}"),
    "one template": (WORDS, " ", 15, f"{TEMPLATE} {{}} Answer briefly."),
    "Chinese": ([chr(0x4E00 + rank) for rank in range(3_000)], "", 100, "请回答：{}？"),
    "few words": (WORDS[:30], " ", 60, "{}"),
}


def measure(kind: str, size: int) -> str:
    vocabulary, space, length, template = KINDS[kind]
    generator = random.Random(1)
    zipf = list(accumulate(1 / rank for rank in range(1, len(vocabulary) + 1)))
    texts = [generator.choices(vocabulary, cum_weights=zipf, k=length) for _ in range(2 * size)]
    texts[-PLANTED:] = [words[1:] for words in texts[:PLANTED]]
    items = [Item(str(number), template.format(space.join(words)), ("A",)) for number, words in enumerate(texts)]
    start = time.process_time()
    found = compare_items(items[:size], items[size:]).near_duplicates
    seconds, megabytes = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{kind}: {seconds:.1f} s, {megabytes} MB, {found} near duplicates ({PLANTED} planted)"


@click.command()
@click.option("--items", default=10_000, show_default=True)
def main(items: int) -> None:
    click.echo(f"{items:,} against {items:,} items (target for 10,000: under {TARGET_SECONDS} s)")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as fresh:
        for line in fresh.map(measure, KINDS, [items] * len(KINDS)):
            click.echo(line)


if __name__ == "__main__":
    main()
