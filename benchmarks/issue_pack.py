"""Time the issuing of a large pack, and its verification, each in a process of its own.

Run it as `.venv/bin/python benchmarks/issue_pack.py`. It needs Linux. The target is 60 s and 1.5 GB for issuing.
Building the procurement beforehand takes longer than either.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click


def build(items: int, candidates: int) -> None:
    from django.core.management import call_command

    from apps.jobs.tasks import run_waiting_jobs
    from apps.packs.actions import issue_pack
    from apps.vendors.actions import add_candidate
    from evidencepack.core.candidates import Candidate
    from tests.support.procurements import Purchase, item_rows

    call_command("migrate", verbosity=0)
    purchase, chance = Purchase("planned"), random.Random(1)
    purchase.upload_test_set(item_rows(items))
    purchase.advance_to("submitted")
    systems = [Candidate(name=f"Model {number}", model=f"model-{number}") for number in range(candidates - 2)]
    others = [add_candidate(purchase.chair, system=system) for system in systems]
    purchase.advance_to("rated")
    for place, candidate in enumerate([purchase.harbor_70b, purchase.northlight_3, *others]):
        rows = [
            {
                "id": f"q{n}",
                "output": str(n + (chance.random() > 0.1 + place / 50)),
                "latency_ms": chance.uniform(200, 900),
            }
            for n in range(items)
        ]
        purchase.upload_answers(candidate, rows)
    run_waiting_jobs()
    purchase._reasoned()
    purchase._decided()
    issue_pack(purchase.chair)


def attach() -> None:
    from apps.packs.models import IssuedPack
    from apps.packs.record import attachments_of

    files = attachments_of(IssuedPack.objects.get(), with_questions=False)
    click.echo(f"{len(files)} attachments, {sum(map(len, files.values())) / 1e6:.0f} MB unpacked")


def issue(folder: Path) -> None:
    from apps.jobs.tasks import run_waiting_jobs
    from apps.packs.keys import signing_keys
    from apps.packs.models import IssuedPack

    run_waiting_jobs()
    size = (folder / "pack.pdf").write_bytes(IssuedPack.objects.get().file.read().content)
    (folder / "trust.pem").write_bytes(signing_keys().trust_pem)
    click.echo(f"The audit edition is {size / 1e6:.0f} MB")


def measure(name: str, command: list[str | Path], folder: Path) -> None:
    start, environment = time.perf_counter(), os.environ | {"EVIDENCEPACK_DATA": str(folder)}
    with subprocess.Popen(command, env=environment, cwd=Path(__file__).parents[1]) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise click.ClickException(f"{name} failed.")
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    click.echo(f"{name}: {seconds:.1f} s, of which {cpu:.1f} s CPU, and {usage.ru_maxrss / 1e6:.2f} GB")


@click.command()
@click.option("--items", default=100_000)
@click.option("--candidates", default=8)
@click.option("--step", hidden=True)
def main(items: int, candidates: int, step: str | None) -> None:
    if step:
        import django

        os.environ["DJANGO_SETTINGS_MODULE"] = "evidencepack.settings"
        django.setup()
        folder = Path(os.environ["EVIDENCEPACK_DATA"])
        {"build": lambda: build(items, candidates), "attach": attach, "issue": lambda: issue(folder)}[step]()
        return
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        this = [sys.executable, "-m", "benchmarks.issue_pack", f"--items={items}", f"--candidates={candidates}"]
        measure("Building", [*this, "--step=build"], folder)
        measure("Gathering the attachments alone", [*this, "--step=attach"], folder)
        measure("Issuing every edition", [*this, "--step=issue"], folder)
        verify = [sys.executable, "-m", "evidencepack", "verify", folder / "pack.pdf", "--trust", folder / "trust.pem"]
        measure("Verifying", verify, folder)


if __name__ == "__main__":
    main()
