import pytest

from approvals.judge.local import LocalJudge


@pytest.fixture(scope="session")
def judge():
    return LocalJudge()


@pytest.fixture
def passes(judge, monkeypatch):
    """What the model reads during the test."""
    scorer, seen = judge.load(), []
    scorer._recent.clear()
    read = scorer.reader.read
    monkeypatch.setattr(scorer.reader, "read", lambda texts: seen.extend(texts) or read(texts))
    return seen
