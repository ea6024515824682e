"""The second guard against leaking a key. The first is that readers copy only settings that they know by name."""

import re

_ADDRESS = re.compile(r"(?<=://)(?:[^\s/]*@)?([^\s?#]*)\S*")
_SECRET = re.compile(
    r"""
    (?:api[ _-]?key|_key|token|secret|password|authori[sz]ation)["']?\s*[=:]\s*["']?(?:bearer\s+|basic\s+)?[^\s,;]{8,}
    | \bbearer\s+[^\s,;]{16,}
    | \b(?:sk-|hf_|gsk_|xai-|nvapi-|gh[pousr]_|AIza|AKIA|eyJ)(?=[\w.-]{0,200}[a-z0-9]{16})[\w.-]+
    """,
    re.IGNORECASE | re.VERBOSE,
)


def redacted(text: str) -> str:
    """Without anything shaped like a key, and without the password or query of an address."""
    return _SECRET.sub("[key removed]", _ADDRESS.sub(r"\1", text))
