"""`evidencepack claims`: what an upload of the same files would show a vendor."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from evidencepack.cli.arguments import read_file
from evidencepack.cli.claims_summary import summary, warnings
from evidencepack.core.errors import InputError
from evidencepack.core.imports.reading import is_clutter, read_results
from evidencepack.core.imports.results import ImportedResult


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path, exists=True))
@click.option("--json", "as_json", is_flag=True, help="Print the results as one JSON object.")
def claims(*, paths: Sequence[Path], as_json: bool) -> None:
    """Show the benchmark results in files, folders or zips, and what each leaves undisclosed.

    Reads lm-evaluation-harness, Inspect AI, HELM, Every Eval Ever, Hugging Face model cards and .eval_results,
    lighteval, MTEB, promptfoo, MLPerf Inference, spreadsheets, and PDF or PowerPoint decks. Exits with 2 when no file
    holds a result.
    """
    reading = read_results(_OnDisk(paths))
    for note in reading.notes:
        click.echo(f"Note: {note}", err=True)
    if as_json:
        report = {"claims": list(map(_as_json, reading.results)), "formats": reading.formats, "notes": reading.notes}
        click.echo(json.dumps(report, indent=2))
    else:
        click.echo("\n".join(summary(reading.results)))


class _OnDisk(Mapping[str, bytes]):
    """Reads each file when it is asked for, since a model's folder may hold gigabytes of weights."""

    def __init__(self, paths: Sequence[Path]) -> None:
        found = {file.resolve(): file for path in paths for file in _files_in(path)}
        self._files = {click.format_filename(file.as_posix()): file for file in found.values()}

    def __getitem__(self, name: str) -> bytes:
        return read_file(self._files[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = [file for file in path.rglob("*") if file.is_file() and not is_clutter(file.relative_to(path).as_posix())]
    if not files:
        raise InputError(f"The folder {path} is empty.")
    return sorted(files)


def _as_json(result: ImportedResult) -> dict[str, Any]:
    fields = {name: None if stated == "" else stated for name, stated in result.as_json().items() if name != "upload"}
    return fields | {"undisclosed": result.undisclosed, "warnings": warnings(result)}
