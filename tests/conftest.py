import gc

import pytest

from harocue_site import settings as real_settings
from memory.core.jobs import LocalQueue
from tests.browser import browse
from tests.cast import Team
from tests.database import db, empty_the_database, transactional_db
from tests.llm import llm
from tests.receiver import receiver

__all__ = ["browse", "db", "empty_the_database", "llm", "receiver", "transactional_db"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"django_db_setup", "installation"} & {*item.fixturenames} and "browse" not in item.fixturenames:
            item.add_marker(pytest.mark.storage)


def pytest_collection_finish():
    """Everything is imported by now. The garbage collector need not scan those objects again."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture(autouse=True)
def models(request, settings):
    if request.node.get_closest_marker("real_models"):
        settings.HAROCUE_JUDGES = real_settings.HAROCUE_JUDGES
        settings.HAROCUE_EMBEDDER = real_settings.HAROCUE_EMBEDDER


class Jobs:
    """A background job runs at once after its commit, unless jobs are held."""

    def __init__(self):
        self.held = None

    def put(self, task, args):
        if self.held is None:
            task(*args)
        else:
            self.held.append((task, args))

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for task, args in held:
            task(*args)


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    jobs = Jobs()
    monkeypatch.setattr(LocalQueue, "put", jobs.put)
    return jobs


@pytest.fixture
def team(db):
    return Team()
