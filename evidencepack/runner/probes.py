"""Before a run: does the endpoint answer, and what will the run take?"""

import asyncio
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evidencepack.core.endpoints import Endpoint
from evidencepack.core.errors import InputError
from evidencepack.core.items import Answer
from evidencepack.runner.addresses import Network
from evidencepack.runner.client import connect
from evidencepack.runner.failures import Cause, Failure
from evidencepack.runner.keys import Key
from evidencepack.runner.questions import HARMLESS_QUESTION, Question

_BYTES_PER_TOKEN = 4


def probe(endpoint: Endpoint, key: str, *, allowed_networks: Sequence[Network]) -> Answer:
    """Send one prompt that discloses nothing, without retries. A failure is an InputError that gives the reason."""

    async def ask() -> Answer | Failure:
        async with connect(endpoint, Key(key), system="", allowed_networks=allowed_networks) as client:
            while isinstance(result := await client.ask(HARMLESS_QUESTION), Failure) and result.cause is Cause.SETTINGS:
                pass
            return result

    result = asyncio.run(ask())
    if isinstance(result, Failure):
        raise InputError(result.message)
    return result


@dataclass(frozen=True)
class RunEstimate:
    """`cost` and `seconds` take every reply to be as short as the probe's, so they are the least to expect."""

    calls: int
    seconds: float | None
    cost: float | None
    highest_cost: float | None
    """If every reply ran to the token cap."""


def estimate(endpoint: Endpoint, questions: Iterable[Question], probed: Answer, *, system: str = "") -> RunEstimate:
    sizes = [len(question.prompt.encode()) for question in questions]
    calls = len(sizes)
    seconds = None
    if probed.latency_ms is not None:
        paced = calls * 60 / endpoint.requests_per_minute if endpoint.requests_per_minute else 0
        seconds = max(paced, math.ceil(calls / endpoint.concurrency) * probed.latency_ms / 1000)
    if probed.input_tokens is None or probed.output_tokens is None:
        return RunEstimate(calls, seconds, None, None)
    # What the probe was charged beyond its own text is what the endpoint adds to every call.
    added = max(0, probed.input_tokens - len(HARMLESS_QUESTION.prompt) / _BYTES_PER_TOKEN)
    input_tokens = (sum(sizes) + calls * len(system.encode())) / _BYTES_PER_TOKEN + calls * added
    return RunEstimate(
        calls,
        seconds,
        cost=endpoint.cost(input_tokens, calls * probed.output_tokens),
        highest_cost=endpoint.cost(input_tokens, calls * endpoint.token_cap),
    )
