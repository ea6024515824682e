"""Every route, in every phase, as people who have no business with what it holds."""

import pytest

from tests.apps.access.tender import BID, CLAIM, MARKERS, OFFER, TEST_SET, sightings
from tests.support.procurements import Purchase
from tests.support.routes import IDS, Caller, Route, routes, routes_with

pytestmark = pytest.mark.django_db

in_every_phase = pytest.mark.parametrize(
    "tender", ["planned", "submitted", "submitted, then cancelled", "reasoned", "issued"], indirect=True
)
_PLANNED = {"title", "plan", "vendor", "bidder", "member", *TEST_SET}
ON_SHOW = {
    "planning": _PLANNED | {"upload", "invitee"},
    "open": _PLANNED | BID | CLAIM | OFFER | {"upload", "invitee", "colleague", "draft", "import"},
    "cancelled": _PLANNED | BID | CLAIM | OFFER,
    "evaluation": set(MARKERS) - {"draft", "import", "pdf"},
    "decided": set(MARKERS) - {"draft", "import", "upload", "colleague"},
}
# No page prints a misuse set's items. The chair gets them by a recorded export.
ONLY_EXPORTED = {"misuse_item"}
OBJECT_IDS = [name for name in IDS if name != "procurement_id"]

# Anyone may make a token, sign out, or start a procurement if they are a chair.
OWN_BUSINESS = {"account", "account_logout", "start_procurement", "Procurements.post"}
# So may a vendor add to its own bid.
OWN_BID = {"add_candidate", "Candidates.post", "invite"}


def assert_harmless(replies, *, may_see=(), may_do=OWN_BUSINESS):
    assert {name: where for name, where in sightings(replies).items() if name not in may_see} == {}
    assert {str(reply): reply.changed for reply in replies if reply.changed and reply.name not in may_do} == {}


def answers_to_made_up_ids(caller, among, procurement_id=None):
    ids = {"procurement_id": [procurement_id]} if procurement_id else {}
    return {reply.request: reply.comparable for reply in caller.walk(ids, among=among)}


@pytest.fixture(scope="module")
def once():
    """For what an outsider is told of made-up ids, which does not depend on the phase of the tender."""
    known = {}
    return lambda key, ask: known[key] if key in known else known.setdefault(key, ask())


def assert_answered_alike(replies, made_up):
    assert made_up.keys() <= {reply.request for reply in replies}
    assert [str(real) for real in replies if made_up.get(real.request, real.comparable) != real.comparable] == []


def neighbour(role):
    """Someone in a procurement where their role may do the most."""
    return getattr(Purchase("closed"), role)


def tries_every_method(tender):
    """The methods that a route has no code for take most of the time, so they are sent only while bids are open."""
    return tender.procurement.phase == "open"


def apart_from(chosen):
    return [route for route in routes() if route not in chosen]


@in_every_phase
@pytest.mark.parametrize("who", ["visitor", "member", "chair"])
def test_a_procurement_does_not_exist_for_someone_outside_it(tender, who, once):
    caller, inside = Caller(None if who == "visitor" else neighbour(who).user), routes_with("procurement_id")
    replies = caller.walk(tender.ids, among=inside, every_method=tries_every_method(tender))

    assert {reply.status for reply in replies} == ({302, 401} if who == "visitor" else {404})
    assert_harmless(
        replies + caller.walk(tender.ids, among=apart_from(inside), every_method=tries_every_method(tender))
    )
    assert_answered_alike(replies, once(("outside", who), lambda: answers_to_made_up_ids(caller, inside)))


@in_every_phase
@pytest.mark.parametrize("who", ["member", "chair"])
def test_its_objects_do_not_exist_under_another_procurement(tender, who, once):
    outsider, objects = neighbour(who), routes_with(*OBJECT_IDS)
    caller, ids = Caller(outsider.user), tender.ids | {"procurement_id": [outsider.procurement_id]}
    replies = caller.walk(ids, among=objects, every_method=tries_every_method(tender))

    assert_harmless(replies, may_do=())
    made_up = once(("next door", who), lambda: answers_to_made_up_ids(caller, objects, outsider.procurement_id))
    assert_answered_alike(replies, made_up)


@in_every_phase
def test_a_vendor_learns_nothing_of_its_rival_the_test_set_or_the_committee(tender):
    caller, objects = Caller(tender.harbor.user), routes_with(*OBJECT_IDS)
    replies = caller.walk(tender.ids, among=objects, every_method=tries_every_method(tender))
    published = {"title", "plan"} if tender.procurement.opened_at else {"title"}

    assert_harmless(replies, may_see=published, may_do=())
    assert_harmless(
        caller.walk(tender.ids, among=apart_from(objects), every_method=tries_every_method(tender)),
        may_see=published,
        may_do=OWN_BUSINESS | OWN_BID,
    )
    assert_answered_alike(replies, answers_to_made_up_ids(caller, objects, tender.procurement.id))


@in_every_phase
def test_the_rightful_readers_do_see_every_marker(tender):
    seen = sightings(
        reply for each in (tender.northlight, tender.chair) for reply in Caller(each.user).read(tender.ids)
    )

    assert set(seen) == ON_SHOW[tender.procurement.phase] - ONLY_EXPORTED


def test_a_route_with_a_new_kind_of_parameter_stops_the_walk():
    with pytest.raises(AssertionError, match="Give <parcel_id>"):
        Route("/parcels/<uuid:parcel_id>/", "parcel", print).paths({})
