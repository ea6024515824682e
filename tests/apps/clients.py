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
from apps.jobs.tasks import run_waiting_jobs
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


def accepted(response):
    """What the API answered to a request that must succeed."""
    assert response.status_code in (200, 201, 204), response.content
    body = response.json() if response.content else None
    return body["results"] if body and set(body) == {"results"} else body


def analysis_for(actor):
    """The results, once the workers have caught up."""
    run_waiting_jobs()
    return accepted(ApiClient(actor).get("results/"))["analysis"]


def errors(response, status=400):
    """An API refusal's messages, by field."""
    assert response.status_code == status, response.content
    return {problem["field"]: problem["message"] for problem in response.json()["errors"]}


def _words(element):
    return " ".join(element.text_content().split())


class Page:
    def __init__(self, client, response):
        self._client, self.status, self.address = client, response.status_code, response.request["PATH_INFO"]
        self._query = response.request["QUERY_STRING"]
        self.tree = html.fromstring(response.content.decode() or "<html/>")

    @property
    def text(self):
        return _words(self.tree)

    @property
    def sections(self):
        """The text of each of the pack's sections, by its name."""
        found = self.tree.xpath("//section[starts-with(@id, 'section-')]")
        return {each.get("id").removeprefix("section-"): _words(each) for each in found}

    @property
    def errors(self):
        """The error summary's lines, by the field that each links to."""
        lines = self.tree.xpath("//*[@class='error-summary']//li")
        return {"".join(line.xpath("a/@href")).removeprefix("#field-"): line.text_content() for line in lines}

    @property
    def values(self):
        """What a browser would send if the page's form were submitted as it stands."""
        (form,) = self.tree.xpath("//form[@novalidate]")
        # lxml reads a chosen option's empty value as "on".
        values, empty = {}, form.xpath(".//input[@type='radio' and @checked and @value='']/@name")
        for name, value in form.form_values():
            values[name] = [*values[name], value] if name in ("column", "role") and name in values else [value]
        return {name: each[0] if len(each) == 1 else each for name, each in values.items()} | dict.fromkeys(empty, "")

    def submit(self, typed=None, *, follow=True):
        sent = self.values | (typed or {})
        return Page(self._client, self._client.post(self.address, sent, follow=follow, QUERY_STRING=self._query))

    def save(self, typed=None):
        """Submit a form that must be accepted."""
        page = self.submit(typed)
        assert page.status == 200, page.errors or page.text
        return page


class Browser:
    def __init__(self, actor):
        self._actor, self._client = actor, Client()
        self._client.force_login(actor.user)

    def fetch(self, page, *arguments, **query):
        return self._client.get(link(self._actor, page, *arguments), query, follow=True)

    def open(self, page, *arguments, **query):
        return Page(self._client, self.fetch(page, *arguments, **query))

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
