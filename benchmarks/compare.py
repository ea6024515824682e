"""Time `evidencepack compare` against the cost of merely parsing its files with Python's json.

Run it as `.venv/bin/python benchmarks/compare.py`. Both sides are fresh processes, timed in CPU seconds.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import click

TARGET = 4
PARSE = """
import json, sys
for name in sys.argv[1:]:
    with open(name, encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
"""
WORDS = ["valve", "sensor", "batch", "label", "record", "supplier", "audit", "design", "review", "complaint"]


def target(scorer: str, generator: random.Random) -> str:
    if scorer == "choice":
        return generator.choice("ABCD")
    return str(generator.randrange(10_000)) if scorer == "number" else " ".join(generator.sample(WORDS, 3))


def write(path: Path, rows: Iterable[dict[str, str]]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def cpu_seconds(*arguments: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


@click.command()
@click.option("--items", default=100_000, show_default=True)
@click.option("--candidates", default=8, show_default=True)
@click.option("--scorer", type=click.Choice(["exact", "number", "choice", "f1"]), default="exact", show_default=True)
def main(items: int, candidates: int, scorer: str) -> None:
    generator = random.Random(1)
    wrapping = "The answer is {}." if scorer in {"number", "choice"} else "{}"
    test_set = [
        {
            "id": f"q{number}",
            "input": f"Question {number}: {' '.join(generator.choices(WORDS, k=12))}?",
            "target": target(scorer, generator),
            "topic": generator.choice(WORDS),
        }
        for number in range(items)
    ]

    def answers(accuracy: float) -> Iterable[dict[str, str]]:
        for item in test_set:
            answer = item["target"] if generator.random() < accuracy else target(scorer, generator)
            yield {"id": item["id"], "output": wrapping.format(answer)}

    with tempfile.TemporaryDirectory() as folder:
        items_file = write(Path(folder, "items.jsonl"), test_set)
        files = [write(Path(folder, f"model-{n}.jsonl"), answers(0.9 - n / 50)) for n in range(candidates)]
        options = [f"--answers={file.stem}={file}" for file in files]
        parsing = cpu_seconds("-c", PARSE, items_file, *files)
        comparing = cpu_seconds(
            "-m", "evidencepack", "compare", items_file, *options, "--scorer", scorer, "--slice", "topic", "--json"
        )
    click.echo(f"{candidates} candidates, {items:,} items, {scorer}: json {parsing:.2f} s, compare {comparing:.2f} s")
    click.echo(f"Ratio {comparing / parsing:.2f} (target: at most {TARGET})")


if __name__ == "__main__":
    main()
