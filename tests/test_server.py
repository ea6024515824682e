"""`evidencepack serve`, as a process."""

import os
import signal
import socket
import subprocess

import pytest
import requests

from tests.support.environment import evidencepack, program
from tests.support.installation import running, wait_until


def living_processes():
    """Each process's parent and command line, by its id."""
    listing = subprocess.run([program("ps"), "-Awwo", "pid=,ppid=,stat=,args="], capture_output=True, text=True).stdout
    rows = (line.split(maxsplit=3) for line in listing.splitlines())
    return {int(pid): (int(parent), command) for pid, parent, state, command in rows if not state.startswith("Z")}


def descendants(ancestor, processes):
    found = {}
    for pid, (parent, command) in processes.items():
        if parent == ancestor:
            found |= {pid: command} | descendants(pid, processes)
    return found


def started_by(installation, words=""):
    family = descendants(installation.process.pid, living_processes())
    return {pid for pid, command in family.items() if words in command}


@pytest.fixture(scope="module")
def installation(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    # Made beforehand, as a user might, so that others can list it.
    (folder / "data").mkdir()
    (folder / "data").chmod(0o755)
    with running(folder) as started:
        yield started


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        port = occupant.getsockname()[1]
        result = evidencepack("serve", "--data", tmp_path, "--port", port)
    assert result.returncode == 2
    assert f"Port {port} cannot be used: Address already in use. Choose another with --port." in result.stderr


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = evidencepack("serve", "--data", tmp_path / "file" / "data", "--port", 0)
    assert result.returncode == 2
    assert f"The data folder {tmp_path / 'file' / 'data'} cannot be used" in result.stderr


def test_a_folder_in_use_is_named_and_its_server_carries_on(installation):
    result = evidencepack("serve", "--data", installation.folder / "data", "--port", 0)
    assert result.returncode == 2
    assert f"already running on the data folder {installation.folder / 'data'}" in result.stderr
    assert requests.get(installation.url, timeout=30).ok


def test_secrets_keys_and_data_are_private_to_their_owner(installation):
    installation.first_account()
    data = installation.folder / "data"
    contents = [path for path in data.rglob("*") if path.stat().st_size or path.is_dir()]
    assert {"secrets", "keys", "evidencepack.sqlite3"} <= {path.name for path in contents}
    assert [path for path in contents if path.stat().st_mode & 0o077] == []
    assert (data / "secrets" / "django").read_text() not in installation.printed + installation.log


def test_a_worker_that_dies_is_started_again(installation):
    (worker,) = started_by(installation, "--queues scoring")
    os.kill(worker, signal.SIGKILL)
    assert len(wait_until(lambda: started_by(installation, "--queues scoring") - {worker}, 20)) == 1


def test_sigterm_stops_every_process(installation):
    """This comes last, because it ends the installation that the others share."""
    # Three Celery workers, beat, and the web server with its two.
    wait_until(lambda: len(started_by(installation)) == 7, 20)
    family = started_by(installation)
    installation.process.terminate()
    assert installation.process.wait(20) == 0
    assert wait_until(lambda: not family & set(living_processes()), 5)
