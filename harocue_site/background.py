"""With no broker, `serve` stands in for Celery's workers and beat, and runs the same tasks on threads."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from harocue_site.celery import app
from memory.core.jobs import dispatch, local_queues

TICK_SECONDS = 1


@contextmanager
def run_jobs() -> Iterator[None]:
    stop = threading.Event()
    names = {settings.CELERY_TASK_DEFAULT_QUEUE, *(route["queue"] for route in settings.CELERY_TASK_ROUTES.values())}
    # Every task is safe to cut short, so none holds up the exit.
    for work in (_run_schedule, *(local_queues[name].work for name in names)):
        threading.Thread(target=work, args=[stop], daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _run_schedule(stop: threading.Event) -> None:
    """Queue each periodic task on its interval, and once at the start to make up for downtime."""
    due = dict.fromkeys(settings.CELERY_BEAT_SCHEDULE, time.monotonic())
    while not stop.is_set():
        for name, entry in settings.CELERY_BEAT_SCHEDULE.items():
            if due[name] <= time.monotonic():
                due[name] = time.monotonic() + entry["schedule"].total_seconds()
                dispatch(app.tasks[entry["task"]])
        stop.wait(TICK_SECONDS)
