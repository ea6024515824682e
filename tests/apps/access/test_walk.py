"""Every route, as people who have no business with what it holds. They cannot even tell that it exists."""

import pytest

from tests.apps.access.roles import rules
from tests.apps.access.stages import tender_at
from tests.apps.access.tender import OBJECT_IDS, WITHDRAWN, sightings
from tests.support.procurements import Purchase
from tests.support.routes import METHODS, Caller, Route, routes_with

pytestmark = pytest.mark.django_db

# Between them, these hold every kind of object.
sealed_and_issued = pytest.mark.parametrize("stage", ["submitted", "issued"])


def assert_harmless(replies, *, may_see=()):
    assert {name: where for name, where in sightings(replies).items() if name not in may_see} == {}
    assert {str(reply): reply.changed for reply in replies if reply.changed or reply.emails} == {}


def answers_to_made_up_ids(caller, among, procurement_id=None):
    ids = {"procurement_id": [procurement_id]} if procurement_id else {}
    return {reply.request: reply.comparable for reply in caller.walk(ids, among=among)}


def assert_answered_alike(replies, made_up):
    assert made_up.keys() <= {reply.request for reply in replies}
    assert [str(real) for real in replies if made_up.get(real.request, real.comparable) != real.comparable] == []


@pytest.fixture(scope="module")
def once():
    """For what an outsider is told of made-up ids, which does not depend on the phase of the tender."""
    known = {}
    return lambda key, ask: known[key] if key in known else known.setdefault(key, ask())


def neighbour():
    """The chair of another procurement, at the stage where a chair may do the most."""
    return Purchase("closed").chair


@sealed_and_issued
@pytest.mark.parametrize("who", ["visitor", "chair"])
def test_a_procurement_does_not_exist_for_someone_outside_it(stage, who, once):
    tender = tender_at(stage)
    caller, inside = Caller(None if who == "visitor" else neighbour().user), routes_with("procurement_id")
    replies = caller.walk(tender.ids, among=inside)

    assert {reply.status for reply in replies} == ({302, 401} if who == "visitor" else {404})
    assert_harmless(replies)
    assert_answered_alike(replies, once(("outside", who), lambda: answers_to_made_up_ids(caller, inside)))


@sealed_and_issued
def test_its_objects_do_not_exist_under_another_procurement(stage, once):
    tender, outsider, objects = tender_at(stage), neighbour(), routes_with(*OBJECT_IDS)
    caller = Caller(outsider.user)
    replies = caller.walk(tender.ids | {"procurement_id": [outsider.procurement_id]}, among=objects)

    assert_harmless(replies)
    made_up = once("next door", lambda: answers_to_made_up_ids(caller, objects, outsider.procurement_id))
    assert_answered_alike(replies, made_up)


@pytest.mark.parametrize("stage", ["submitted", "reasoned", "issued"])
def test_a_rivals_objects_and_the_committees_do_not_exist_for_a_vendor(stage):
    tender, objects = tender_at(stage), routes_with(*OBJECT_IDS)
    own_debrief = tender.ids_of("the rival's debrief")["edition_id"]
    ids = tender.ids | {"edition_id": [each for each in tender.ids["edition_id"] if each not in own_debrief]}
    caller = Caller(tender.harbor.user)
    replies = caller.walk(ids, among=objects)

    assert_harmless(replies, may_see={"title"})
    assert_answered_alike(replies, answers_to_made_up_ids(caller, objects, tender.procurement.id))


@pytest.mark.parametrize(("stage", "who"), [("reasoned", "chair"), ("issued", "auditor")])
def test_a_withdrawn_bid_never_exists_for_the_buyer(stage, who):
    tender = tender_at(stage)
    withdrawn = tender.others["withdrawn"]
    caller, objects = Caller(getattr(tender, who).user), routes_with(*withdrawn)
    replies = caller.walk(withdrawn | {"procurement_id": [tender.procurement.id]}, among=objects)

    assert WITHDRAWN.isdisjoint(sightings(replies))
    assert_answered_alike(replies, answers_to_made_up_ids(caller, objects, tender.procurement.id))


def test_a_method_without_a_row_gives_a_vendor_nothing():
    tender = tender_at("submitted")
    ruled = {(rule.route.name(rule.method), rule.method) for rule in rules()}
    # A page has one function for all methods, so two stand for the rest.
    requests = [
        (route, method, tender.ids)
        for route in routes_with("procurement_id")
        for method in (METHODS if route.is_api else ("POST", "DELETE"))
        if (route.name(method), method) not in ruled
    ]
    replies = [reply for each in Caller(tender.harbor.user).send(requests) for reply in each]

    assert_harmless(replies, may_see={"title", "plan", "general_answer"})


def test_a_route_with_a_new_kind_of_parameter_stops_the_walk():
    with pytest.raises(AssertionError, match="Give <parcel_id>"):
        Route("/parcels/<uuid:parcel_id>/", "parcel", print).paths({})
