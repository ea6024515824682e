"""A made-up model behind an OpenAI-compatible address on loopback, for as long as the example needs it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any

Model = Callable[[str], str]
"""From a prompt to its reply."""

_CHARACTERS_PER_TOKEN = 4
_INSTRUCTION_TOKENS = 70
_POLL_SECONDS = 0.02


def tokens_used(prompt: str, reply: str) -> tuple[int, int]:
    """Read and written."""
    return _INSTRUCTION_TOKENS + len(prompt) // _CHARACTERS_PER_TOKEN, 1 + len(reply) // _CHARACTERS_PER_TOKEN


class _Server(ThreadingHTTPServer):
    request_queue_size = 128
    model: Model


class _Handler(BaseHTTPRequestHandler):
    server: _Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        prompt = request["messages"][-1]["content"]
        reply = self.server.model(prompt)
        read, written = tokens_used(prompt, reply)
        completion = {
            "model": request["model"],
            "choices": [{"message": {"role": "assistant", "content": reply}, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": read, "completion_tokens": written},
        }
        body = json.dumps(completion).encode()
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: Any) -> None:
        """The build's output is for its user."""


@contextmanager
def serving(model: Model) -> Iterator[str]:
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.model = model
        Thread(target=server.serve_forever, args=[_POLL_SECONDS], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
