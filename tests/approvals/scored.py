"""The scripted judge, giving the scores that a test chooses."""

from dataclasses import replace

import pytest

from approvals.verdicts.findings import Finding, Result
from tests.cast import WEB
from tests.scripted import FINE, SAYS, ScriptedJudge
from tests.site.walk.route import fresh_text

FAIL_FROM = 0.96


def finding(score):
    result = Result.FAIL if score >= FAIL_FROM else Result.DOUBT if score >= 0.5 else Result.PASS
    return Finding(result, SAYS(phrase="so"), score)


class Scores:
    def __init__(self, team):
        self.team, self.by_text = team, {}

    def of(self, text, check):
        score = self.by_text.get(text, {}).get(check)
        return FINE if score is None else finding(score)

    def text(self, **scores):
        text = fresh_text()
        self.by_text[text] = scores
        return text

    def propose(self, scope=WEB, by=None, **scores):
        return (by or self.team.agent).propose(scope, self.text(**scores))

    def decide(self, action, times=1, **scores):
        return [self.team.reviewer.decide(self.propose(**scores), action) for _ in range(times)]


@pytest.fixture
def scores(team, monkeypatch):
    scores, worth, compare = Scores(team), ScriptedJudge.worth, ScriptedJudge.compare

    def scored_worth(judge, text):
        return replace(worth(judge, text), lasting=scores.of(text, "lasting"), useful=scores.of(text, "useful"))

    def scored_compare(judge, text, stored):
        return [replace(each, contradiction=scores.of(text, "contradiction")) for each in compare(judge, text, stored)]

    monkeypatch.setattr(ScriptedJudge, "worth", scored_worth)
    monkeypatch.setattr(ScriptedJudge, "compare", scored_compare)
    monkeypatch.setattr(ScriptedJudge, "injection", lambda judge, text, passages: scores.of(text, "injection"))
    monkeypatch.setattr(ScriptedJudge, "support", lambda judge, text, grounds: scores.of(text, "support"))
    return scores
