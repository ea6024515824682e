from datetime import UTC, datetime

import pytest
from django.db import connection
from django.utils import timezone


@pytest.fixture
def set_clock(monkeypatch):
    """Moves the clock to a time in UTC, from which it runs on."""
    real = timezone.now

    def move(moment):
        ahead = datetime.fromisoformat(moment).replace(tzinfo=UTC) - real()
        monkeypatch.setattr(timezone, "now", lambda: real() + ahead)

    return move


@pytest.fixture
def new_mail(db, mailoutbox):
    """What has been sent since the last call. A test's transaction never commits, so the hooks are run here."""

    def collect():
        mailoutbox.clear()
        hooks, connection.run_on_commit = connection.run_on_commit, []
        for _, hook, _ in hooks:
            hook()
        return list(mailoutbox)

    return collect
