"""`evidencepack lint`: checks verdict text drafted elsewhere against the placement rules."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

import chardet
import click

from evidencepack.cli.arguments import read_file
from evidencepack.core.errors import InputError
from evidencepack.core.imports.reading import read_results
from evidencepack.core.placement import KnownScore, Section, find_scores
from evidencepack.core.placement.rules import reason_for_closing
from evidencepack.core.readers.limits import check_count
from evidencepack.core.wording import count

MAX_CHARACTERS = 1_000_000
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_DOCUMENTS = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"{\\rtf")
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_LOCAL = re.compile(r"(?P<number>\d*[.,]?\d+) ?(?:(?P<percent>%)|(?:/|of) ?(?P<whole>[1-9]\d*))?")


def _shares(context: click.Context, option: click.Parameter, given: Sequence[str]) -> list[float]:
    shares = []
    for text in given:
        found = _LOCAL.fullmatch(text.strip())
        whole = 100 if found and found["percent"] else float((found and found["whole"]) or 1)
        if not found or (share := float(found["number"].replace(",", ".")) / whole) > 1:
            raise click.BadParameter(f"write “{text}” as 87%, 0.87 or 261/300.")
        shares.append(share)
    return shares


@click.command(epilog=f"A draft may have up to {MAX_CHARACTERS:,} characters.")
@click.argument("draft", type=_FILE)
@click.option(
    "--claims",
    "claim_files",
    type=_FILE,
    multiple=True,
    help="The vendors' claims, in any format that `claims` reads. Without it, only well-known benchmarks count.",
)
@click.option(
    "--local",
    "local_figures",
    metavar="FIGURE",
    multiple=True,
    callback=_shares,
    help="One of your own results, such as 87%, 0.87 or 261/300. It passes even if a vendor claims the same.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the findings as one JSON object.")
def lint(draft: Path, claim_files: Sequence[Path], local_figures: list[float], as_json: bool) -> None:
    """Check DRAFT, a text file with a paragraph on each line, for benchmark scores and ranks.

    --claims and --local may be repeated. Exits with 0 if there are no findings, 1 if there are, and 2 for bad input.
    """
    lines = _lines_of(draft)
    results = []
    for path in claim_files:
        reading = read_results({str(path): read_file(path)})
        results += reading.results
        for note in reading.notes:
            click.echo(f"Warning: {note}", err=True)
    claims = [KnownScore(each.benchmark, each.value, each.metric) for each in results if each.value is not None]
    names = {each.model for each in results} - {""}
    findings = [
        {"line": number, "column": finding.start + 1, "text": finding.text, "reason": finding.reason}
        for number, line in enumerate(lines, 1)
        if line.strip()
        for finding in find_scores(line, claims, local_figures=local_figures, names=names)
    ]
    if as_json:
        click.echo(json.dumps({"findings": findings}, indent=2))
    else:
        for finding in findings:
            click.echo("{draft}:{line}:{column}: {reason}".format(draft=click.format_filename(draft), **finding))
        found = f"{count(len(findings), 'finding')}. {reason_for_closing(Section.VERDICT)}"
        click.echo(found if findings else "No benchmark score or rank was found.")
    raise SystemExit(1 if findings else 0)


def _lines_of(draft: Path) -> list[str]:
    content = read_file(draft)
    if content.startswith(_DOCUMENTS):
        raise InputError(f"{draft} is a Word, PDF or similar document. Save it as plain text.")
    check_count(str(draft), len(content) // 4, MAX_CHARACTERS, "characters")
    encoding = chardet.detect(content, max_bytes=4 * MAX_CHARACTERS, include_encodings=_ENCODINGS)["encoding"]
    text = content.decode(encoding or "utf-8", errors="replace").lstrip("\ufeff")
    check_count(str(draft), len(text), MAX_CHARACTERS, "characters")
    if "\0" in text:
        raise InputError(f"{draft} is not text. Save it as plain text.")
    if not text.strip():
        raise InputError(f"{draft} is empty.")
    return re.split(r"\r\n?|\n", text)
