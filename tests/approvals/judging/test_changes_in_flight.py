"""What an admin or an auditor changes holds for every verdict that commits later."""

from concurrent.futures import ThreadPoolExecutor, wait
from unittest import mock

import pytest
from django.db import connection

from approvals.gates.case import Case
from approvals.intake import submission
from approvals.intake.drafting import Sender
from approvals.intake.proposals import Proposal
from approvals.judging import committing, worker
from approvals.models import Candidate
from memory.models import Claim
from tests.cast import ORG, RULES, WEB, evidence, proposal
from tests.scripted import ScriptedJudge


@pytest.fixture(autouse=True)
def trusted(team):
    team.policy(WEB, promote_after=1)
    team.admit(WEB, RULES[0])
    assert team.agent.propose(WEB, RULES[1])["outcome"] == "written"


def propose_during(team, monkeypatch, change):
    usual, changes = ScriptedJudge.worth, [change]

    def worth(judge, text):
        while changes:
            changes.pop()()
        return usual(judge, text)

    monkeypatch.setattr(ScriptedJudge, "worth", worth)
    candidate = team.agent.propose(WEB, RULES[2], evidence=[evidence(RULES[2], source_id="mail-9")])
    assert not changes
    return candidate["outcome"]


@pytest.mark.parametrize("scope", [WEB, ORG, "global"])
@pytest.mark.parametrize("fields", [{"automatic_writes": False}, {"require_recorded_evidence": True}])
def test_a_policy_that_changes_during_the_checks_holds(team, monkeypatch, scope, fields):
    assert propose_during(team, monkeypatch, lambda: team.policy(scope, **fields)) == "queued"


def test_a_rule_that_is_learned_during_the_checks_holds(team, monkeypatch):
    other = team.admit(WEB, RULES[3], by=team.proposer, evidence=[evidence(RULES[3], source_id="mail-9")])
    incident = team.auditor.post("/incidents", {"claim_id": other, "reason": "odd"})

    def settle():
        team.auditor.post(f"/incidents/{incident['id']}/settle", {"finding": "injection"})

    assert propose_during(team, monkeypatch, settle) == "queued"


def test_a_role_that_is_revoked_during_the_checks_holds(team, monkeypatch):
    grant = {"account": team.agent.name, "role": "proposer", "scope": ORG}
    assert propose_during(team, monkeypatch, lambda: team.root.post("/grants/revoke", grant)) != "written"


@pytest.mark.parametrize("is_written", [True, False])
def test_the_same_words_that_arrive_during_the_checks_are_seen(team, monkeypatch, is_written):
    def arrive():
        same = Proposal(**proposal(WEB, RULES[2]))
        writer = team.agent if is_written else team.proposer
        case = submission.draft(same, Sender(writer.account, Candidate.Entrance.API))
        with mock.patch.object(submission, "enqueue"):
            worker.judge(Case.of(submission.store(case)))

    assert propose_during(team, monkeypatch, arrive) == "duplicate"
    assert Claim.objects.filter(text=RULES[2]).count() == is_written


def test_switching_off_waits_for_a_write_that_is_committing(team, monkeypatch):
    def switch_off():
        team.policy(ORG, automatic_writes=False)
        connection.close()

    usual, overtaken = committing.admit, []
    with ThreadPoolExecutor(1) as pool:

        def admit(case):
            overtaken.extend(wait([pool.submit(switch_off)], timeout=0.5).done)
            return usual(case)

        monkeypatch.setattr(committing, "admit", admit)
        assert team.agent.propose(WEB, RULES[2])["outcome"] == "written"
    assert overtaken == []
    assert team.agent.propose(WEB, RULES[3])["outcome"] == "queued"


def test_no_scope_turns_on_what_one_above_has_turned_off(team):
    team.policy(ORG, automatic_writes=False)
    team.policy(WEB, automatic_writes=True)
    assert team.admin.get("/policy", scope=WEB)["automatic_writes"] is False
    assert team.agent.propose(WEB, RULES[2])["outcome"] == "queued"
    assert "policy" in team.admin.all("/lanes")[0]["paused"]
