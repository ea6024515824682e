"""Each rule is tried through the page and through the API."""

from datetime import timedelta

import pytest
from django.utils import timezone

from apps.accounts.documents import NewAccount
from apps.accounts.models import User
from apps.workflow.invitations import accept_invitation, invitation_for
from tests.support.procurements import Purchase, person
from tests.support.routes import Caller

pytestmark = pytest.mark.django_db

ACCOUNT = {"name": "A newcomer", "password": "a long enough phrase"}
NEWCOMER = "newcomer@example.org"


@pytest.fixture(params=["page", "api"])
def accept(request):
    """Whether the link let this user in, or someone new when there is no user."""

    def accept(token, user=None):
        caller = Caller(user)
        if request.param == "page":
            status = caller.client.post(f"/invitations/{token}/", {} if user else ACCOUNT).status_code
        else:
            body = {"invitation": token, "account": None if user else ACCOUNT}
            status = caller.api("POST", "/api/acceptances/", body).status_code
        assert status in (201, 302, 400, 403)
        return status < 400

    return accept


def address(actor):
    return f"/api/procurements/{actor.procurement_id}/invitations/"


def ask_to_invite(sender, role="member", email=NEWCOMER, vendor=""):
    return Caller(sender.user).api("POST", address(sender), {"email": email, "role": role, "vendor": vendor})


def link_from(sender, *arguments, **named):
    return ask_to_invite(sender, *arguments, **named).json()["invitation"]


def roles_of(purchase, email=NEWCOMER):
    return list(purchase.procurement.participants.filter(user__email=email).values_list("role", flat=True))


def test_a_link_works_once(accept):
    purchase = Purchase()
    token = link_from(purchase.chair)

    assert accept(token)
    assert not accept(token)
    assert not accept(token, User.objects.get(email=NEWCOMER))
    assert roles_of(purchase) == ["member"]


@pytest.mark.parametrize(("days", "works"), [(13.9, True), (14.1, False)])
def test_a_link_lasts_fourteen_days(accept, monkeypatch, days, works):
    token, then = link_from(Purchase().chair), timezone.now() + timedelta(days=days)
    monkeypatch.setattr(timezone, "now", lambda: then)

    assert accept(token) == works
    assert User.objects.filter(email=NEWCOMER).exists() == works


def test_a_withdrawn_or_replaced_link_is_dead(accept):
    chair = Purchase().chair
    replaced, withdrawn = link_from(chair), link_from(chair)

    assert not accept(replaced)
    assert Caller(chair.user).api("DELETE", f"{address(chair)}{invitation_for(withdrawn).id}/").status_code == 204
    assert not accept(withdrawn)


def test_a_link_refuses_another_account_and_still_works_for_the_right_one(accept):
    purchase, invited, other = Purchase(), person("Invited"), person("Other")
    token = link_from(purchase.chair, email=invited.email.upper())

    assert not accept(token, other)
    assert accept(token, invited)
    assert (roles_of(purchase, other.email), roles_of(purchase, invited.email)) == ([], ["member"])


def test_a_link_cannot_set_the_password_of_an_existing_account(accept):
    purchase, invited = Purchase(), person("Invited")

    assert not accept(link_from(purchase.chair, email=invited.email))
    assert not User.objects.get(id=invited.id).check_password(ACCOUNT["password"])
    assert roles_of(purchase, invited.email) == []


@pytest.mark.parametrize("who", ["chair", "member", "auditor", "harbor"])
def test_nobody_gets_a_second_role(accept, who):
    purchase = Purchase("planned")
    holder = getattr(purchase, who)

    # The vendor gets its link as for any address, or it would learn who takes part.
    assert not accept(link_from(purchase.northlight, "vendor", holder.user.email), holder.user)
    assert roles_of(purchase, holder.user.email) == [holder.role]


@pytest.mark.parametrize("spelling", ["Northlight", "NORTHLIGHT", " northlight "])
def test_the_chair_cannot_add_to_a_vendor_that_has_joined(spelling):
    refused = ask_to_invite(Purchase("planned").chair, "vendor", vendor=spelling)

    assert refused.status_code == 400
    assert "only Northlight can add its colleagues" in refused.text


def test_the_chairs_other_links_die_when_a_vendor_joins(accept):
    purchase = Purchase()
    spare = link_from(purchase.chair, "vendor", vendor="Lantern")
    purchase.join("vendor", "Lantern's bid manager", "Lantern")

    assert not accept(spare)


def test_a_vendors_colleague_joins_that_vendor_whichever_it_names(accept):
    purchase = Purchase("submitted")

    assert accept(link_from(purchase.harbor, "vendor", vendor="Northlight"))
    colleague = Caller(User.objects.get(email=NEWCOMER))
    listed = colleague.api("GET", f"/api/procurements/{purchase.procurement.id}/candidates/").json()["results"]
    assert [each["name"] for each in listed] == ["Harbor 70B"]


@pytest.mark.parametrize("role", ["chair", "member", "auditor"])
def test_a_vendor_cannot_invite_to_the_buyers_side(role):
    assert ask_to_invite(Purchase("planned").harbor, role).status_code == 403


@pytest.mark.parametrize(("role", "vendor"), [("chair", ""), ("member", ""), ("auditor", ""), ("vendor", "Lantern")])
def test_only_a_chairs_link_lets_its_holder_start_procurements(accept, role, vendor):
    assert accept(link_from(Purchase().chair, role, vendor=vendor))
    assert User.objects.get(email=NEWCOMER).may_start_procurements == (role == "chair")


@pytest.mark.parametrize(("role", "vendor", "stage"), [("vendor", "Lantern", "closed"), ("chair", "", "decided")])
def test_an_old_link_lets_nobody_in_once_such_a_link_could_not_be_made(accept, role, vendor, stage):
    purchase = Purchase("planned")
    token = link_from(purchase.chair, role, vendor=vendor)
    purchase.advance_to(stage)

    assert ask_to_invite(purchase.chair, role, "other@example.org", vendor).status_code == 403
    assert not accept(token)


def test_a_vendor_cannot_shut_a_rival_out_by_taking_its_address_first(accept):
    purchase = Purchase("planned")
    rivals_link = link_from(purchase.chair, "vendor", vendor="Lantern")
    # Harbor keeps the link that it made for its rival's address, and opens it itself.
    squatter = NewAccount(name="Not the rival", password="another long phrase")
    accept_invitation(link_from(purchase.harbor, "vendor"), person=squatter)

    assert accept(rivals_link)
