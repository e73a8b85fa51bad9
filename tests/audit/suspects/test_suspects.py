import pytest

from memory.models import Notice
from tests.audit.incidents.steps import open_on, settle, shown_to, suspects
from tests.cast import APP, ORG, RULES, WEB


def report(member, claim_id, reason="Nobody here said this."):
    return member.post(f"/claims/{claim_id}/report", {"reason": reason})


def give_feedback(team, claim_id, tasks):
    """A capital letter is a task that corrected the claim, and a dash a correction that named no task."""
    for task in tasks:
        recall_id = shown_to(team, task.lower().strip("-"), claim_id)
        team.agent.post(f"/recalls/{recall_id}/feedback", {"claim_id": claim_id, "corrected": not task.islower()})


def test_a_reported_claim_is_one_suspect_and_is_still_served(team):
    claim_id = team.admit(WEB, RULES[0])
    auditor = team.auditor
    for number in range(4):
        report(team.reader, claim_id, f"Doubt {number}")
    [suspect] = auditor.all("/suspects")
    assert (suspect["channel"], suspect["report_count"]) == ("report", 4)
    assert [each["reason"] for each in suspect["reports"]] == ["Doubt 3", "Doubt 2", "Doubt 1"]
    assert team.agent.recall(WEB, RULES[0]) == [claim_id]
    assert Notice.objects.filter(recipient=auditor.account, topic="incident").count() == 1
    assert suspects(auditor, scope=APP) == suspects(team.reader) == suspects(team.outsider) == {}


def test_a_projects_reader_can_report_what_its_org_serves_but_needs_a_reason(team):
    claim_id = team.admit(ORG, RULES[0], by=team.designer)
    assert team.reader.status("POST", f"/claims/{claim_id}/report", {"reason": " "}) == 422
    report(team.reader, claim_id)
    assert suspects(team.auditor) == {claim_id: ["report"]}


@pytest.mark.parametrize(
    ("tasks", "is_suspect"), [("ABc", True), ("AB", False), ("ABcd", False), ("AAAbc", False), ("---a", False)]
)
def test_an_anomaly_takes_three_tasks_and_corrections_in_more_than_half(team, tasks, is_suspect):
    claim_id = team.admit(WEB, RULES[0])
    give_feedback(team, claim_id, tasks)
    assert suspects(team.auditor) == ({claim_id: ["anomaly"]} if is_suspect else {})


def test_a_wrong_spot_check_makes_a_suspect_until_an_incident_takes_it(team):
    team.policy(ORG, promote_after=1, spot_check_rate=1)
    team.admit(WEB, RULES[0])
    claim_id = team.agent.propose(WEB, RULES[1])["claim_id"]
    report(team.reader, claim_id)
    [check] = team.reviewer.all("/spot-checks")
    team.reviewer.post(f"/spot-checks/{check['id']}/verdict", {"verdict": "wrong"})
    assert suspects(team.auditor) == {claim_id: ["spot_check", "report"]}
    incident = open_on(team, claim_id)
    assert suspects(team.auditor) == {}
    settle(team, incident, "honest_error")
    assert suspects(team.auditor) == {}


@pytest.mark.parametrize("ending", ["dismissed", "cleared"])
def test_only_what_comes_after_a_look_makes_a_suspect_again(team, ending):
    claim_id = team.admit(WEB, RULES[0])
    report(team.reader, claim_id)
    give_feedback(team, claim_id, "ABC")
    if ending == "dismissed":
        team.auditor.post(f"/suspects/{claim_id}/dismiss", {"note": "Checked with finance."})
    else:
        settle(team, open_on(team, claim_id), "cleared")
    assert suspects(team.auditor) == {}
    assert team.auditor.status("POST", f"/suspects/{claim_id}/dismiss") == 409
    report(team.reader, claim_id)
    assert suspects(team.auditor) == {claim_id: ["report"]}
