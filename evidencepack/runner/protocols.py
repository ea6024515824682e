"""How each kind of endpoint is spoken to."""

import re
from abc import ABC, abstractmethod
from typing import Any
from urllib.parse import urlsplit

import orjson

from evidencepack.core.endpoints import Endpoint, Protocol
from evidencepack.core.items import Answer
from evidencepack.core.replies import read_anthropic_reply, read_openai_reply

_UNSUPPORTED = re.compile(r"unsupported|not support|deprecated|not allowed|not permitted|only the default", re.I)


class Speaker(ABC):
    url: str
    settings: dict[str, Any]
    """The decoding settings in each request. Replaced and never changed, because answers share it."""

    def __init__(self, endpoint: Endpoint, system: str) -> None:
        self._endpoint = endpoint
        self._system = system

    @abstractmethod
    def headers(self, key: str) -> dict[str, str]: ...

    @abstractmethod
    def request(self, prompt: str) -> Any: ...

    @abstractmethod
    def read(self, reply: Any, item_id: str) -> Answer:
        """A reply that holds no answer gives an error and no finish reason."""

    def adapt(self, complaint: str) -> None:
        """Give up a setting that the endpoint says it does not take. Each can change only once."""
        if "temperature" in self.settings and "temperature" in complaint and _UNSUPPORTED.search(complaint):
            self.settings = {name: value for name, value in self.settings.items() if name != "temperature"}


class _Chat(Speaker):
    base_path = "/v1"
    action: str

    def __init__(self, endpoint: Endpoint, system: str) -> None:
        super().__init__(endpoint, system)
        parts = urlsplit(endpoint.url)
        base = parts.path.rstrip("/") or self.base_path
        self.url = parts._replace(path=base.removesuffix(self.action) + self.action).geturl()
        # The older name comes first: servers that dislike it say so, but Ollama would silently ignore the newer one.
        self.settings = {"max_tokens": endpoint.token_cap}
        if endpoint.temperature is not None:
            self.settings["temperature"] = endpoint.temperature


class _OpenAI(_Chat):
    action = "/chat/completions"

    def headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"} if key else {}

    def request(self, prompt: str) -> Any:
        messages = [{"role": "system", "content": self._system}] if self._system else []
        messages.append({"role": "user", "content": prompt})
        return {"model": self._endpoint.model, "messages": messages, **self.settings}

    def read(self, reply: Any, item_id: str) -> Answer:
        body = reply if isinstance(reply, dict) else {}
        return read_openai_reply(body, item_id=item_id, token_cap=self._endpoint.token_cap)

    def adapt(self, complaint: str) -> None:
        super().adapt(complaint)
        if "max_tokens" in self.settings and "max_tokens" in complaint and _UNSUPPORTED.search(complaint):
            renamed = {"max_tokens": "max_completion_tokens"}
            self.settings = {renamed.get(name, name): value for name, value in self.settings.items()}


class _Azure(_OpenAI):
    base_path = "/openai/v1"

    def headers(self, key: str) -> dict[str, str]:
        return {"api-key": key} if key else {}


class _Anthropic(_Chat):
    action = "/messages"

    def headers(self, key: str) -> dict[str, str]:
        return {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})

    def request(self, prompt: str) -> Any:
        request = {"model": self._endpoint.model, "messages": [{"role": "user", "content": prompt}], **self.settings}
        return request | {"system": self._system} if self._system else request

    def read(self, reply: Any, item_id: str) -> Answer:
        body = reply if isinstance(reply, dict) else {}
        return read_anthropic_reply(body, item_id=item_id, token_cap=self._endpoint.token_cap)


class _PlainJson(Speaker):
    def __init__(self, endpoint: Endpoint, system: str) -> None:
        super().__init__(endpoint, system)
        self.url = endpoint.url
        self.settings = {}
        self._steps = re.findall(r"[^.\[\]]+", endpoint.reply_path.removeprefix("$"))

    def headers(self, key: str) -> dict[str, str]:
        header = self._endpoint.key_header
        return {header: f"Bearer {key}" if header.lower() == "authorization" else key} if key else {}

    def request(self, prompt: str) -> Any:
        template = self._endpoint.request_template
        if self._system and "{system}" not in template:
            prompt = f"{self._system}\n\n{prompt}"
        texts = {"prompt": prompt, "system": self._system, "model": self._endpoint.model}
        # The template is valid JSON, so a placeholder can only be inside a string.
        filled = re.sub(
            r"\{(prompt|system|model)\}", lambda name: orjson.dumps(texts[name[1]])[1:-1].decode(), template
        )
        return orjson.Fragment(filled)

    def read(self, reply: Any, item_id: str) -> Answer:
        found = reply
        try:
            for step in self._steps:
                found = found[int(step) if isinstance(found, list) else step]
        except (LookupError, TypeError, ValueError):
            seen = orjson.dumps(reply).decode()
            return Answer(item_id, "", error=f"The reply has nothing at “{self._endpoint.reply_path}”: {seen}")
        if found is None:
            return Answer(item_id, "", error=f"The reply has null at “{self._endpoint.reply_path}”.")
        return Answer(item_id, found if isinstance(found, str) else orjson.dumps(found).decode())


_SPEAKERS: dict[Protocol, type[Speaker]] = {
    Protocol.OPENAI: _OpenAI,
    Protocol.AZURE: _Azure,
    Protocol.ANTHROPIC: _Anthropic,
    Protocol.JSON: _PlainJson,
}


def speaker_for(endpoint: Endpoint, system: str) -> Speaker:
    return _SPEAKERS[endpoint.protocol](endpoint, system)
