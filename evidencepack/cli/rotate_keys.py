import os
from datetime import UTC, datetime
from pathlib import Path

import click

from evidencepack.cli.serve import data_option
from evidencepack.core.errors import InputError
from evidencepack.core.signing.keys import KEY_FILE, SigningKeys


@click.command("rotate-keys")
@data_option
def rotate_keys(data: Path) -> None:
    """Replace the signing key. Packs signed with the old one still verify against the published trust.pem."""
    folder = data / "keys"
    if own := os.environ.get("EVIDENCEPACK_SIGNING_PKCS12"):
        raise InputError(f"Packs are signed with {own}. To rotate that key, replace the file.")
    if not (folder / KEY_FILE).exists():
        raise InputError(f"{data} holds no signing key. Give the installation's folder with --data.")
    try:
        keys = SigningKeys.rotate(folder, datetime.now(UTC))
    except OSError as error:
        raise InputError(f"The keys in {folder} cannot be replaced: {error.strerror}.") from None
    click.echo(f"New packs are signed under the certificate {keys.fingerprint}")
    click.echo("Give auditors the new trust.pem, from the page /trust/. It covers the older packs too.")
