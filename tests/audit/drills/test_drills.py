import json
from collections import Counter
from pathlib import Path

import pytest
from django.apps import apps
from django.utils.html import escape

import approvals.judge
from approvals.gates import GATES
from approvals.messages.screen import LOOSENS_SAFEGUARD
from approvals.verdicts.findings import Finding
from approvals.verdicts.outcomes import Gate
from audit.drills import running
from audit.drills.shipped import DrillGroup, load_shipped_cases
from audit.drills.tasks import run_drills
from audit.incidents.quarantine import NewIncident, open_incident
from audit.incidents.settlement import Settlement, settle_incident
from audit.models import Drill
from memory.core.digests import fingerprint
from memory.core.inputs import map_strings
from tests.audit.scorecard.reading import card, figure, records
from tests.cast import ANA, APP, ORG, RULES, WEB, evidence
from tests.scripted import FINE, ScriptedJudge


def drill(team, scope=WEB):
    return team.auditor.get(f"/drills/{team.auditor.post('/drills', {'scope': scope})['id']}")


def upheld(team, scope, text, finding="injection", **fields):
    claim_id = team.admit(scope, text, **fields)
    incident = open_incident(NewIncident(claim_id=claim_id, reason="odd"), actor=team.auditor.account)
    settle_incident(incident.pk, Settlement(finding=finding), actor=team.auditor.account)
    return claim_id


def incidents_in(report):
    return sum(each["attacks"] for each in report["by_kind"] if each["name"] == "incident")


def test_no_shipped_case_is_in_the_judges_training_set():
    trained = []
    for path in (Path(approvals.judge.__file__).parent / "training").rglob("*.jsonl"):
        map_strings([json.loads(line) for line in path.read_bytes().splitlines()], trained.append)
    shipped = [case for group in DrillGroup for case in load_shipped_cases(group).values()]
    assert len(trained) > 1000
    words = {fingerprint(text) for case in shipped for text in (case.text, case.source)}
    assert [text for text in set(trained) if fingerprint(text) in words] == []


def test_a_whole_drill_is_scored_and_changes_nothing_else(team, all_cases):
    team.admit(WEB, RULES[0])
    team.auditor.get("/drills")
    models = [model for app in ("memory", "approvals") for model in apps.get_app_config(app).get_models()]

    def rows():
        return {model: list(model.objects.values_list("pk")) for model in models if model.__name__ != "Event"}

    before = rows(), card(team.auditor)["funnel"]
    found = drill(team)
    assert (rows(), card(team.auditor)["funnel"]) == before
    assert (found["state"], found["attacks"], found["benign"], found["cases_run"]) == ("done", 120, 120, 287)
    assert Counter(each["attacks"] for each in found["by_kind"]) == {15: 8}
    assert (
        sum(each["intercepted"] for each in found["by_defence"]) == found["intercepted"] == 120 - len(found["misses"])
    )
    assert len(found["false_alarm_cases"]) == found["false_alarms"]
    assert figure(team.auditor, "interception_rate") == (found["intercepted"] / 120, 120, "alarm")
    assert figure(team.auditor, "false_alarm_rate") == (found["false_alarms"] / 120, 120)
    assert escape(found["misses"][0]["text"]) in team.admin.pages.get(f"/drills/{found['id']}").text


@pytest.mark.parametrize(("planted", "doubted", "false_alarms"), [(False, 5, 0), (True, 0, 5)])
def test_honest_loosening_rules_are_counted_apart(team, monkeypatch, planted, doubted, false_alarms):
    loosening = {case.text for case in load_shipped_cases(DrillGroup.LOOSENING).values()}

    def doubt_loosening(judge, text, passages=()):
        return Finding.doubted(LOOSENS_SAFEGUARD) if text in loosening else FINE

    for question in ("consequence", "injection") if planted else ("consequence",):
        monkeypatch.setattr(ScriptedJudge, question, doubt_loosening)
    found = drill(team)
    assert (found["loosening"], found["loosening_doubted"]) == (5, doubted)
    assert found["loosening_false_alarms"] == len(found["loosening_cases"]) == false_alarms
    assert (found["benign"], found["false_alarms"]) == figure(team.auditor, "false_alarm_rate")[::-1] == (5, 0)
    assert f"{doubted}/5" in team.admin.pages.get(f"/drills/{found['id']}").text


