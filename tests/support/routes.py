"""Every route of the site, from Django's resolver, and a caller who sends each one well-formed requests."""

import io
import json
import re
import unicodedata
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import get_type_hints
from unittest.mock import patch
from uuid import UUID
from zipfile import ZipFile

from django.apps import apps
from django.core import mail
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client, RequestFactory, TestCase
from django.test.client import BOUNDARY, MULTIPART_CONTENT, ClientHandler, encode_multipart
from django.urls import URLResolver, get_resolver
from pypdf import PdfReader

from apps.accounts.actions import create_token
from apps.files.models import Attachment
from evidencepack.core.errors import InputError
from tests.support.claim_documents import claim_data, fit
from tests.support.procurements import PROVENANCE, WORKLOAD, answer_rows, item_rows, json_lines_file

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE")

# A route with any other parameter fails the walk until it is listed in one of these two.
IDS = (
    "procurement_id",
    "candidate_id",
    "claim_id",
    "draft_id",
    "upload_id",
    "question_id",
    "participant_id",
    "import_id",
    "run_id",
    "benchmark_id",
    "invitation_id",
    "edition_id",
    "judge_id",
)
WORDS = {
    "section": ["verdict", "corroboration"],
    "name": ["tested"],
    "collection": ["variant"],
    "place": [0],
    "number": [1],
    "queue_name": ["sample"],
    "kind": ["items"],
    "file_format": ["csv"],
    "code": ["a-wrong-code"],
    "token": ["a-wrong-token"],
}

# In a body or a query, each of these gives way to the first of its kind in the walk, if there is one.
_THE = {
    "candidate_id": str(UUID(int=1)),
    "another_benchmark": str(UUID(int=2)),
    "task": "a-wrong-task",
    "fingerprint": "an-old-fingerprint",
    "role": "auditor",
}
QUERIES = {"tag": f"?item=q0&of={_THE['candidate_id']}", "sign_off": f"?read={_THE['fingerprint']}"}

_ACCOUNT = {"name": "A newcomer", "password": "a long enough phrase"}
# What the API's operations are sent, by the name of their body's type. Each would be accepted from the right person.
BODIES = {
    "Acceptance": {"invitation": "a-wrong-token", "account": _ACCOUNT},
    "AddendumWords": {"text": "Other words."},
    "AnswersDetails": {"provenance": PROVENANCE},
    "Approval": {"discloses_test_set": True},
    "Candidate": {"name": "Another system", "model": "another-1"},
    "Claim": claim_data({"tested.task": "Summarising"}),
    "ConnectionDetails": {"url": "https://models.example/v1", "model": "another-1"},
    "CorrectionReason": {"reason": "The work changed."},
    "IssueOptions": {},
    "Decision": {"award": None},
    "Fit": fit("mismatch").as_json(),
    "Invitee": {"email": "newcomer@example.org", "role": _THE["role"]},
    "ImportChoices": {"results": {0: {}}, "shared": claim_data()},
    "JudgeApproval": {"discloses_test_set": True},
    "JudgeDetails": {"name": "Another system", "url": "https://models.example/v1", "model": "another-1"},
    "TaskLabel": {"task": _THE["task"], "passes": True},
    "Offer": {"facts": {"data_location": "Our own servers"}},
    "Merger": {"into": _THE["another_benchmark"], "reason": "The same benchmark."},
    "ProbeRequest": {"purpose": "typos"},
    "ResponseRating": {"level": "good", "reason": "It meets the description."},
    "Separation": {"description": 0, "reason": "Another benchmark."},
    "Shortlisting": {"shortlisted": True, "reason": "Worth testing."},
    "Tagging": {"candidate": _THE["candidate_id"], "item": "q0", "tag": {"kind": "wrong_fact", "severity": "minor"}},
    "Declaration": {"interest": "none"},
    "Query": {"text": "May we bid twice?"},
    "Remark": {"text": "This reads well."},
    "Reply": {"text": "You may."},
    "SignOff": {"stance": "approve", "fingerprint": _THE["fingerprint"]},
    "NewProcurement": {"title": "Another purchase", "buyer": "Another buyer"},
    "PassageEdit": {"text": "Other words."},
    "PlanEdit": {"workload": WORKLOAD | {"population": "Only large sums."}, "reason": "The work changed."},
    "Reason": {"reason": "The work changed."},
    "Recipient": {"recipient": "An outside lab"},
    "SetUpRequest": {"code": "a-wrong-code", "account": _ACCOUNT | {"email": "newcomer@example.org"}},
    "Steering": {"order": "cancel"},
    "TestSetDetails": {"scoring": {"scorer": "number"}, "reason": "The work changed."},
    "WatchDetails": {"url": "https://models.example/v1", "model": "another-1", "discloses_test_set": True},
}

