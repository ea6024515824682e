"""One person's view of a procurement, through the API and through the pages, without a server."""

import json
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from lxml import html

from apps.accounts.actions import create_token
from apps.web.pages import link


def uploaded(file):
    return SimpleUploadedFile(file.name, file.content)


class ApiClient:
    def __init__(self, actor):
        self._client = Client(headers={"Authorization": f"Token {create_token(actor.user)}"})
        self._base = f"/api/procurements/{actor.procurement_id}/"

    def _address(self, path):
        return path if path.startswith("/") else self._base + path

    def get(self, path):
        return self._client.get(self._address(path))

    def send_text(self, method, path, text):
        return self._client.generic(method, self._address(path), text, "application/json")

    def send_parts(self, path, **parts):
        return self._client.post(self._address(path), parts)

    def put(self, path, body):
        return self.send_text("PUT", path, json.dumps(body))

    def post(self, path, body=None, file=None):
        if file:
            return self.send_parts(path, details=json.dumps(body), file=uploaded(file))
        return self.send_text("POST", path, "" if body is None else json.dumps(body))


def errors(response, status=400):
    """An API refusal's messages, by field."""
    assert response.status_code == status, response.content
    return {problem["field"]: problem["message"] for problem in response.json()["errors"]}


class Page:
    def __init__(self, client, response):
        self._client, self.status, self.address = client, response.status_code, response.request["PATH_INFO"]
        self.tree = html.fromstring(response.content.decode())

    @property
    def text(self):
        return " ".join(self.tree.text_content().split())

    @property
    def errors(self):
        """The error summary's lines, by the field that each links to."""
        lines = self.tree.xpath("//*[@class='error-summary']//li")
        return {"".join(line.xpath("a/@href")).removeprefix("#field-"): line.text_content() for line in lines}

    @property
    def values(self):
        """What a browser would send if the page's form were submitted as it stands."""
        (form,) = self.tree.xpath("//form[@novalidate]")
        values = {}
        for name, value in form.form_values():
            values[name] = [*values[name], value] if name in ("column", "role") and name in values else [value]
        return {name: each[0] if len(each) == 1 else each for name, each in values.items()}

    def submit(self, typed=None):
        return Page(self._client, self._client.post(self.address, self.values | (typed or {}), follow=True))


class Browser:
    def __init__(self, actor):
        self._actor, self._client = actor, Client()
        self._client.force_login(actor.user)

    def open(self, page, *arguments):
        return Page(self._client, self._client.get(link(self._actor, page, *arguments), follow=True))

    def press(self, page, *arguments):
        """A button that is a form of its own."""
        return Page(self._client, self._client.post(link(self._actor, page, *arguments), follow=True))


def stored_files():
    return set(Path(settings.MEDIA_ROOT).glob("*"))


def _everything():
    tables = [model for model in apps.get_models() if model.__module__.startswith("apps.")]
    return {model.__name__: list(model.objects.order_by("pk").values_list()) for model in tables}, stored_files()


@contextmanager
def nothing_stored():
    rows, files = _everything()
    yield
    rows_after, files_after = _everything()
    assert [table for table in rows if rows[table] != rows_after[table]] == []
    assert files_after == files
