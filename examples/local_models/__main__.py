"""Evaluate two real SmolLM2 models, served by llama.cpp, on fictional comments. Then sign and verify the pack."""

import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from examples.local_models import procurement, servers
from examples.local_models.convert import convert, download

MODELS = ["HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-360M-Instruct"]


def model_file(model: str, folder: Path) -> Path:
    """Named after the model's revision, and made only once."""
    click.echo(f"Getting {model}")
    try:
        published = download(model)
    except OSError as error:
        raise click.ClickException(f"{model} could not be downloaded from Hugging Face. {error}") from None
    file = folder / model / f"{published.name}.gguf"
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        convert(published, file)
    return file


def evaluate(files: dict[str, Path], folder: Path) -> None:
    with servers.installation(folder) as (address, setup_code):
        chair = procurement.start_procurement(address, setup_code)
        candidates = {model: procurement.enter(chair, model, revision=file.stem) for model, file in files.items()}
        procurement.start_evaluation(chair)
        for model, file in files.items():
            click.echo(f"Asking {model}")
            with servers.llama_server(file, model, logs=folder) as url:
                procurement.ask(chair, candidates[model], model, url)
        for result in procurement.decide(chair):
            click.echo(f"{result['name']} is right on {result['right']} of {result['items']}")
        (folder / "pack.pdf").write_bytes(procurement.issue_pack(chair))
        (folder / "trust.pem").write_bytes(procurement.certificate(address))


@click.command(help=__doc__)
@click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    default="dist/local-models",
    show_default=True,
    help="Where to keep the converted models, and a new folder for each run.",
)
def main(out: Path) -> None:
    if not shutil.which("llama-server"):
        raise click.ClickException(
            "llama-server is not on your PATH. Install llama.cpp, with `brew install llama.cpp` "
            "or `conda install -c conda-forge llama.cpp`, and run this again."
        )
    # Treated as Ctrl+C, these unwind the `with` blocks that stop the servers.
    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    files = {model: model_file(model, out) for model in MODELS}
    folder = out / Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M-"), dir=out)).name
    click.echo(f"Starting Evidence Pack. Its data and the servers' logs go in {folder}")
    evaluate(files, folder)
    pack, trust = folder / "pack.pdf", folder / "trust.pem"
    click.echo(f"\nThe signed pack is {pack}\n")
    sys.exit(subprocess.call([sys.executable, "-m", "evidencepack", "verify", pack, "--trust", trust]))


if __name__ == "__main__":
    main()
