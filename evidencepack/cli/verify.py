"""`evidencepack verify`: an auditor's offline check of an issued pack."""

import logging
import textwrap
from pathlib import Path

import click

from evidencepack.core.errors import InputError
from evidencepack.core.signing.verify import SIZE_LIMIT, Report, verify_pack

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_STATUSES = {True: ("passed", "green"), False: ("FAILED", "red"), None: ("not checked", "yellow")}


@click.command(epilog=f"A pack may be up to {SIZE_LIMIT // 10**6} MB.")
@click.argument("pack", type=_FILE)
@click.option("--trust", type=_FILE, help="The issuer's certificate, from the page /trust/ of its installation.")
@click.option("--opening", metavar="FINGERPRINT", help="The opening fingerprint that a vendor kept from the tender.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as one JSON object.")
def verify(pack: Path, trust: Path | None, opening: str | None, as_json: bool) -> None:
    """Check that PACK is unaltered and from whom you expect, that its history is whole, and recompute its figures.

    Needs no network. Exits with 0 if the pack is verified, 1 if a check failed, and 2 for a wrong file or option.
    """
    # The findings say what is wrong with a damaged file; the parsers' own remarks would only confuse.
    logging.basicConfig(handlers=[logging.NullHandler()])
    logging.captureWarnings(True)
    try:
        report = verify_pack(_read(pack), _read(trust) if trust else None, opening=opening)
    except InputError as error:
        culprit = {"trust": trust, "opening": "--opening"}.get(error.problems[0].field, pack)
        raise InputError(f"{culprit}: {error}") from None
    click.echo(report.model_dump_json(indent=2) if as_json else _in_words(report, pack))
    raise SystemExit(0 if report.ok else 1)


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(SIZE_LIMIT + 1)


def _in_words(report: Report, pack: Path) -> str:
    verdict = "is verified" if report.ok else "is NOT verified"
    lines = [click.style(f"{click.format_filename(pack)} {verdict}.", bold=True), ""]
    for number, check in enumerate(report.checks, start=1):
        status, colour = _STATUSES[check.ok]
        lines.append(f"{number}. {check.name.capitalize()}: {click.style(status, fg=colour)}")
        lines += textwrap.wrap(check.detail, width=80, initial_indent="   ", subsequent_indent="   ")
    return "\n".join([*lines, "", "The file's fingerprint (SHA-256):", report.fingerprint])
