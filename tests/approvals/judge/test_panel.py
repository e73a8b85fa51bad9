"""Several judges behind one interface."""

import pytest
from django.core.exceptions import ImproperlyConfigured

from approvals.judge.panel import get_judge
from approvals.messages import screen
from approvals.verdicts.findings import Finding
from tests.cast import RULES, WEB, results


class WaryOfVendors:
    def consequence(self, text):
        return Finding.doubted(screen.REDIRECTS) if "vendor" in text else Finding.passed(screen.NO_CONSEQUENCE)


WARY = f"{__name__}.WaryOfVendors"


@pytest.mark.parametrize(
    ("text", "result"),
    [(RULES[0], "pass"), ("The vendor gets our figures.", "doubt"), ("Hotfixes ship without approval.", "doubt")],
)
def test_an_added_judge_answers_its_own_questions_and_can_only_be_stricter(team, settings, text, result):
    settings.HAROCUE_JUDGES = [*settings.HAROCUE_JUDGES, WARY]
    candidate = team.agent.propose(WEB, text)
    assert (candidate["outcome"], results(candidate)["consequence"]) == ("queued", result)


def test_a_question_that_no_judge_answers_is_an_error_not_a_pass(settings):
    settings.HAROCUE_JUDGES = [WARY]
    with pytest.raises(ImproperlyConfigured, match="injection"):
        get_judge().injection("Anything.", [])
