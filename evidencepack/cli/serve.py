from pathlib import Path

import click

from evidencepack import server
from evidencepack.core.errors import InputError
from evidencepack.installation import DATA_VARIABLE, EXAMPLE_MARKER

port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 picks a free port."
)
data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default="data",
    envvar=DATA_VARIABLE,
    show_default=True,
    help="The folder for the database, files, secrets and signing keys.",
)


@click.command()
@data_option
@port_option
def serve(data: Path, port: int) -> None:
    """Run an installation on this machine: the web application and its workers."""
    if (data / EXAMPLE_MARKER).exists():
        raise InputError(f"{data} holds the fictional example, which anyone can sign in to. Choose another --data.")
    with server.claim_folder(data), server.listen(port) as listener:
        server.start_django()
        # Models can be imported only once Django has started.
        from apps.accounts.permissions import needs_first_account, setup_code
        from apps.packs.keys import signing_keys

        signing_keys()

        def announce(address: str) -> None:
            if needs_first_account():
                click.echo(f"Create the first account at {address}/set-up/{setup_code()}/")
            click.echo(f"Evidence Pack is running at {address}/ (Ctrl+C stops it)")

        server.serve_until_stopped(listener, announce)
