"""The first account, and the example's roles."""

import pytest
from django.contrib.auth import get_user

from apps.accounts.models import User
from apps.accounts.permissions import setup_code
from tests.support.procurements import Purchase
from tests.support.routes import METHODS, Caller, routes

pytestmark = pytest.mark.django_db

SWITCH = "/example/switch-role/"


@pytest.fixture(params=["page", "api"])
def set_up(request):
    def set_up(code, email="first@example.org"):
        account = {"name": "The first", "email": email, "password": "a long enough phrase"}
        if request.param == "page":
            return Caller().client.post(f"/set-up/{code}/", account).status_code
        return Caller().api("POST", "/api/set-up/", {"code": code, "account": account}).status_code

    return set_up


def test_the_first_account_needs_the_printed_code(set_up):
    assert [set_up(code) for code in ("wrong", setup_code()[:-1], setup_code() + "0")] == [403] * 3
    assert not User.objects.exists()


def test_the_code_works_once(set_up):
    assert set_up(setup_code()) in (201, 302)
    assert set_up(setup_code(), "second@example.org") == 403
    assert list(User.objects.values_list("email", "may_start_procurements")) == [("first@example.org", True)]


def test_no_page_gives_the_code_away_or_makes_an_account_without_it():
    replies = Caller().walk({}, among=[route for route in routes() if "procurement_id" not in route.parameters])

    assert [str(reply) for reply in replies if setup_code() in reply.text or reply.changed] == []


@pytest.fixture
def example():
    purchase = Purchase()
    User.objects.update(is_example=True)
    return purchase


def test_switching_roles_does_not_exist_outside_the_demo(client, example):
    form = "application/x-www-form-urlencoded"
    statuses = {method: client.generic(method, SWITCH, "role=chair", form).status_code for method in METHODS}

    assert not get_user(client).is_authenticated
    assert statuses == dict.fromkeys(METHODS, 404)


def test_the_demo_switches_only_to_the_examples_people(client, settings, example):
    settings.DEMO = True
    real = Purchase("planned")
    theirs = {"procurement": real.procurement.id}

    assert client.post(SWITCH, theirs | {"role": "auditor"}).status_code == 404
    assert client.post(SWITCH, theirs | {"role": "chair"}).url == "/"
    assert get_user(client) == example.chair.user
