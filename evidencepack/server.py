"""One command's worth of processes: the web server, a Celery worker for each queue, and Celery beat."""

import fcntl
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import IO

import django
from django.core.management import call_command

from evidencepack.core.errors import InputError
from evidencepack.installation import DATA_VARIABLE, URL_VARIABLE, data_folder

HOST = "127.0.0.1"
# Runs mostly wait for endpoints, so several share a process. Scoring and rendering keep a core busy.
WORKER_THREADS = {"runs": 16, "scoring": 1, "packs": 1}
# Jobs resume where they stopped, so nothing is gained by waiting long for them.
_STOP_SECONDS = 1
_START_SECONDS = 120


def claim_folder(folder: Path) -> IO[str]:
    """Make this the process's data folder. The claim lasts for as long as the returned file stays open."""
    os.environ[DATA_VARIABLE] = str(folder.resolve())
    try:
        lock = (data_folder() / "in-use").open("w")
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise InputError(f"Evidence Pack is already running on the data folder {folder}.") from None
    except OSError as error:
        raise InputError(f"The data folder {folder} cannot be used: {error.strerror}.") from None
    return lock


def start_django() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "evidencepack.settings"
    # Bids and held-out items are for this account alone, even in a folder that others can list.
    os.umask(0o077)
    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port), backlog=512)
    except OSError as error:
        raise InputError(
            f"Port {port} cannot be used: {os.strerror(error.errno or 0)}. Choose another with --port."
        ) from None


def serve_until_stopped(listener: socket.socket, announce: Callable[[str], None]) -> None:
    """Any process that dies is started again. Jobs that were cut short resume when their lease lapses."""
    address = f"http://{HOST}:{listener.getsockname()[1]}"
    os.environ.setdefault(URL_VARIABLE, address)
    # Workers would otherwise load every page just to check it.
    os.environ["CELERY_SKIP_CHECKS"] = "true"
    workers = [_worker_command(queue, threads) for queue, threads in WORKER_THREADS.items()]
    commands = [_web_command(listener), *workers, _beat_command()]

    def start(command: list[str]) -> "subprocess.Popen[bytes]":
        shared = [listener.fileno()] if command is commands[0] else []
        # -P keeps a checkout, or any other folder that the command is run from, off the import path.
        return subprocess.Popen([sys.executable, "-P", "-m", *command], pass_fds=shared, stdout=sys.stderr)

    for stop in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(stop, signal.default_int_handler)
    processes: list[subprocess.Popen[bytes]] = []
    with suppress(KeyboardInterrupt):
        processes += map(start, commands)
        _wait_for_pages(listener)
        announce(address)
        while True:
            time.sleep(1)
            for place, process in enumerate(processes):
                if process.poll() is not None:
                    processes[place] = start(commands[place])
    _stop(processes)


def _wait_for_pages(listener: socket.socket) -> None:
    port = listener.getsockname()[1]
    with suppress(OSError), closing(HTTPConnection(HOST, port, timeout=_START_SECONDS)) as connection:
        connection.request("GET", "/")
        connection.getresponse()


def _web_command(listener: socket.socket) -> list[str]:
    options = (
        "--workers 2 --threads 4 --preload --timeout 300 --graceful-timeout 2 --log-level error --no-control-socket"
    )
    return ["gunicorn", "evidencepack.wsgi", "--bind", f"fd://{listener.fileno()}", *options.split()]


def _worker_command(queue: str, threads: int) -> list[str]:
    options = "--pool threads --loglevel error --without-gossip --without-mingle --without-heartbeat"
    named = f"--queues {queue} --hostname {queue}@localhost --concurrency {threads}"
    return ["celery", "--quiet", "--app", "evidencepack.celery", "worker", *named.split(), *options.split()]


def _beat_command() -> list[str]:
    # This scheduler keeps no file, so there is none for a kill to damage.
    options = "--scheduler celery.beat:Scheduler --loglevel error"
    return ["celery", "--quiet", "--app", "evidencepack.celery", "beat", *options.split()]


def _stop(processes: "list[subprocess.Popen[bytes]]") -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + _STOP_SECONDS
    for process in processes:
        try:
            process.wait(max(0, deadline - time.monotonic()))
        except (subprocess.TimeoutExpired, KeyboardInterrupt):
            process.kill()
