import pytest

from tests.approvals.scored import scores
from tests.cast import ORG, USERS

__all__ = ["scores"]


@pytest.fixture
def colleague(team):
    """A second reviewer. No decision is drawn for a second review unless a test asks."""
    team.policy(ORG, second_review_rate=0)
    assert team.reviewer
    return team.add("noor", reviewer=[ORG, USERS])
