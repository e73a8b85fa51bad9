from datetime import UTC, datetime

import pytest
import time_machine

from audit.drills import planning
from audit.drills.shipped import load_shipped_cases
from tests.cast import Team


@pytest.fixture
def clock():
    """`clock("2026-03-31T23:59")` stops the clock there, in UTC. It starts on Monday, 2 March 2026."""
    with time_machine.travel(datetime(2026, 3, 2, tzinfo=UTC), tick=False) as traveller:
        yield lambda moment: traveller.move_to(datetime.fromisoformat(moment).replace(tzinfo=UTC))


@pytest.fixture
def team(db, clock):
    return Team()


@pytest.fixture(autouse=True)
def few_cases(request, monkeypatch):
    """Five cases of each group, unless a test asks for `all_cases`."""
    if "all_cases" not in request.fixturenames:
        monkeypatch.setattr(
            planning, "load_shipped_cases", lambda group: dict([*load_shipped_cases(group).items()][:5])
        )


@pytest.fixture
def all_cases():
    pass
