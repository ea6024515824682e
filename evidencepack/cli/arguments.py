"""Reading what is typed on the command line: NAME=VALUE options, and files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from evidencepack.core.errors import InputError
from evidencepack.core.readers.limits import MAX_BYTES


def assignments(context: click.Context, option: click.Parameter, given: Sequence[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for text in given:
        name, _, value = (part.strip() for part in text.partition("="))
        if not (name and value):
            raise click.BadParameter(f"write “{text}” as {option.metavar}.")
        if name in found:
            raise click.BadParameter(f"“{name}” is given twice.")
        found[name] = value
    return found


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def warn(path: Path, warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {path}: {warning}", err=True)
