"""Where the tender's markers show: in pages, API replies, error messages, exports, PDFs and emails."""

import pytest

from tests.apps.access.roles import ALWAYS, CELLS, PEOPLE, STAGES, VISITOR, attempts, replies_to
from tests.apps.access.stages import emails_until, tender_at
from tests.apps.access.tender import (
    CLAIM,
    CLARIFICATION,
    MARKERS,
    QUESTIONS,
    TEST_SET,
    WITHDRAWN,
    markers_in,
    sightings,
)
from tests.support.routes import Caller

pytestmark = pytest.mark.django_db

# Who sees each marker, in the letters of roles.md. Nobody else does.
SEEN_BY = {
    # Planning, Open, Rating, Scored, Decided, Issued, Cancelled
    "CMAVR CMAVR CMAVRU CMAVRU CMAVRU CMAVRU CMAVRU": {"title"},
    "CMA   CMAVR CMAVR  CMAVR  CMAVR  CMAVR  CMAVR": {"plan"},
    "-     CMAVR CMAVR  CMAVR  CMAVR  CMAVR  CMAVR": {"general_answer"},
    "CMAV  CMAV  CMAVU  CMAVU  CMAVU  CMAVU  CMAVU": {"vendor"},
    "V     V     CMAV   CMAV   CMAV   CMAV   CMAV ": {"bidder"},
    "-     V     CMAV   CMAV   CMAV   CMAV   CMAV ": {"candidate", "benchmark", "scoring_rule"},
    "-     V     AV     CMAV   CMAV   CMAV   CMAV ": CLAIM | {"system", "response", "price", "data_location"},
    "-     V     -      -      -      -      -    ": {"draft", "import"},
    "-     V     V      V      -      -      -    ": {"colleague"},
    "-     CV    CAV    CMAV   CMAV   CMAV   CMAV ": QUESTIONS,
    "-     -     -      CMAV   CMAV   CMAV   CMAV ": CLARIFICATION,
    "CMA   CMA   CMA    CMA    CMA    CMA    CMA  ": TEST_SET - {"misuse_item"} | {"member"},
    "-     -     CMA    CMA    CMA    CMA    CMA  ": {"sample"},
    "-     -     -      CMA    CMA    CMA    CMA  ": {
        *("first_rating", "first_response_rating", "answer", "tag", "judge"),
        *("reasons", "corroboration", "shortlist_reason", "comment"),
    },
    # A debrief gives the agreed reasons for that vendor's own responses, and for the benchmarks that it cited.
    "-     -     -      CMA    CMA    CMAV   CMA  ": {"agreed_response_rating"},
    "-     -     -      CMA    CMA    CMAVR  CMA  ": {"agreed_rating"},
    "C     C     C      C      -      -      -    ": {"upload"},
    "C     C     C      C      C      C      -    ": {"invitee"},
    "-     -     -      -      -      CMA    -    ": {"addendum"},
    "-     -     -      C      C      CMAVR  C    ": {"pdf"},
    # A misuse set's items leave only by a recorded export of that set, and an endpoint's key never does.
    "-     -     -      -      -      -      -    ": WITHDRAWN | {"misuse_item", "key"},
}


def shown_to(column, letter):
    place = list(STAGES).index(column)
    return {name for cells, names in SEEN_BY.items() if letter in cells.split()[place] for name in names}


def test_every_marker_has_one_row():
    assert sorted(name for names in SEEN_BY.values() for name in names) == sorted(MARKERS)


@pytest.mark.parametrize(("column", "letter"), CELLS)
def test_each_person_sees_their_markers_and_no_others(column, letter):
    # Giving a first rating rightly brings back those of colleagues.
    seen = sightings(r for r in replies_to(column, letter) if not (r.name == "OwnRating.post" and r.changed))
    shown = shown_to(column, letter)

    assert [f"{name} in {seen[name]}" for name in seen.keys() - shown] == []
    assert shown <= seen.keys()


@pytest.mark.parametrize("letter", [*PEOPLE, VISITOR])
def test_pages_outside_the_procurement_give_no_more_than_its_title(letter):
    known = {"X": set(), VISITOR: set(), "V": {"title", "bidder"}}.get(letter, {"title"})

    assert set(sightings(replies_to(ALWAYS, letter))) == known


def test_no_refusal_holds_a_secret():
    refusals = [reply for reader in CELLS for reply in replies_to(*reader) if reply.status in (401, 403, 404)]

    assert len(refusals) > 1_000
    # Every page names the person who is signed in.
    assert set(sightings(refusals)) == {"title", "member", "bidder"}


def test_a_rival_learns_nothing_of_a_bid_that_a_cancellation_left_sealed():
    tender = tender_at("submitted, then cancelled")

    assert set(sightings(Caller(tender.harbor.user).walk(tender.ids))) == {"title", "plan", "general_answer"}


def edition(which):
    [reply, _] = (r for rule, replies in attempts("Issued", "A") for r in replies if rule.of == which)
    assert reply.status == 200
    return reply.body


def test_the_audit_edition_can_be_searched():
    assert markers_in(edition("audit")) >= {"candidate", "conditions", "value", "agreed_rating", "claim_answer"}


def test_the_public_edition_holds_no_test_item_answer_name_or_private_word():
    private = {"item", "misuse_item", "answer", "source_file", "member", "bidder", "comment"}
    found = markers_in(edition("public"))

    assert "candidate" in found
    assert found & (private | QUESTIONS | WITHDRAWN) == set()


def test_the_losers_debrief_holds_nothing_of_the_winner():
    debrief = edition("the vendor's debrief")

    assert {"candidate", "benchmark"} <= markers_in(debrief)
    assert [words for words in ("harbor-70b-2", "88.7", "87 of 100", "The tool in use") if words in debrief] == []


def test_emails_only_point_to_pages():
    on_the_way = [*emails_until(STAGES["Issued"]), *emails_until(STAGES["Cancelled"])]
    prompted = [f"{m.subject}\n{m.body}" for reader in CELLS for r in replies_to(*reader) for m in r.emails]

    assert min(len(on_the_way), len(prompted)) > 10
    shown = {(name, text.partition(":")[0]) for text in on_the_way + prompted for name in markers_in(text) - {"title"}}
    assert shown == {("vendor", "Invitation")}
    rivals = [each.body for reply in replies_to("Open", "R") for each in reply.emails]
    assert any("the vendor Harbor" in body for body in rivals)
    assert markers_in("".join(rivals)) <= {"title"}
