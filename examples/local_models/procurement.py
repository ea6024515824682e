"""A whole procurement through the REST API: from the first account, through live runs, to a signed pack."""

import json
import secrets
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import requests

HERE = Path(__file__).parent
TEST_SET = {
    "scoring": {"scorer": "label"},
    "provenance": {
        "unit": "One fictional comment from a library visitor",
        "sampling": "Not a sample. A language model wrote 60 easy, fictional comments, half of them positive.",
        "key_verified_by": "Nobody: the key is model-labelled",
        "prior_use": "never",
    },
}


@dataclass
class Api:
    url: str
    token: str = ""

    def send(self, method: str, path: str, **content: Any) -> requests.Response:
        headers = {"Authorization": f"Token {self.token}"} if self.token else {}
        response = requests.request(method, self.url + path, headers=headers, timeout=120, **content)
        if not response.ok:
            raise click.ClickException(f"{method} {path} was refused with {response.status_code}: {response.text}")
        return response

    def call(self, method: str, path: str, **body: Any) -> Any:
        response = self.send(method, path, json=body or None)
        return response.json() if response.content else None

    def wait_for(self, path: str, key: str, job: str) -> Any:
        """Poll until `key` is set, unless the job that sets it fails or pauses."""
        while not (found := self.call("GET", path))[key]:
            if problem := found.get("paused_because") or (found[job] and found[job]["error"]):
                raise click.ClickException(f"The {job} stopped: {problem}")
            time.sleep(0.5)
        return found[key]


def start_procurement(address: str, setup_code: str) -> Api:
    """Gives the chair's client, whose paths are relative to the procurement."""
    api = Api(f"{address}/api/")
    account = {"email": "chair@example.org", "name": "The fictional chair", "password": secrets.token_urlsafe()}
    api.token = api.call("POST", "set-up/", code=setup_code, account=account)["token"]
    procurement = api.call("POST", "procurements/", title="Sorting visitors' comments", buyer="Fictional Town Library")
    chair = Api(f"{api.url}procurements/{procurement['id']}/", api.token)
    chair.call("PUT", "plan/", **json.loads((HERE / "plan.json").read_bytes()))
    with (HERE / "fictional-comments.csv").open("rb") as file:
        chair.send("POST", "test-sets/", files={"file": file}, data={"details": json.dumps(TEST_SET)})
    return chair


def enter(chair: Api, model: str, revision: str) -> str:
    """Gives the candidate's id."""
    candidate = {
        "name": model.partition("/")[2].removesuffix("-Instruct"),
        "model": f"{model}, revision {revision[:10]}",
        "quantisation": "8-bit (Q8_0)",
        "surroundings": "llama.cpp on one thread",
    }
    return chair.call("POST", "candidates/", **candidate)["id"]


def start_evaluation(chair: Api) -> None:
    chair.call("POST", "start-evaluation/")


def ask(chair: Api, candidate: str, model: str, url: str) -> None:
    chair.call("PUT", f"candidates/{candidate}/endpoint/", url=url, model=model, token_cap=64, concurrency=1)
    run = chair.call("POST", f"candidates/{candidate}/runs/", discloses_test_set=True)
    chair.wait_for(f"runs/{run['id']}/", "counts", job="asking")


def decide(chair: Api) -> list[dict[str, Any]]:
    """Gives each candidate's results."""
    results = chair.wait_for("results/", "analysis", job="scoring")["candidates"]
    reasons = "This is a trial on fictional comments. We make no award until the candidates have sorted real ones."
    chair.call("PUT", "passages/verdict/", text=reasons, citations=[f"result:{each['key']}" for each in results])
    chair.call("POST", "decision/", award=None)
    return results


def issue_pack(chair: Api) -> bytes:
    chair.call("POST", "pack/issue/")
    chair.wait_for("pack/issue/", "fingerprint", job="signing")
    return chair.send("GET", "pack/pdf/").content


def certificate(address: str) -> bytes:
    return Api(address).send("GET", "/trust/trust.pem").content
