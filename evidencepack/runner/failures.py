"""Why a call gave no answer, and so what the run should do next."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any

import orjson

# Read from an error's type and code only: the words of ordinary rate limits speak of quotas and billing too.
_SPENT_CODES = re.compile(r"insufficient_quota|credit_balance|(spend|usage)_limit|billing_|budget_exceeded")
_SPENT_WORDS = re.compile(r"credit balance|(spend|spending|usage) limit", re.IGNORECASE)
_OVERLOADED = re.compile(r"overload|busy|loading|queue|capacity", re.IGNORECASE)
_FILTER_CODES = re.compile(r"content_filter|content_policy_violation")


class Cause(Enum):
    SET_UP = auto()
    """The key, the quota or the address. No question can be answered until a person acts."""
    BUSY = auto()
    """A rate limit or an overload, which says nothing about the question."""
    UNREACHABLE = auto()
    """No connection, so the question was never sent."""
    SETTINGS = auto()
    """The endpoint refused a setting, which has been adapted."""
    FILTERED = auto()
    """A content filter blocked this question."""
    REJECTED = auto()
    FAULT = auto()
    TIMEOUT = auto()


@dataclass(frozen=True, slots=True)
class Failure:
    cause: Cause
    message: str
    retry_after: float | None = None


def read_failure(status: int, headers: Mapping[str, str], content: bytes) -> Failure:
    """Classify an error reply. The message quotes the server, so it may still hold the key."""
    error = _error_in(content)
    said = str(error.get("message") or content.decode(errors="replace")).strip()
    codes = " ".join(str(error.get(name, "")) for name in ("type", "code", "details"))
    if status < 300 and error.get("code") in range(400, 600):
        status = error["code"]
    wait = retry_after(headers)
    cause, summary = _classify(status, codes, said, told_to_wait=wait is not None)
    return Failure(cause, f"{summary} (HTTP {status})" + (f": {said}" if said else "."), wait)


_BY_STATUS = {
    401: (Cause.SET_UP, "The endpoint did not accept the key"),
    403: (Cause.REJECTED, "The endpoint refused access with this key"),
    404: (Cause.REJECTED, "The endpoint does not know this model or path"),
    408: (Cause.FAULT, "The endpoint gave up on the request"),
    409: (Cause.FAULT, "The endpoint reported a conflict"),
    429: (Cause.BUSY, "The endpoint is limiting the rate of requests"),
}


def _classify(status: int, codes: str, said: str, *, told_to_wait: bool) -> tuple[Cause, str]:
    if status == 402 or _SPENT_CODES.search(codes) or (status == 400 and _SPENT_WORDS.search(said)):
        return Cause.SET_UP, "The account's quota or credit is spent"
    if _FILTER_CODES.search(codes):
        return Cause.FILTERED, "The endpoint's content filter blocked the question"
    if 300 <= status < 400:
        return Cause.SET_UP, "The endpoint redirects to another address, and redirects are never followed"
    if status in _BY_STATUS:
        return _BY_STATUS[status]
    if "rate_limit" in codes:
        return _BY_STATUS[429]
    if status == 529 or (status == 503 and (told_to_wait or _OVERLOADED.search(f"{codes} {said}"))):
        return Cause.BUSY, "The endpoint is overloaded"
    if 400 <= status < 500:
        return Cause.REJECTED, "The endpoint rejected the request"
    return Cause.FAULT, "The endpoint failed"


def _error_in(content: bytes) -> dict[str, Any]:
    try:
        body = orjson.loads(content)
    except orjson.JSONDecodeError:
        return {}
    error = body.get("error", body) if isinstance(body, dict) else None
    if isinstance(error, str):
        return {"message": error}
    return error if isinstance(error, dict) else {}


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that the server asks for: in milliseconds, in seconds, or as a date on its own clock."""
    for name, unit in (("Retry-After-Ms", 0.001), ("X-Ms-Retry-After-Ms", 0.001), ("Retry-After", 1)):
        with suppress(KeyError, ValueError):
            if 0 <= (seconds := float(headers[name]) * unit) < math.inf:
                return seconds
    if until := _date(headers.get("Retry-After", "")):
        return max(0, (until - (_date(headers.get("Date", "")) or datetime.now(UTC))).total_seconds())
    return None


def _date(text: str) -> datetime | None:
    try:
        date = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return date if date.tzinfo else date.replace(tzinfo=UTC)
