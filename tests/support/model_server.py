"""A model endpoint on loopback that speaks every protocol and misbehaves on request.

    with ModelServer(lambda call: fail(500) if call.attempt == 1 else "42") as server:
        run(server.endpoint())
        assert len(server.calls) == 2

The script gets each `Call` and returns the answer's text, a `Say`, a `Raw` reply, `HANG` or `DROP`.
It runs on the request's own thread, so it may sleep. Without a script the server echoes the prompt.
"""

import json
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from evidencepack.core.endpoints import Endpoint


@dataclass
class Call:
    path: str
    headers: Message
    body: dict
    prompt: str
    number: int
    """Among all calls, from 1."""
    attempt: int
    """Among the calls with this prompt, from 1."""
    at: float


@dataclass
class Say:
    """A well-formed reply, in the protocol of the request."""

    text: str | None
    cut_off: bool = False
    reasoning: str = ""
    model: str = ""
    tokens: tuple[int, int] | None = (10, 2)


@dataclass
class Raw:
    """Exactly this reply. A body that is not bytes is sent as JSON."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


def fail(status, message="It went wrong.", *, headers=None, **error):
    return Raw({"error": {"message": message, **error}}, status, headers or {})


HANG = object()
DROP = object()
BROKEN_JSON = Raw(b'{"choices": [{"mess')
HALF_SENT = Raw(b'{"choices": ', headers={"Content-Length": "500", "Connection": "close"})
QUOTA_SPENT = fail(429, "You exceeded your current quota.", type="insufficient_quota")


def _openai_body(say, model):
    message = {"role": "assistant", "content": say.text} | ({"reasoning": say.reasoning} if say.reasoning else {})
    usage = say.tokens and {"prompt_tokens": say.tokens[0], "completion_tokens": say.tokens[1]}
    choice = {"index": 0, "message": message, "finish_reason": "length" if say.cut_off else "stop"}
    return {"model": model, "choices": [choice], "usage": usage}


def _anthropic_body(say, model):
    blocks = [{"type": "thinking", "thinking": say.reasoning}] if say.reasoning else []
    blocks += [] if say.text is None else [{"type": "text", "text": say.text}]
    usage = say.tokens and {"input_tokens": say.tokens[0], "output_tokens": say.tokens[1]}
    ending = "max_tokens" if say.cut_off else "end_turn"
    return {"model": model, "content": blocks, "stop_reason": ending, "usage": usage}


def _as_raw(reply, call):
    if isinstance(reply, Raw):
        return reply
    say = reply if isinstance(reply, Say) else Say(reply)
    if "messages" not in call.body:
        return Raw({"output": say.text})
    write = _anthropic_body if call.path.endswith("/messages") else _openai_body
    return Raw(write(say, say.model or call.body["model"]))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        content = self.rfile.read(length := int(self.headers["Content-Length"]))
        if len(content) < length:
            raise ConnectionError
        call, reply = self.server.take(self.path, self.headers, json.loads(content))
        if reply is HANG:
            self.server.closing.wait()
        if reply is HANG or reply is DROP or self.server.closing.is_set():
            raise ConnectionError
        raw = _as_raw(reply, call)
        body = raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode()
        self.send_response(raw.status)
        for name, value in ({"Content-Type": "application/json", "Content-Length": len(body)} | raw.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    request_queue_size = 1024

    def __init__(self, script=lambda call: call.prompt):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script = script
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.calls = []
        self.asked = Counter()
        self.most_at_once = 0
        self.closing = threading.Event()
        self._at_once = 0
        self._lock = threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def endpoint(self, **fields):
        return Endpoint(**{"url": self.url, "model": "test-model", **fields})

    def take(self, path, headers, body):
        prompt = body["messages"][-1]["content"] if "messages" in body else body.get("input", json.dumps(body))
        with self._lock:
            self.asked[prompt] += 1
            call = Call(path, headers, body, prompt, len(self.calls) + 1, self.asked[prompt], time.monotonic())
            self.calls.append(call)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            return call, self.script(call)
        finally:
            with self._lock:
                self._at_once -= 1