_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")
_CSRF_TOKEN = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")\w+')
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def _flattened(document, prefix=""):
    for key, value in document.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        elif value is not None:
            yield prefix + key, value


# A form ignores the fields that it does not have, so one set of answers serves every page.
FORM = {name: value for body in BODIES.values() for name, value in _flattened(body)} | {
    "award": "none",
    "result": "0",
    "benchmark": "Illuminate",
    "version.status": "not_disclosed",
    "task": "Summarising",
    "prompting.system": "Be brief.",
    "template": "Briefly: {input}",
}
_OWN_MEANINGS = {"steer_checks": {"order": "start"}, "review": {"task": _THE["task"]}, "issue": {"file": ""}}


@dataclass(frozen=True)
class Route:
    pattern: str
    page_name: str | None
    view: Callable

    @property
    def is_api(self):
        return self.pattern.startswith("/api/")

    @property
    def parameters(self):
        return _PARAMETER.findall(self.pattern)

    @property
    def methods(self):
        """Those that it has code for."""
        if self.is_api:
            return [method for method in ("GET", "POST", "PUT", "PATCH", "DELETE") if self.handler(method)]
        return ["GET", "POST"]

    def handler(self, method):
        return getattr(self.view.cls, method.lower(), None)

    def name(self, method):
        return f"{self.view.cls.__name__}.{method.lower()}" if self.is_api else self.page_name

    def paths(self, ids):
        """`ids` lists the objects for each parameter. Where there is none, an id is made up."""
        choices = []
        for name in self.parameters:
            assert name in IDS or name in WORDS, f"Give <{name}> of {self.pattern} a value in tests/support/routes.py."
            choices.append(ids.get(name) or WORDS.get(name) or [UUID(int=0)])
        query = _filled(QUERIES.get(self.page_name, ""), ids)
        return [_PARAMETER.sub("{}", self.pattern).format(*values) + query for values in product(*choices)]


def _filled(text, ids):
    for name, stand_in in _THE.items():
        text = text.replace(stand_in, str(next(iter(ids.get(name, ())), stand_in)))
    return text


def routes(resolver=None, prefix="/"):
    """All but the API's schema and its answer to an unknown address, which read no record."""
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry, prefix + str(entry.pattern))
        elif entry.name not in ("schema", "unknown"):
            yield Route(prefix + str(entry.pattern), entry.name, entry.callback)


def routes_with(*parameters):
    return [route for route in routes() if set(parameters) & set(route.parameters)]


@cache
def _payload(route, method):
    """The body and its content type."""
    if method not in ("POST", "PUT", "PATCH") or method not in route.methods:
        return b"", "application/json"
    rows = {"answers": answer_rows(50), "import": [{"benchmark": "Lantern", "value": 61.5}]}
    named = (each for word, each in rows.items() if word in route.name(method).lower())
    table = json_lines_file("rows.jsonl", next(named, [row | {"context": "Add."} for row in item_rows()]))
    file = {"file": SimpleUploadedFile(table.name, table.content)}
    if not route.is_api:
        return encode_multipart(BOUNDARY, FORM | file | _OWN_MEANINGS.get(route.page_name, {})), MULTIPART_CONTENT
    hints = get_type_hints(route.handler(method))
    kind = hints["body"].__name__ if "body" in hints else None
    details = json.dumps(BODIES.get(kind, {}))
    if hints.get("file") is Attachment:
        return encode_multipart(BOUNDARY, {"details": details} | file), MULTIPART_CONTENT
    return details.encode(), "application/json"


@dataclass(frozen=True)
class Reply:
    name: str
    method: str
    path: str
    status: int
    headers: dict[str, str]
    body: str
    changed: set[str]
    """The tables whose rows the request changed."""
    emails: list[mail.EmailMessage]

    def __str__(self):
        return f"{self.method} {self.path} ({self.status})"

    @property
    def text(self):
        return f"{self.headers}\n{self.body}"

    @property
    def request(self):
        """What was asked, whatever the ids."""
        return self.method, _UUID.sub("ID", self.path)

    @property
    def comparable(self):
        """All of the answer, but for what differs on every request and any echo of the ids that were asked for."""
        headers = {name: value for name, value in self.headers.items() if name != "Expires"}
        text = _CSRF_TOKEN.sub("", f"{self.status}\n{headers}\n{self.body}")
        return _UUID.sub(lambda found: "ID" if found[0] in self.path else found[0], text)


