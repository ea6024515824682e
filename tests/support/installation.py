"""A real installation on loopback, started with the command that users run: web server, workers and file broker."""

import json
import os
import re
import subprocess
import time
from contextlib import contextmanager

import requests

from tests.support.environment import COMMAND

PASSWORD = "a fictional password"


class Installation:
    def __init__(self, process, folder):
        self.process, self.folder, self.printed = process, folder, ""
        while "Ctrl+C" not in self.printed:
            line = process.stdout.readline()
            assert line, f"It stopped while starting: {self.log}"
            self.printed += line
        self.url = re.search(r"http://127\.0\.0\.1:\d+", self.printed)[0]

    @property
    def setup_code(self):
        return re.search(r"/set-up/(\w+)/", self.printed)[1]

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def first_account(self):
        account = {"email": "chair@example.org", "name": "The chair", "password": PASSWORD}
        return Api(self.url, Api(self.url).post("set-up/", {"code": self.setup_code, "account": account})["token"])


@contextmanager
def running(folder, command="serve", **variables):
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"} | variables
    arguments = [COMMAND, command, "--data", str(folder / "data"), "--port", "0"]
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(
            arguments, stdout=subprocess.PIPE, stderr=log, text=True, env=environment, cwd=folder
        ) as process,
    ):
        try:
            yield Installation(process, folder)
        finally:
            process.terminate()


class Api:
    """A client that fails the test on any error."""

    def __init__(self, url, token="", prefix=""):
        self.url, self.token, self.prefix = url, token, prefix

    def within(self, procurement_id):
        return Api(self.url, self.token, f"procurements/{procurement_id}/")

    def send(self, method, path, body=None, file=None):
        content = {"json": body}
        if file:
            content = {"data": {"details": json.dumps(body)}, "files": {"file": (file.name, file.content)}}
        headers = {"Authorization": f"Token {self.token}"} if self.token else {}
        response = requests.request(
            method, f"{self.url}/api/{self.prefix}{path}", headers=headers, timeout=120, **content
        )
        assert response.ok, f"{method} {path}: {response.status_code} {response.text[:2000]}"
        return response.json() if "json" in response.headers.get("Content-Type", "") else response.content

    def get(self, path):
        return self.send("GET", path)

    def post(self, path, body=None, file=None):
        return self.send("POST", path, body, file)

    def put(self, path, body):
        return self.send("PUT", path, body)

    def wait_for(self, path, key, seconds=120):
        """Poll until the resource's `key` is set."""
        return wait_until(lambda: self.get(path)[key], seconds)


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "Timed out"
        time.sleep(0.1)
    return found
