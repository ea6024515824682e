"""Nothing that a vendor writes carries a score into a closed section, or to a rater who has not rated."""

import pytest

from apps.claims.actions import submit_claim
from apps.files.models import Attachment
from evidencepack.core.placement import Section
from tests.apps.clients import ApiClient, Browser, accepted, errors, nothing_stored
from tests.apps.plans import QUALITY, SUPPORT
from tests.support.claim_documents import claim, claim_data
from tests.support.procurements import Purchase
from tests.support.routes import Caller, routes_with

pytestmark = pytest.mark.django_db

SCORE = "61.37"
BOAST = f"It scores {SCORE}% on Sumbench"


def offering(parts):
    def write(purchase):
        # Refusing the words and withholding the score are both right.
        reply = ApiClient(purchase.harbor).put(f"candidates/{purchase.harbor_70b.id}/offer/", parts)
        assert reply.status_code in (200, 400)

    return write


def importing(purchase):
    api, file = (
        ApiClient(purchase.harbor),
        Attachment(f"{BOAST}.csv", f"Model,Benchmark,Value\n{BOAST},Lantern,5".encode()),
    )
    started = accepted(api.post(f"candidates/{purchase.harbor_70b.id}/imports/", {}, file))
    [made] = accepted(api.post(f"imports/{started['id']}/claims/", {"results": {0: {}}, "shared": claim_data()}))
    assert SCORE in " ".join(made["warnings"])


@pytest.mark.parametrize(
    "write",
    [
        pytest.param(offering({"responses": {"Support": f"{BOAST}. Few reach {SCORE}%."}}), id="a response"),
        pytest.param(importing, id="an import's warning"),
    ],
)
def test_words_written_before_the_claim_do_not_carry_its_score(write):
    purchase = Purchase("planned")
    purchase.save_plan(criteria=[QUALITY, SUPPORT])
    write(purchase.advance_to("submitted"))
    made = submit_claim(
        purchase.harbor, purchase.harbor_70b, claim=claim({"tested.benchmark": "Sumbench", "metric.value": SCORE})
    )
    newcomer = purchase.advance_to("scored").join("member", "A newcomer")
    purchase.declare(newcomer)
    ids = {
        "procurement_id": [purchase.procurement.id],
        "candidate_id": [purchase.harbor_70b.id],
        "claim_id": [each.id for each in purchase.harbor_70b.claims.all()],
        "benchmark_id": [made.benchmark_id],
    }

    quoting = [name for name, text in Browser(purchase.auditor).open("pack").sections.items() if SCORE in text]
    assert "corroboration" in quoting
    replies = Caller(newcomer.user).read(ids, among=routes_with("procurement_id"))
    leaks = [name for name in quoting if Section(name).is_closed] + [str(r) for r in replies if SCORE in r.text]
    assert leaks == []


def test_a_claim_is_refused_when_a_declared_fact_already_quotes_its_score():
    purchase = Purchase("submitted")
    vendor, path = ApiClient(purchase.harbor), f"candidates/{purchase.harbor_70b.id}/"
    accepted(vendor.put(f"{path}offer/", {"facts": {"data_location": f"The EU. {BOAST}."}}))
    claimed = claim_data({"tested.benchmark": "Sumbench", "metric.value": SCORE})

    with nothing_stored():
        assert "A declared fact of Harbor 70B" in " ".join(errors(vendor.post(f"{path}claims/", claimed)).values())
    accepted(vendor.put(f"{path}offer/", {"facts": {"data_location": "The EU."}}))
    accepted(vendor.post(f"{path}claims/", claimed))