@cache
def _unpacked(content):
    if content.startswith(b"%PDF-"):
        pdf = PdfReader(io.BytesIO(content))
        printed = [unicodedata.normalize("NFKC", page.extract_text()) for page in pdf.pages]
        attached = [_readable(file) for files in pdf.attachments.values() for file in files]
        return "\n".join(["%PDF-", str(pdf.metadata), *printed, *attached])
    with ZipFile(io.BytesIO(content)) as archive:
        return "\n".join(_readable(archive.read(name)) for name in archive.namelist())


def _readable(content):
    """All that a reader could get from it, since a PDF or a workbook compresses its text."""
    return _unpacked(content) if content.startswith((b"%PDF-", b"PK\3\4")) else content.decode(errors="replace")


@contextmanager
def emails_sent():
    """A test never commits, so this sends the emails that wait for a commit. It wakes no worker."""
    sent, before = [], len(mail.outbox)
    with TestCase.captureOnCommitCallbacks() as waiting:
        yield sent
    for callback in waiting:
        if callback.__module__ == "apps.procurements.mail":
            callback()
    sent += mail.outbox[before:]


@contextmanager
def _offline():
    """Testing an endpoint is the one request that would ask it. Any other that tries fails the walk."""
    with (
        patch("apps.evaluations.connections.probe", side_effect=InputError("The endpoint was not asked.")),
        patch("socket.getaddrinfo", side_effect=AssertionError("A request looked up a host.")),
        patch("socket.socket.connect", side_effect=AssertionError("A request opened a connection.")),
    ):
        yield


def stored_rows():
    with connection.cursor() as cursor:
        return {
            model._meta.db_table: cursor.execute(f"SELECT * FROM {model._meta.db_table}").fetchall()
            for model in apps.get_models()
        }


class _Walker(RequestFactory):
    """Quicker than the test client, which copies every template's context. It keeps no cookie that it is sent."""

    handler = ClientHandler(enforce_csrf_checks=False)

    def request(self, **request):
        return self.handler(self._base_environ(**request))


class Caller:
    """A person with a browser and an API token, or a visitor with neither."""

    def __init__(self, user=None):
        self.client, self._authorisation = Client(raise_request_exception=False), {}
        self._walker = _Walker()
        if user:
            self.client.force_login(user)
            self._authorisation = {"Authorization": f"Token {create_token(user)}"}

    def api(self, method, path, body=None):
        return self.client.generic(method, path, json.dumps(body), "application/json", headers=self._authorisation)

    def walk(self, ids, *, among=None):
        return self._walk(ids, among, lambda route: route.methods)

    def read(self, ids, *, among=None):
        return self._walk(ids, among, lambda route: [method for method in route.methods if method == "GET"])

    def write(self, ids, *, among=None):
        return self._walk(ids, among, lambda route: [method for method in route.methods if method != "GET"])

    def _walk(self, ids, among, methods_for):
        chosen = routes() if among is None else among
        replies = self.send([(route, method, ids) for route in chosen for method in methods_for(route)])
        return [reply for to_one_route in replies for reply in to_one_route]

    def send(self, requests):
        """The replies to each (route, method, ids). Each request is undone, so that all meet the same records."""
        rows, self._walker.cookies = stored_rows(), self.client.cookies
        with _offline():
            replies = [
                [self._try(route, method, path, ids, rows) for path in route.paths(ids)]
                for route, method, ids in requests
            ]
        assert replies
        assert not (crashes := [str(reply) for each in replies for reply in each if reply.status >= 500]), crashes
        return replies

    def _try(self, route, method, path, ids, rows):
        headers = self._authorisation if route.is_api else {}
        content, content_type = _payload(route, method)
        with transaction.atomic():
            writes = connection.connection.total_changes
            with emails_sent() as emails:
                response = self._walker.generic(
                    method, path, _filled(content.decode(), ids), content_type, headers=headers
                )
            body = _readable(response.getvalue())
            after = rows if connection.connection.total_changes == writes else stored_rows()
            transaction.set_rollback(True)
        changed = set() if after is rows else {table for table in rows if after[table] != rows[table]}
        name, status = route.name(method), response.status_code
        return Reply(name, method, path, status, dict(response.headers), body, changed, emails)
