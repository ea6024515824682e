"""Time a live run from the API call that starts it until its analysis is ready, beside a bare client and lm-eval.

Run it as `.venv/bin/python benchmarks/run_from_the_api.py --bench FOLDER`. It needs Linux. The items, the mock endpoint
and the other two clients are those of FOLDER/time_run.py. They are timed as whole processes. The installation is a new
one that has finished starting and has its test set, and its CPU time includes answering this script's polls.
"""

import importlib
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType, SimpleNamespace

import click

from evidencepack.core.plan import Workload
from tests.support.installation import Api, running, wait_until

CONCURRENCY = 64
PATIENCE_SECONDS = 3600


@dataclass(frozen=True)
class Timing:
    wall: float
    cpu: float


@contextmanager
def mock_endpoint(bench: Path, latency_ms: int) -> Iterator[str]:
    options = [f"--latency-ms={latency_ms}", f"--lifetime={PATIENCE_SECONDS}"]
    with subprocess.Popen([sys.executable, bench / "mock_endpoint.py", *options], stdout=subprocess.PIPE) as mock:
        try:
            yield f"http://127.0.0.1:{int(mock.stdout.readline())}/v1"
        finally:
            mock.terminate()


def time_client(time_run: ModuleType, python: str, program: str, url: str, folder: Path) -> Timing:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    wall = time_run.timed([python, "-c", program, url], folder)["seconds"]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return Timing(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def cpu_seconds(process: int | str) -> float:
    """Of a running process and its descendants. Linux counts it in hundredths."""
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
    return (int(user) + int(system)) / 100 + sum(map(cpu_seconds, children))


def is_idle(process: int) -> bool:
    before = cpu_seconds(process)
    time.sleep(1)
    return cpu_seconds(process) - before < 0.1


def prepare(account: Api, items_file: Path, url: str) -> tuple[Api, str]:
    chair = account.within(account.post("procurements/", {"title": "Sums", "buyer": "Fictional Buyer"})["id"])
    chair.put("plan/", {"workload": dict.fromkeys(Workload.model_fields, "Fictional sums.")})
    items = SimpleNamespace(name=items_file.name, content=items_file.read_bytes())
    chair.post("test-sets/", {"scoring": {"scorer": "number"}}, items)
    candidate = chair.post("candidates/", {"name": "Mock", "model": "mock"})["id"]
    chair.post("start-evaluation/")
    chair.put(f"candidates/{candidate}/endpoint/", {"url": url, "model": "mock", "concurrency": CONCURRENCY})
    return chair, candidate


def time_installation(items_file: Path, items: int, url: str) -> Timing:
    with running(items_file.parent) as installation:
        chair, candidate = prepare(installation.first_account(), items_file, url)
        process = installation.process.pid
        wait_until(lambda: is_idle(process))
        cpu, started = cpu_seconds(process), time.perf_counter()
        chair.post(f"candidates/{candidate}/runs/", {"discloses_test_set": True})
        (result,) = chair.wait_for("results/", "analysis", PATIENCE_SECONDS)["candidates"]
        timing = Timing(time.perf_counter() - started, cpu_seconds(process) - cpu)
    # The mock is wrong on every fifth item.
    if (result["items"], result["right"] * 5) != (items, items * 4):
        raise click.ClickException(f"The score should be 0.8, but {result['right']} of {result['items']} are right.")
    return timing


def ratios(first: Timing, second: Timing) -> str:
    return f"{first.wall / second.wall:.2f}, or {first.cpu / second.cpu:.2f} in CPU time"


@click.command(help=__doc__)
@click.option(
    "--bench",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    required=True,
    help="The folder that holds time_run.py and mock_endpoint.py.",
)
@click.option("--items", type=click.IntRange(5), default=20_000, show_default=True, help="A multiple of 5.")
@click.option("--latency-ms", default=0, show_default=True, help="How long the endpoint takes to reply.")
@click.option("--lm-eval-python", type=click.Path(exists=True, path_type=Path), help="A Python with lm-eval[api].")
def main(bench: Path, items: int, latency_ms: int, lm_eval_python: Path | None) -> None:
    if items % 5:
        raise click.BadParameter("Only a multiple of 5 can score 0.8.", param_hint="--items")
    sys.path.append(str(bench))
    time_run = importlib.import_module("time_run")
    with tempfile.TemporaryDirectory() as name, mock_endpoint(bench, latency_ms) as url:
        folder = Path(name)
        time_run.write_items(folder / "items.jsonl", items)
        timings = {"Bare client": time_client(time_run, sys.executable, time_run.BARE, url, folder)}
        timings["API"] = time_installation(folder / "items.jsonl", items, url)
        if lm_eval_python:
            timings["lm-eval"] = time_client(time_run, str(lm_eval_python.absolute()), time_run.LM_EVAL, url, folder)
    click.echo(f"{items:,} items, {latency_ms} ms replies, {CONCURRENCY} at once")
    for client, timing in timings.items():
        click.echo(
            f"{client}: {timing.wall:.2f} s, {timing.cpu:.2f} s of CPU, {timing.wall / items * 1e3:.3f} ms an item"
        )
    click.echo(f"API / bare client: {ratios(timings['API'], timings['Bare client'])} (target at 200 ms: at most 1.2)")
    if lm_eval_python:
        click.echo(f"lm-eval / API: {ratios(timings['lm-eval'], timings['API'])} (target at 0 ms: at least 5)")


if __name__ == "__main__":
    main()
