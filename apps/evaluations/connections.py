"""Telling the product where a candidate can be asked, and trying it without disclosing anything."""

from django.conf import settings

from apps.audit.models import committed
from apps.evaluations.basis import required_test_set
from apps.evaluations.documents import ConnectionDetails, LiveTerms
from apps.evaluations.models import MAIN, Connection, Judge, latest_connection
from apps.evaluations.permissions import why_not_evaluate
from apps.evaluations.rows import load_items
from apps.evaluations.vault import decrypt, encrypt
from apps.procurements.journal import acting, record
from apps.procurements.models import Participant, latest_plan
from apps.vendors.models import Candidate
from evidencepack.core.documents import Document
from evidencepack.core.errors import InputError, require
from evidencepack.core.pack.local import RunState
from evidencepack.runner.probes import RunEstimate, estimate, probe
from evidencepack.runner.questions import HARMLESS_QUESTION

_LONGEST_TEST_SECONDS = 60


def save_connection(actor: Participant, candidate: Candidate, *, details: ConnectionDetails) -> Connection:
    with acting(actor, why_not_evaluate):
        if candidate.runs.filter(state=RunState.UNDER_WAY).exists():
            raise InputError("A run is using this endpoint. Pause it first.")
        return store_connection(actor, candidate, details)


def store_connection(actor: Participant, owner: Candidate | Judge, details: ConnectionDetails) -> Connection:
    earlier, endpoint = latest_connection(owner), details.endpoint
    key = encrypt(details.key.get_secret_value().strip())
    # A stored key never follows a change of address, or one chair could send another's key anywhere.
    if not key and earlier and earlier.endpoint.url == endpoint.url:
        key = earlier.encrypted_key
    owner.connections.update(encrypted_key="")
    connection = owner.connections.create(encrypted_key=key, **committed(endpoint))
    record(actor, "endpoint.saved", f"set the endpoint of {owner} to {connection}", endpoint=connection.digest)
    return connection


def required_connection(owner: Candidate | Judge) -> Connection:
    if connection := latest_connection(owner):
        return connection
    raise InputError(f"Enter the endpoint of {owner} first.")


def planned_terms(candidate: Candidate, test_set: str = MAIN) -> LiveTerms:
    """Only the main test set is asked in the prompt's variants."""
    version = latest_plan(candidate.procurement)
    assert version, "An evaluation cannot start without a plan"
    prompting = version.plan.prompting.model_copy(update={} if test_set == MAIN else {"variants": []})
    return LiveTerms(
        endpoint=required_connection(candidate).endpoint, prompting=prompting, repeats=version.plan.repeats
    )


class ConnectionTest(Document):
    prompt: str
    reply: str
    model: str
    latency_ms: float | None
    cut_off: bool
    estimate: RunEstimate


def try_connection(actor: Participant, candidate: Candidate) -> ConnectionTest:
    require(why_not_evaluate(actor))
    connection, test_set = required_connection(candidate), required_test_set(actor.procurement)
    terms = planned_terms(candidate)
    impatient = terms.endpoint.model_copy(update={"timeout": min(terms.endpoint.timeout, _LONGEST_TEST_SECONDS)})
    answer = probe(impatient, decrypt(connection.encrypted_key), allowed_networks=settings.ENDPOINT_NETWORKS)
    questions = terms.questions(load_items(test_set.items.all()), test_set.terms.scoring)
    return ConnectionTest(
        prompt=HARMLESS_QUESTION.prompt,
        reply=answer.output,
        model=answer.model,
        latency_ms=answer.latency_ms,
        cut_off=answer.cut_off,
        estimate=estimate(terms.endpoint, questions, answer, system=terms.prompting.system),
    )
