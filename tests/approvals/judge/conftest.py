import pytest

from approvals.judge.local import LocalJudge


@pytest.fixture(scope="session")
def judge():
    return LocalJudge()
