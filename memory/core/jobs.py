"""Handing work to the background: to Celery's broker if there is one, else to a thread of this process."""

import logging
import threading
from collections import defaultdict
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias

from celery import Task
from django.conf import settings
from django.db import close_old_connections, transaction

from memory.core.wakeups import announce_task_ended

logger = logging.getLogger(__name__)

AnyTask: TypeAlias = "Task[Any, Any]"


class LocalQueue:
    """Runs task functions one after another. A call that is already waiting is not added again."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[tuple[AnyTask, tuple[Any, ...]]] = SimpleQueue()
        self._waiting: set[tuple[str, tuple[Any, ...]]] = set()

    def put(self, task: AnyTask, args: tuple[Any, ...]) -> None:
        if (task.name, args) not in self._waiting:
            self._waiting.add((task.name, args))
            self._calls.put((task, args))

    def work(self, stop: threading.Event) -> None:
        while not stop.is_set():
            with suppress(Empty):
                self._run(*self._calls.get(timeout=0.2))

    def _run(self, task: AnyTask, args: tuple[Any, ...]) -> None:
        self._waiting.discard((task.name, args))
        try:
            task(*args)
        except Exception:
            logger.exception("%s failed; its next sweep tries again", task.name)
        finally:
            close_old_connections()
            announce_task_ended()


local_queues: defaultdict[str, LocalQueue] = defaultdict(LocalQueue)


def enqueue(task: AnyTask, *args: str) -> None:
    """Runs the task after the commit. Rows say what is owed, so a message that is lost costs only time."""
    transaction.on_commit(lambda: dispatch(task, *args), robust=True)


def dispatch(task: AnyTask, *args: str) -> None:
    if settings.CELERY_BROKER_URL:
        task.apply_async(args, retry=False)
    else:
        route = settings.CELERY_TASK_ROUTES.get(task.name, {"queue": settings.CELERY_TASK_DEFAULT_QUEUE})
        local_queues[route["queue"]].put(task, args)
