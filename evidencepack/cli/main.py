"""The `evidencepack` command. Each subcommand is imported on use, so that it loads only what it needs."""

from importlib import import_module
from typing import Any

import click

from evidencepack.core.errors import InputError

COMMANDS = {
    "demo": "Build the fictional example and serve it.",
    "serve": "Run an installation: the web application and its workers.",
    "compare": "Score answer files against a test set and compare the candidates.",
    "run": "Collect a model's answers to a test set.",
    "claims": "Show what will be read from a vendor's result files.",
    "lint": "Check verdict text against the placement rules.",
    "verify": "Check an issued pack, offline.",
    "rotate-keys": "Replace the key that signs packs.",
}


class BadInput(click.ClickException):
    exit_code = 2


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.replace("-", "_")
        return getattr(import_module(f"evidencepack.cli.{name}"), name) if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise BadInput(str(error)) from None


@click.group(cls=LazyGroup)
@click.version_option(package_name="evidencepack")
def main() -> None:
    """Choose an AI model on your own evidence, and prove how you chose."""
