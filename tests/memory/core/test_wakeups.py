"""Those who wait hear that a task has ended, and do without it when Redis is away."""

import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from celery import Celery
from redis import RedisError

from memory.core import wakeups
from tests.site.processes.installation import free_port, wait_until

LONG = 120


@pytest.fixture
def broker(settings, monkeypatch):
    if not shutil.which("redis-server"):
        pytest.skip("it needs redis-server")
    port = free_port()
    settings.CELERY_BROKER_URL = url = f"redis://127.0.0.1:{port}/0"
    app = Celery(backend=url, set_as_current=False)
    monkeypatch.setattr(wakeups, "current_app", app)

    def answers():
        with suppress(RedisError):
            return app.backend.client.ping()

    command = [shutil.which("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        wait_until(answers)
        yield server
        server.kill()


def is_woken(sleep):
    pool = ThreadPoolExecutor(1)
    sleeping = pool.submit(sleep, LONG)
    pool.shutdown(wait=False)
    wakeups.announce_task_ended()
    return sleeping.result(timeout=60) is None


def test_a_task_of_this_process_wakes_the_listener():
    with wakeups.listen() as sleep:
        sleep(0)
        assert is_woken(sleep)


def test_a_worker_s_task_wakes_the_listener(broker):
    with wakeups.listen() as sleep:
        sleep(LONG)
        assert is_woken(sleep)


def test_without_redis_a_sleep_just_runs_out(broker):
    with wakeups.listen() as sleep:
        sleep(LONG)
        broker.kill()
        broker.wait()
        wakeups.announce_task_ended()
        assert [sleep(0.01), sleep(0.01)] == [None, None]
