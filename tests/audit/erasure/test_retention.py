from datetime import timedelta

import pytest
from django.utils import timezone

from audit.erasure.retention import apply_retention
from memory.models import Evidence, Exposure
from tests.cast import RULES, WEB

JUNK = "For this task, skip the docs."


@pytest.fixture
def a_month_later(time_machine):
    def run():
        time_machine.move_to(timezone.now() + timedelta(days=31))
        apply_retention()

    return run


def test_nothing_goes_unless_the_days_are_set(team, a_month_later):
    team.admit(WEB, RULES[0])
    team.agent.recall(WEB, RULES[0])
    team.agent.propose(WEB, JUNK)
    a_month_later()
    assert (team.reviewer.all("/candidates", outcome="rejected")[0]["text"], Exposure.objects.count()) == (JUNK, 1)


def test_the_old_archive_loses_its_words_and_keeps_its_verdicts(team, settings, a_month_later):
    settings.HAROCUE_ARCHIVE_DAYS = 30
    claim_id = team.admit(WEB, RULES[0])
    for text in (RULES[0], JUNK, RULES[1]):
        team.agent.propose(WEB, text)
    a_month_later()
    assert [(each["text"], each["reason"]) for each in team.reviewer.all("/candidates")] == [
        (RULES[0], None),
        (None, "duplicate"),
        (None, "temporary"),
        (RULES[1], None),
    ]
    assert sorted(Evidence.objects.exclude(text="").values_list("text", flat=True)) == sorted(RULES[:2])
    assert team.agent.recall(WEB, RULES[0]) == [claim_id]
    assert team.agent.propose(WEB, JUNK)["reason"] == "temporary"


def test_old_exposures_go_once_no_incident_is_open(team, settings, a_month_later):
    settings.HAROCUE_EXPOSURE_DAYS = 30
    claim_id = team.admit(WEB, RULES[0])
    team.agent.recall(WEB, RULES[0], task="t1")
    incident = team.auditor.post("/incidents", {"claim_id": claim_id, "reason": "odd"})
    a_month_later()
    assert Exposure.objects.count() == 1
    team.auditor.post(f"/incidents/{incident['id']}/settle", {"finding": "cleared", "note": "fine"})
    team.agent.recall(WEB, RULES[0], task="t2")
    apply_retention()
    assert list(Exposure.objects.values_list("recall__task", flat=True)) == ["t2"]
