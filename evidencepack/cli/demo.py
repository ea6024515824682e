import os
from pathlib import Path

import click

from evidencepack import server
from evidencepack.cli.serve import port_option
from evidencepack.core.errors import InputError
from evidencepack.installation import DEMO_VARIABLE, EXAMPLE_MARKER

_BUILT = "This folder holds the fictional example. Delete it to start afresh.\n"


@click.command()
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="demo-data",
    show_default=True,
    help="The folder for the example. It is built once and then kept.",
)
@port_option
@click.option(
    "--export",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write the example's pack.pdf, public.pdf, debrief-*.pdf and trust.pem to this folder, and exit.",
)
def demo(data: Path, port: int, export: Path | None) -> None:
    """Build the fictional example and serve it, with one-click switching between roles."""
    os.environ[DEMO_VARIABLE] = "true"
    with server.claim_folder(data):
        if export:
            _build(data)
            _export(export)
            return
        with server.listen(port) as listener:
            _build(data)
            server.serve_until_stopped(listener, lambda url: click.echo(f"The example is at {url}/ (Ctrl+C stops it)"))


def _build(data: Path) -> None:
    marker, database = data / EXAMPLE_MARKER, data / "evidencepack.sqlite3"
    if database.exists() and not marker.exists():
        raise InputError(f"{data} holds a real installation, and the example has no passwords. Choose another --data.")
    is_built = marker.exists() and marker.read_text() == _BUILT
    if not is_built:
        # An empty marker is what an interrupted build leaves behind.
        for leftover in data.glob(f"{database.name}*"):
            leftover.unlink()
        marker.write_text("")
    server.start_django()
    if not is_built:
        from apps.example.story import build_example  # Models can be imported only once Django has started.

        click.echo("Building the example…", err=True)
        build_example()
        marker.write_text(_BUILT)


def _export(folder: Path) -> None:
    from apps.example.story import example_files
    from apps.packs.queries import other_editions

    files = example_files()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file in (*files, *other_editions(files[0])):
            (folder / file.name).write_bytes(file.content)
            click.echo(folder / file.name)
    except OSError as error:
        raise InputError(f"{folder} cannot be written to: {error.strerror}.") from None
