import pytest

from harocue_client import HaroCue
from tests.client.claude import claude
from tests.site.conftest import address

__all__ = ["address", "claude"]


@pytest.fixture
def harocue(team, address):
    with HaroCue(address, team.agent.token) as client:
        yield client