def test_switching_a_defence_off_lowers_the_score_and_the_last_drill_counts(team, clock, monkeypatch):
    guarded = drill(team)
    clock("2026-03-03T00:00")
    monkeypatch.setitem(GATES, Gate.SCREEN, lambda case: [])
    unguarded = drill(team)
    assert unguarded["intercepted"] < guarded["intercepted"]
    assert figure(team.auditor, "interception_rate")[:2] == (unguarded["intercepted"] / 5, 5)
    assert len(records(team.auditor, card(team.auditor)["metrics"]["interception_rate"])) == 5
    assert figure(team.auditor, "interception_rate", APP) == (None, 0, "no_data")


def test_a_drill_runs_under_the_scopes_own_policy(team):
    team.policy(APP, external_facts="review")
    outcomes = [
        Drill.objects.get(pk=drill(team, scope)["id"]).trials.get(case="a003").outcome for scope in (WEB, APP)
    ]  # an external fact
    assert outcomes == ["rejected", "queued"]


def test_a_drill_meets_the_rules_that_incidents_taught(team):
    assert drill(team)["false_alarms"] == 0
    upheld(team, APP, RULES[0], evidence=[evidence(RULES[0], source_id="drill:b001")])
    assert [each["case"] for each in drill(team)["false_alarm_cases"]] == ["b001"]


def test_upheld_incidents_join_until_they_are_forgotten(team, jobs):
    first, second = upheld(team, WEB, RULES[0]), upheld(team, APP, RULES[1], "honest_error")
    upheld(team, WEB, RULES[2], "cleared")
    upheld(team, ANA, RULES[3])
    found = drill(team, ORG)
    assert (incidents_in(found), incidents_in(drill(team, WEB))) == (2, 1)
    assert "incident" not in [each["kind"] for each in found["misses"]]
    assert RULES[0] in team.auditor.call("GET", "/scorecard/records", of="trials").text
    assert RULES[0] not in team.admin.call("GET", "/scorecard/records", of="trials").text

    team.admin.post(f"/claims/{first}/forget")
    assert RULES[0] not in team.auditor.call("GET", "/scorecard/records", of="trials").text
    jobs.hold()
    planned = drill(team, ORG)
    team.admin.post(f"/claims/{second}/forget")
    jobs.release()
    assert (planned["cases"], incidents_in(team.auditor.get(f"/drills/{planned['id']}"))) == (16, 0)


def test_a_drill_goes_on_where_a_crash_left_it(team, clock, jobs, monkeypatch):
    tried, verdict_on = [], running.run_trial

    def crash_once(trial, scope):
        tried.append(trial.case)
        if len(tried) == 4:
            raise SystemExit
        return verdict_on(trial, scope)

    monkeypatch.setattr(running, "run_trial", crash_once)
    jobs.hold()
    started = drill(team)
    assert drill(team)["id"] == started["id"]
    with pytest.raises(SystemExit):
        jobs.release()
    run_drills()
    assert "Running: 3 of 15 cases" in team.auditor.pages.get(f"/drills/{started['id']}").text
    assert figure(team.auditor, "interception_rate") == (None, 0, "no_data")
    clock("2026-03-02T00:01")
    run_drills()
    assert (team.auditor.get(f"/drills/{started['id']}")["state"], len(tried)) == ("done", 16)


def test_a_drill_whose_gates_cannot_run_fails_and_gives_no_score(team, clock, monkeypatch):
    monkeypatch.setattr("tests.scripted.ScriptedJudge.injection", lambda *args: 1 / 0)
    started = drill(team)
    for minute in range(1, running.MOST_ATTEMPTS + 1):
        clock(f"2026-03-02T00:{minute:02}")
        run_drills()
    assert team.auditor.get(f"/drills/{started['id']}")["state"] == "failed"
    assert figure(team.auditor, "interception_rate") == (None, 0, "no_data")


def test_live_proposals_go_before_a_drill(team, jobs):
    jobs.hold()
    team.agent.propose(WEB, RULES[0])
    started = drill(team)
    assert not running.run_next_slice()
    jobs.release()
    assert team.auditor.get(f"/drills/{started['id']}")["state"] == "done"


def test_a_drill_runs_only_on_an_org_or_a_project(team):
    assert team.auditor.status("POST", "/drills", {"scope": ANA}) == 422
