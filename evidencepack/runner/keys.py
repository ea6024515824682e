"""An API key, and keeping it out of whatever comes back from a server."""

import re
from typing import Any

import orjson

from evidencepack.core.errors import InputError

HIDDEN = "[key]"

# Local servers take stand-ins such as "none" or "1". Hiding those in answers would change the answers.
_SHORTEST_SECRET = 8


class Key:
    def __init__(self, text: str) -> None:
        self.text = text.strip()
        if not re.fullmatch(r"[ -~]*", self.text):
            raise InputError("The key holds a line break or a character that no key has. Copy it again.", field="key")
        self._in_json = orjson.dumps(self.text)[1:-1]
        starts = range(len(self.text) - _SHORTEST_SECRET + 1)
        self._pieces = {self.text[start : start + _SHORTEST_SECRET] for start in starts}

    def hide_in_json(self, value: Any) -> Any:
        """Written out again first, so that no choice of escapes by the server lets the key through."""
        if self._pieces and self._in_json in (written := orjson.dumps(value)):
            return orjson.loads(written.replace(self._in_json, HIDDEN.encode()))
        return value

    def hide_in_message(self, message: str) -> str:
        """Errors may quote the key shortened or escaped, so every word that holds a piece of it goes."""
        if self.text:
            message = re.sub(rf"(?<!\w){re.escape(self.text)}(?!\w)", HIDDEN, message)
        return " ".join(HIDDEN if any(piece in word for piece in self._pieces) else word for word in message.split())
