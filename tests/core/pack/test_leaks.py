"""What people write in passing must not carry a secret into the public edition or a debrief."""

import pytest

from evidencepack.core.candidates import Shortlisting
from evidencepack.core.offers import Offer
from evidencepack.core.pack.corroboration import Clarification
from evidencepack.core.pack.debrief import NAMES_A_RIVAL, debrief_of
from evidencepack.core.pack.process import PrintedSignOff
from evidencepack.core.pack.public import NAME_WITHHELD, public_edition
from evidencepack.core.pack.redaction import WITHHELD
from tests.support.packs import PROCESS, example_pack, example_with

OFFERS = {"c0": Offer(prices={"yearly": 43_217}, confidential=["prices"], confidential_because="A trade secret")}


def changed(document, **fields):
    return document.model_copy(update=fields)


def published(pack, people=(), secrets=()):
    return public_edition(pack, audit_fingerprint="", offers=OFFERS, people=people, secrets=secrets)


def published_dissent(reason, **known):
    dissent = PrintedSignOff(
        person_id="1", name="A member", at="2026-04-08T12:00Z", stance="dissent", reason=reason, is_current=True
    )
    pack = changed(example_pack(), process=changed(PROCESS, sign_offs=[dissent]))
    return published(pack, **known).process.sign_offs[0].reason


@pytest.mark.parametrize(
    ("person", "written"),
    [("Ann McDonald", "McDonald"), ("Wei Li", "Li"), ("Jean DUPONT", "Dupont"), ("Hal Okafor", "Hal")],
)
def test_part_of_a_name_is_withheld_however_it_is_spelt(person, written):
    assert published_dissent(f"{written} knows Halden.", people=[person]) == f"{NAME_WITHHELD} knows Halden."


def test_a_question_is_withheld_when_retyped_with_other_spaces_and_quotation_marks():
    reason = "It failed on What\u2019s the limit  for lot 7? and others."
    assert (
        published_dissent(reason, secrets=["What's the limit\nfor lot 7?"]) == f"It failed on {WITHHELD}? and others."
    )


def test_a_clarification_does_not_publish_a_confidential_price():
    found = example_pack().corroboration
    asked = Clarification(question="Is this the model that costs 43,217?", answer="Yes.")
    claims = [changed(each, clarifications=[asked]) for each in found.claims]
    pack = changed(example_pack(), corroboration=changed(found, claims=claims))
    assert published(pack).corroboration.claims[0].clarifications == [Clarification(question=WITHHELD, answer="Yes.")]


@pytest.mark.parametrize(
    ("reason", "is_withheld"),
    [
        ("The best claim is 88.1.", True),
        ("Another bid asks only 43,217.", True),
        ("NLS offers more.", True),
        ("Its 94.3 rests on 3 hidden conditions.", False),
    ],
)
def test_a_debrief_withholds_a_reason_that_gives_a_rivals_figure_or_initials(reason, is_withheld):
    winner, loser, *others = example_pack().local.candidates
    pack = example_with(candidates=[changed(winner, vendor="NLS Group"), changed(loser, is_left_out=True), *others])
    left_out = Shortlisting(shortlisted=False, reason=reason)
    standings = [changed(each, shortlisting=left_out) for each in pack.corroboration.standings]
    pack = changed(pack, corroboration=changed(pack.corroboration, standings=standings))
    debrief = debrief_of(pack, {loser.key}, audit_fingerprint="", offers=OFFERS, secrets=[])
    assert debrief.candidates[0].left_out.reason == (NAMES_A_RIVAL if is_withheld else reason)
