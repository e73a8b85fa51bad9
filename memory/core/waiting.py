"""Waiting for background work without holding a thread or a database connection.

A view hands the server what to wait for and how to answer. The server waits on its event loop, and then runs the
answer as a second request. One thread asks the database on behalf of all who wait.
"""

import asyncio
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from concurrent import futures
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.db import Error, close_old_connections
from django.db.models import Model, Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from memory.core import wakeups

logger = logging.getLogger(__name__)

SCOPE_KEY = "harocue.handover"
LONGEST_PAUSE = 0.25


@dataclass(frozen=True)
class Pending:
    """Rows that are waited for, until none of them matches `unfinished`."""

    model: type[Model]
    unfinished: Q
    ids: Collection[Any]

    def remaining(self) -> set[Any]:
        return set(self.model._default_manager.filter(self.unfinished, pk__in=self.ids).values_list("pk", flat=True))


@dataclass(frozen=True)
class Deferral:
    request: HttpRequest
    pending: Pending
    seconds: float
    respond: Callable[[Any], HttpResponseBase]


@dataclass
class Handover:
    """Shared by the server and Django, through the ASGI scope."""

    deferred: Deferral | None = None  # set by the view
    resumed: Deferral | None = None  # set by the server, for the second request


def get_handover(request: HttpRequest) -> Handover | None:
    handover: Handover | None = request.META.get("asgi.scope", {}).get(SCOPE_KEY)
    return handover


def respond_when_done(
    request: HttpRequest, pending: Pending, seconds: float, respond: Callable[[Any], HttpResponseBase]
) -> HttpResponseBase:
    """Answers with `respond(request)` once the work is done or the time is up. Add any flash message in there."""
    if seconds and pending.remaining():
        if handover := get_handover(request):
            handover.deferred = Deferral(request, pending, seconds, respond)
            return HttpResponse(status=202)  # the server drops it
        finished = _watcher.watch(pending)  # under a plain WSGI server
        futures.wait([finished], seconds)
        finished.cancel()
    return respond(request)


async def wait_until_done(pending: Pending, seconds: float) -> None:
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.wrap_future(_watcher.watch(pending)), seconds)


class Watcher:
    """Polls with one query for each kind of work, and again when a task ends. It runs only while someone waits."""

    def __init__(self) -> None:
        self._waiters: dict[futures.Future[None], Pending] = {}
        self._lock = threading.Lock()
        self._is_running = False

    def watch(self, pending: Pending) -> futures.Future[None]:
        """Cancel the future to stop waiting."""
        finished: futures.Future[None] = futures.Future()
        with self._lock:
            self._waiters[finished] = pending
            if not self._is_running:
                self._is_running = True
                threading.Thread(target=self._run, name="watcher", daemon=True).start()
        return finished

    def _run(self) -> None:
        with wakeups.listen() as sleep:
            self._poll_while_anyone_waits(sleep)

    def _poll_while_anyone_waits(self, sleep_until_a_task_ends: Callable[[float], None]) -> None:
        while waiters := self._live_waiters():
            started = time.monotonic()
            try:
                self._poll(waiters)
            except Error:
                logger.warning("The database did not say what is finished; it is asked again")
            finally:
                close_old_connections()
            # However many tasks end, it never polls so often that it slows the work itself.
            rest = min((time.monotonic() - started) * 5, LONGEST_PAUSE)
            time.sleep(rest)
            sleep_until_a_task_ends(LONGEST_PAUSE - rest)

    def _live_waiters(self) -> dict[futures.Future[None], Pending]:
        with self._lock:
            self._waiters = {future: pending for future, pending in self._waiters.items() if not future.done()}
            self._is_running = bool(self._waiters)
            return dict(self._waiters)

    def _poll(self, waiters: dict[futures.Future[None], Pending]) -> None:
        ids: defaultdict[tuple[type[Model], Q], set[Any]] = defaultdict(set)
        for pending in waiters.values():
            ids[pending.model, pending.unfinished].update(pending.ids)
        remaining = {kind: Pending(*kind, each).remaining() for kind, each in ids.items()}
        for future, pending in waiters.items():
            if remaining[pending.model, pending.unfinished].isdisjoint(pending.ids):
                with suppress(futures.InvalidStateError):  # cancelled meanwhile
                    future.set_result(None)


_watcher = Watcher()
