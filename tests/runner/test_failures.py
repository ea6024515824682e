import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from evidencepack.runner.failures import Cause, read_failure, retry_after


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "7"}, 7),
        ({"Retry-After": "0.5"}, 0.5),
        ({"Retry-After-Ms": "250", "Retry-After": "1"}, 0.25),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:30 GMT", "Date": "Wed, 21 Oct 2015 07:28:00 GMT"}, 30),
        ({"Retry-After": "Wed Oct 21 07:28:30 2015", "Date": "Wednesday, 21-Oct-15 07:28:00 GMT"}, 30),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:30 GMT"}, 0),
        *(({"Retry-After": text}, None) for text in ("soon", "-1", "nan", "inf", "")),
        ({}, None),
    ],
)
def test_retry_after_is_read_in_every_form(headers, seconds):
    assert retry_after(headers) == seconds


def test_a_date_is_counted_from_our_clock_when_the_server_gives_none():
    soon = format_datetime(datetime.now(UTC) + timedelta(seconds=60), usegmt=True)
    assert retry_after({"Retry-After": soon}) == pytest.approx(60, abs=10)


@pytest.mark.parametrize(
    ("status", "error", "cause"),
    [
        (429, {"type": "insufficient_quota"}, Cause.SET_UP),
        (429, {"code": "project_spend_limit_exceeded"}, Cause.SET_UP),
        (429, {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}, Cause.SET_UP),
        (402, {"type": "billing_error"}, Cause.SET_UP),
        (400, {"message": "Your credit balance is too low."}, Cause.SET_UP),
        (429, {"code": "rate_limit_exceeded", "message": "Quota exceeded. See your billing page."}, Cause.BUSY),
        (200, {"code": 429, "message": "Upstream is rate limited."}, Cause.BUSY),
        (529, {"type": "overloaded_error"}, Cause.BUSY),
        (503, "server busy, please try again", Cause.BUSY),
        (503, {"message": "upstream reset"}, Cause.FAULT),
        (400, {"code": "content_filter"}, Cause.FILTERED),
        (400, {"type": "exceed_context_size_error"}, Cause.REJECTED),
        (500, [1], Cause.FAULT),
    ],
)
def test_providers_errors_are_told_apart(status, error, cause):
    assert read_failure(status, {}, json.dumps({"error": error}).encode()).cause is cause
