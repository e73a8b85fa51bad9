"""Each test holds one transaction open until PostgreSQL says that the other waits for it."""

import time
from threading import Event

import pytest
from django.db import connection

from approvals.ladder import levels
from tests.cast import ANA, BO, at_once

pytestmark = pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite runs one writer at a time")


def race(monkeypatch, held_after, first, second):
    """`second` starts once `first` has called `held_after`, and `first` commits only when `second` is blocked."""
    reached, real = Event(), getattr(levels, held_after)

    def hold(*args, **kwargs):
        real(*args, **kwargs)
        reached.set()
        blocked = "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        deadline = time.monotonic() + 20
        while not connection.cursor().execute(blocked).fetchone():
            assert time.monotonic() < deadline, "the other transaction never waited for the lane"
            time.sleep(0.02)

    monkeypatch.setattr(levels, held_after, hold)
    return at_once(first, lambda: reached.wait(20) and second())


def test_a_write_that_was_judged_before_a_demotion_committed_is_not_automatic(climb, monkeypatch):
    # Two scopes of one lane, so that only the lane's lock stands between them.
    climb.allowlist(BO)
    climb.write(ANA)
    wrong = climb.write(BO)
    _, late = race(monkeypatch, "set_level", lambda: climb.retract(wrong), lambda: climb.propose(ANA))
    assert (late["outcome"], climb.standing()) == ("queued", ("review", 0))


def test_a_demotion_waits_for_an_automatic_write_and_puts_it_up_for_a_check(climb, monkeypatch):
    climb.allowlist(BO)
    wrong = climb.write(BO)
    early, _ = race(monkeypatch, "note_automatic_write", lambda: climb.write(ANA), lambda: climb.retract(wrong))
    assert (list(climb.checks()), climb.standing()) == ([early], ("review", 0))
