import inspect
import re
from collections import defaultdict
from dataclasses import is_dataclass
from enum import Enum
from typing import get_args, get_type_hints

import pytest
from django.core.management import call_command
from jsonschema import Draft202012Validator
from pydantic import BaseModel

from apps.api.errors import Errors
from apps.api.operations import Resource
from tests.apps.clients import ApiClient
from tests.support.claim_documents import claim_data
from tests.support.environment import ROOT
from tests.support.procurements import Purchase

PROCUREMENT = "/api/procurements/{procurement_id}/"


@pytest.fixture
def schema(client):
    """As a visitor with no token gets it."""
    response = client.get("/api/schema/?format=json")
    assert response.status_code == 200
    return response.json()


def faults(schema, content, value):
    validator = Draft202012Validator(content["application/json"]["schema"] | {"components": schema["components"]})
    return [f"{error.json_path}: {error.message}" for error in validator.iter_errors(value)]


def named_types(kind, found):
    if inspect.isclass(kind) and not get_args(kind):
        if kind in found or not (issubclass(kind, BaseModel | Enum) or is_dataclass(kind)):
            return found
        found.add(kind)
        if issubclass(kind, BaseModel):
            inner = [field.annotation for field in kind.model_fields.values()]
        else:
            inner = get_type_hints(kind).values()
    else:
        inner = get_args(kind)
    for each in inner:
        named_types(each, found)
    return found


def test_the_schema_is_valid_and_draws_no_warnings(capsys):
    call_command("spectacular", "--validate", "--fail-on-warn")
    printed = capsys.readouterr()
    assert printed.out.startswith("openapi: 3.1.0")
    assert printed.err == ""


def test_every_reference_leads_to_a_component(schema):
    referred_to = set(re.findall(r"'\$ref': '([^']+)'", str(schema)))
    assert referred_to - {f"#/components/schemas/{name}" for name in schema["components"]["schemas"]} == set()


def test_no_two_documents_share_a_component_name(schema):
    """The schema would silently describe one of them with the other's fields."""
    found = named_types(Errors, set())
    for resource in Resource.__subclasses__():
        for method in {"get", "post", "put", "delete"} & set(vars(resource)):
            for hint in get_type_hints(getattr(resource, method)).values():
                named_types(hint, found)
    modules = defaultdict(set)
    for kind in found:
        modules[kind.__name__].add(kind.__module__)
    assert {"Pack", "Statement", "Problem", "Scale"} <= set(modules) & set(schema["components"]["schemas"])
    assert {name: where for name, where in modules.items() if len(where) > 1} == {}


@pytest.mark.django_db
def test_real_responses_match_the_schema(schema):
    chair = ApiClient(Purchase("decided").chair)
    chair.post("pack/issue/")
    chair.post("invitations/", {"email": "late@example.org", "role": "auditor"})
    paths = [path.removeprefix(PROCUREMENT) for path, methods in schema["paths"].items() if "get" in methods]
    files = ("pack/pdf/", "pack/draft/pdf/", "debrief/", "answers/export/")
    readable = [path for path in paths if "{" not in path and not path.startswith("/") and path not in files]
    assert len(readable) > 10
    # This purchase has no rubric, so there is nothing to review, and only a vendor has a receipt.
    refused = dict.fromkeys(["reviews/", "reviews/next/", "receipt/"], "403")
    for path in readable:
        described = schema["paths"][PROCUREMENT + path]["get"]["responses"][refused.get(path, "200")]["content"]
        assert faults(schema, described, chair.get(path).json()) == [], path


def test_the_schema_allows_a_claims_conditions_as_plain_text_as_the_api_does(schema):
    described = schema["paths"][PROCUREMENT + "candidates/{candidate_id}/claims/"]["post"]["requestBody"]["content"]
    assert faults(schema, described, claim_data()) == []


def test_every_call_in_the_guide_exists(schema):
    calls = re.findall(r"`(GET|POST|PUT|DELETE) ([^`]+)`", (ROOT / "docs" / "api.md").read_text(encoding="utf-8"))
    known = {
        (method.upper(), re.sub(r"\{\w+\}", "{}", path.removeprefix(PROCUREMENT)))
        for path, methods in schema["paths"].items()
        for method in methods
    }
    assert len(calls) > 15
    assert {(method, re.sub(r"\{\w+\}", "{}", path)) for method, path in calls} - known == set()
