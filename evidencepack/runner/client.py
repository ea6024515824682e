"""One call to an endpoint: a question goes in, and an answer or a failure comes out."""

import os
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

import aiohttp
import orjson
from aiohttp.http import HttpProcessingError
from yarl import URL

from evidencepack.core.endpoints import Endpoint
from evidencepack.core.items import Answer
from evidencepack.runner.addresses import AddressGuard, Network
from evidencepack.runner.failures import Cause, Failure, read_failure
from evidencepack.runner.keys import Key
from evidencepack.runner.protocols import Speaker, speaker_for
from evidencepack.runner.questions import Question

REPLY_LIMIT = 4_000_000
MESSAGE_LIMIT = 400

_CONNECT_SECONDS = 10


class Client:
    def __init__(
        self, endpoint: Endpoint, key: Key, speaker: Speaker, session: aiohttp.ClientSession, guard: AddressGuard
    ) -> None:
        self._endpoint = endpoint
        self._key = key
        self._speaker = speaker
        self._session = session
        self._guard = guard
        self._url: URL | None = None

    async def ask(self, question: Question) -> Answer | Failure:
        settings = self._speaker.settings
        result = await self._call(question)
        if isinstance(result, Answer):
            result.repeat, result.variant, result.settings = question.repeat, question.variant, settings
            return result
        if result.cause is Cause.REJECTED:
            self._speaker.adapt(result.message)
            if self._speaker.settings is not settings:
                result = replace(result, cause=Cause.SETTINGS)
        return replace(result, message=self._fit_to_show(result.message))

    def failed_answer(self, question: Question, failure: Failure) -> Answer:
        return Answer(
            question.item_id, "", question.repeat, question.variant, failure.message, settings=self._speaker.settings
        )

    async def _call(self, question: Question) -> Answer | Failure:
        request = orjson.dumps(self._speaker.request(question.prompt))
        started = time.perf_counter()
        try:
            self._url = self._url or URL(self._speaker.url)
            async with self._session.post(self._url, data=request, allow_redirects=False) as response:
                content = bytearray()
                while len(content) <= REPLY_LIMIT and (chunk := await response.content.readany()):
                    content += chunk
        except (aiohttp.ClientError, HttpProcessingError, OSError, ValueError) as error:
            return self._transport_failure(error)
        latency_ms = round((time.perf_counter() - started) * 1000, 2)
        if response.status >= 300:
            return read_failure(response.status, response.headers, bytes(content))
        if len(content) > REPLY_LIMIT:
            return Failure(Cause.REJECTED, f"The reply is larger than {REPLY_LIMIT // 1_000_000} MB.")
        result = self._read(question, response.status, response.headers, content)
        if isinstance(result, Answer):
            result.latency_ms = latency_ms
        return result

    def _read(
        self, question: Question, status: int, headers: Mapping[str, str], content: bytearray
    ) -> Answer | Failure:
        try:
            reply: Any = self._key.hide_in_json(orjson.loads(content))
            answer = self._speaker.read(reply, question.item_id)
        except (orjson.JSONDecodeError, orjson.JSONEncodeError):
            return Failure(Cause.FAULT, f"The reply is not valid JSON: {content.decode(errors='replace') or 'empty'}")
        if answer.error and not answer.finish_reason:
            # Gateways report errors from upstream, rate limits among them, in a reply whose status is 200.
            has_error = isinstance(reply, dict) and reply.get("error")
            return read_failure(status, headers, bytes(content)) if has_error else Failure(Cause.FAULT, answer.error)
        answer.cost = self._endpoint.cost(answer.input_tokens, answer.output_tokens)
        return answer

    def _transport_failure(self, error: Exception) -> Failure:
        match error:
            case aiohttp.ClientSSLError():
                return Failure(Cause.SET_UP, f"No secure connection to the endpoint could be made: {error}")
            case aiohttp.ClientConnectorError() if self._guard.refusal:
                return Failure(Cause.SET_UP, self._guard.refusal)
            case aiohttp.ClientConnectorDNSError():
                return Failure(Cause.UNREACHABLE, f"The host {error.host} was not found.")
            case aiohttp.ClientConnectorError():
                why = f": {os.strerror(error.errno).lower()}" if error.errno else ""
                return Failure(Cause.UNREACHABLE, f"No connection to {error.host}, port {error.port}{why}.")
            case aiohttp.ConnectionTimeoutError():
                return Failure(Cause.UNREACHABLE, "The endpoint does not take connections.")
            case TimeoutError():
                return Failure(Cause.TIMEOUT, f"No reply came within {self._endpoint.timeout:g} seconds.")
            case ValueError():
                return Failure(Cause.SET_UP, f"The endpoint's address cannot be used: {error}")
            case _:
                return Failure(Cause.FAULT, "The connection broke before a whole HTTP reply came.")

    def _fit_to_show(self, message: str) -> str:
        # The key is hidden before the last cut, which could otherwise leave a stub of it.
        opening = "".join(letter if letter.isprintable() else " " for letter in message[: 20 * MESSAGE_LIMIT])
        shown = self._key.hide_in_message(opening)
        return shown if len(shown) <= MESSAGE_LIMIT else shown[: MESSAGE_LIMIT - 1] + "…"


@asynccontextmanager
async def connect(
    endpoint: Endpoint, key: Key, *, system: str, allowed_networks: Sequence[Network]
) -> AsyncIterator[Client]:
    speaker, guard = speaker_for(endpoint, system), AddressGuard(allowed_networks)
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, socket_factory=guard.open_socket),
        headers={"Content-Type": "application/json", "User-Agent": "evidencepack", **speaker.headers(key.text)},
        timeout=aiohttp.ClientTimeout(total=endpoint.timeout, sock_connect=_CONNECT_SECONDS),
        # Without cookies, one question cannot colour the answer to the next.
        cookie_jar=aiohttp.DummyCookieJar(),
        trust_env=False,
    ) as session:
        yield Client(endpoint, key, speaker, session, guard)
