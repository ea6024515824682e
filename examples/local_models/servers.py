"""The servers that the example starts on loopback. Each is stopped when its `with` block ends, however it ends."""

import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
import requests

START_SECONDS = 180
STOP_SECONDS = 10


@contextmanager
def llama_server(model_file: Path, model: str, logs: Path) -> Iterator[str]:
    """Gives the endpoint's address."""
    # Models this small gain little from more threads, and slow to a crawl when theirs compete for a core.
    options = ["--host", "127.0.0.1", "--ctx-size", "2048", "--parallel", "1", "--threads", "1"]
    command = ["llama-server", "--model", str(model_file), "--alias", model, *options]
    with _serving(command, logs / f"{Path(model).name}.log", lambda url: _answers(f"{url}/health")) as address:
        yield f"{address}/v1"


@contextmanager
def installation(folder: Path) -> Iterator[tuple[str, str]]:
    """Gives the address of a new installation, and the code that creates its first account."""
    command = [sys.executable, "-m", "evidencepack", "serve", "--data", str(folder / "data")]
    log = folder / "evidencepack.log"

    def setup_codes() -> list[str]:
        return re.findall(r"/set-up/(\w+)/", log.read_text())

    # The pages can answer a moment before the link is printed, so wait for the link.
    with _serving(command, log, lambda _: bool(setup_codes())) as address:
        yield address, setup_codes()[0]


@contextmanager
def _serving(command: list[str], log: Path, is_ready: Callable[[str], bool]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"http://127.0.0.1:{port}"
    with log.open("w") as output:
        # In a session of its own it does not see Ctrl+C, so it is told to stop only once, below.
        process = subprocess.Popen(
            [*command, "--port", str(port)], stdout=output, stderr=output, start_new_session=True
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready(address):
            if process.poll() is not None or time.monotonic() > deadline:
                ending = "\n".join(log.read_text(errors="replace").splitlines()[-5:])
                raise click.ClickException(f"A server did not start. Its log, {log}, ends:\n{ending}")
            time.sleep(0.2)
        yield address
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(STOP_SECONDS)
        process.kill()


def _answers(url: str) -> bool:
    try:
        return requests.get(url, timeout=5).ok
    except requests.RequestException:
        return False
