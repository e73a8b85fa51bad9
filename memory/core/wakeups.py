"""Telling those who wait that a background task has ended. It is only a hint to look: rows say what is done."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, cast

from celery import current_app
from celery.signals import task_postrun
from django.conf import settings
from redis import RedisError
from redis.client import PubSub

CHANNEL = "harocue.task_ended"

_ended_here = threading.Event()


@task_postrun.connect
def announce_task_ended(**_details: Any) -> None:
    if settings.CELERY_BROKER_URL:
        with suppress(RedisError):
            _get_redis().publish(CHANNEL, "")
    else:
        _ended_here.set()


@contextmanager
def listen() -> Iterator[Callable[[float], None]]:
    """Gives a `sleep` that returns sooner if a task ends, or has ended since its last call."""
    if settings.CELERY_BROKER_URL:
        with _get_redis().pubsub() as subscription:
            yield partial(_sleep_until_published, subscription)
    else:
        yield _sleep_until_ended_here


def _get_redis() -> Any:
    """The result store's client, which has the broker's address and TLS options."""
    return cast("Any", current_app.backend).client


def _sleep_until_published(subscription: PubSub, seconds: float) -> None:
    try:
        if not subscription.subscribed:
            subscription.subscribe(CHANNEL)  # its confirmation ends this sleep, for a task that ended before it
        while subscription.get_message(timeout=seconds):
            seconds = 0
    except RedisError:
        time.sleep(seconds)


def _sleep_until_ended_here(seconds: float) -> None:
    _ended_here.wait(seconds)
    _ended_here.clear()
