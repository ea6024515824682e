"""`evidencepack run`: the application's runner, from a file of items to a file of answers."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from threading import Event
from typing import Any

import click

from evidencepack.cli.arguments import assignments, read_file, warn
from evidencepack.cli.run_progress import Progress
from evidencepack.core.documents import AnyDocument, parse
from evidencepack.core.endpoints import Endpoint, Protocol
from evidencepack.core.errors import InputError, Problem
from evidencepack.core.items import Answer, Item
from evidencepack.core.prompts import Prompting
from evidencepack.core.readers.items import read_items
from evidencepack.core.scorers import ScorerName, suggest_scorer
from evidencepack.runner.addresses import LOOPBACK_AND_PRIVATE
from evidencepack.runner.journal import Journal
from evidencepack.runner.questions import MOST_REPEATS, pending_questions
from evidencepack.runner.runs import Status, run_questions

KEY_VARIABLE = "EVIDENCEPACK_API_KEY"


def _option_name(field: str) -> str:
    name = field.partition(".")[0]
    return "--" + {"url": "endpoint", "variants": "variant"}.get(name, name).replace("_", "-")


def _endpoint_option(field: str, metavar: str, help_text: str = "", **options: Any) -> Callable[[Any], Any]:
    """An option that the Endpoint document describes, defaults and checks."""
    described = Endpoint.model_fields[field]
    words = help_text or f"{described.title}. {described.description or ''}"
    default = f"  [default: {described.default}]" if not described.is_required() and described.default else ""
    return click.option(_option_name(field), field, metavar=metavar, help=words.strip() + default, **options)


@click.command()
@click.argument("items_path", metavar="ITEMS", type=click.Path(path_type=Path))
@_endpoint_option("url", "URL", required=True)
@_endpoint_option("model", "NAME")
@click.option(
    "--out",
    metavar="FILE.jsonl",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where the answers go.",
)
@_endpoint_option("protocol", "NAME", f"One of {', '.join(Protocol)}.")
@click.option("--key-variable", metavar="NAME", help=f"The variable that holds the key.  [default: {KEY_VARIABLE}]")
@click.option("--repeats", type=click.IntRange(1, MOST_REPEATS), default=1, metavar="K", help="Ask each item K times.")
@_endpoint_option("token_cap", "N")
@_endpoint_option("temperature", "T", "From 0 to 2, or “none” for the endpoint's own.  [default: 0]")
@_endpoint_option("timeout", "SECONDS")
@_endpoint_option("concurrency", "N")
@_endpoint_option("requests_per_minute", "N", "The most requests to send in a minute.")
@_endpoint_option("input_price", "PRICE")
@_endpoint_option("output_price", "PRICE")
@_endpoint_option("spending_limit", "AMOUNT")
@_endpoint_option("request_template", "JSON")
@_endpoint_option("reply_path", "PATH")
@_endpoint_option("key_header", "NAME")
@click.option("--system", metavar="TEXT", help=Prompting.model_fields["system"].description)
@click.option("--template", metavar="TEXT", help=Prompting.model_fields["template"].description)
@click.option(
    "--variant",
    "variants",
    metavar="NAME=TEMPLATE",
    multiple=True,
    callback=assignments,
    help="Also ask every item in these words. Can be repeated.",
)
@click.option(
    "--choices",
    type=click.Choice(["options", "labels"]),
    help="Whether the items' choices are lettered options or labels. By default the right answers decide.",
)
@click.option(
    "--column",
    "mapping",
    metavar="FILECOLUMN=ROLE",
    multiple=True,
    callback=assignments,
    help="What a column of ITEMS holds, such as Frage=input. Can be repeated.",
)
def run(
    *,
    items_path: Path,
    out: Path,
    key_variable: str | None,
    repeats: int,
    system: str | None,
    template: str | None,
    variants: dict[str, str],
    choices: str | None,
    mapping: dict[str, str],
    **endpoint_fields: str | None,
) -> None:
    """Ask a model every question in ITEMS, and write its answers to a JSON Lines file.

    The same command resumes an unfinished run. Exits with 1 when the run is unfinished, and with 2 for a wrong file
    or option.
    """
    endpoint = _from_options(Endpoint, endpoint_fields)
    listed_variants = [{"name": name, "template": text} for name, text in variants.items()]
    prompting = _from_options(Prompting, {"system": system, "template": template, "variants": listed_variants})
    key = _key(key_variable)
    items = _read_items(items_path, mapping)
    lettered = choices == "options" if choices else _are_lettered(items)

    journal = Journal(endpoint, items, prompting, lettered=lettered)
    with _write_failures(out), journal.kept_in(out), _interruptions() as interrupted:
        wanted = product((item.id for item in items), range(repeats), prompting.templates)
        progress = Progress(journal, total=len(journal.done) + sum(slot not in journal.done for slot in wanted))

        def save(answers: list[Answer]) -> bool:
            journal.append(answers)
            progress.show()
            return not interrupted.is_set()

        if endpoint.spending_limit is not None and journal.unpriced:
            raise InputError(f"{out} holds answers whose cost is unknown, so --spending-limit cannot be kept.")
        ending = run_questions(
            endpoint,
            key,
            pending_questions(items, prompting, repeats=repeats, lettered=lettered, done=journal.done),
            system=prompting.system,
            allowed_networks=LOOPBACK_AND_PRIVATE,
            save=save,
            spent=journal.spent,
        )
    if ending.status is Status.FINISHED:
        progress.end(f"Finished. The answers are in {out}.")
    else:
        no_key = (
            f"\nNo key was sent. If one is needed, set {KEY_VARIABLE}." if "key" in ending.reason and not key else ""
        )
        progress.end(f"{ending.status.label}. {ending.reason}".strip() + f"{no_key}\nThe same command resumes the run.")
        sys.exit(1)


def _from_options(kind: type[AnyDocument], options: Mapping[str, Any]) -> AnyDocument:
    given = {name: value for name, value in options.items() if value is not None}
    if given.get("temperature", "").lower() == "none":
        given["temperature"] = None
    try:
        return parse(kind, given)
    except InputError as error:
        raise InputError(Problem(f"{_option_name(each.field)}: {each.message}") for each in error.problems) from None


def _key(variable: str | None) -> str:
    if variable and not os.environ.get(variable):
        # The name is not repeated, because a key is sometimes typed here by mistake.
        raise InputError("--key-variable names no environment variable that is set. Give its name, not the key.")
    return os.environ.get(variable or KEY_VARIABLE, "")


def _read_items(path: Path, mapping: Mapping[str, str]) -> list[Item]:
    # Asking needs no right answers, and a vendor is given the questions without them.
    test_set = read_items(read_file(path), str(path), mapping, need_targets=False)
    warn(path, test_set.warnings)
    return test_set.items


def _are_lettered(items: Sequence[Item]) -> bool:
    with_choices = [item for item in items if item.choices]
    if not with_choices:
        return True
    keyed = [item for item in with_choices if item.targets and item.has_key]
    if not keyed:
        raise InputError("The items have choices but no right answers. Add --choices options or --choices labels.")
    return suggest_scorer(keyed) is not ScorerName.LABEL


@contextmanager
def _write_failures(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"{out} cannot be written: {error.strerror}. The same command resumes.") from None


@contextmanager
def _interruptions() -> Iterator[Event]:
    """Ctrl-C and `kill` only ask the run to stop, so that it saves what has been answered."""
    interrupted = Event()
    usual = {number: signal.signal(number, lambda *_: interrupted.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield interrupted
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
