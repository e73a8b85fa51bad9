from urllib.parse import quote

import pytest

from approvals.models import Lane, SecondReview, SpotCheck
from audit.ledger.verifying import find_first_fault
from memory.models import Scope
from tests.cast import ANA, BO, ORG, RULES, USERS, WEB, proposal

NOOR = "user:acme/noor"


@pytest.fixture
def noor(team):
    return team.delegate.acting_for(NOOR)


def test_a_delegate_writes_corrects_and_clears_as_the_owner(team, noor):
    written = noor.propose(NOOR, "I am a vegetarian.", type="preference", evidence=[])
    assert (written["outcome"], noor.claim(written["claim_id"])["authority"]) == ("written", "user")
    new = noor.post(f"/claims/{written['claim_id']}/correct", {"text": "I eat fish.", "wrong": False})
    assert noor.recall(NOOR, "fish") == [new["claim_id"]]
    assert noor.post("/scopes/clear", {"scope": NOOR})["forgotten"] == 2

    events = [event for event in team.auditor.all("/events", scope=NOOR) if event["actor"]]
    assert {(event["actor"], event["on_behalf_of"]) for event in events} == {(team.delegate.name, NOOR)}
    assert find_first_fault() is None


def test_reading_makes_no_scope(noor):
    assert noor.recall(NOOR, "diet") == []
    assert noor.get("/claims")["items"] == []
    assert not Scope.objects.filter(key=NOOR).exists()


def test_the_header_replaces_every_other_role(team):
    app = team.add("busy-app", "agent", delegate=[USERS], reader=[ORG, USERS], proposer=[ORG, USERS])
    theirs, shared = team.admit(BO, RULES[0], by=app), team.admit(WEB, RULES[1], by=app)
    recalled = app.post("/recall", {"scope": BO, "query": "invoices"})["id"]
    noor = app.acting_for(NOOR)
    assert [noor.status("GET", f"/claims/{pk}") for pk in (theirs, shared)] == [404, 404]
    assert [noor.status("POST", "/candidates", proposal(scope, RULES[2])) for scope in (BO, WEB)] == [404, 404]
    assert noor.status("POST", f"/recalls/{recalled}/feedback", {"claim_id": theirs, "corrected": True}) == 404
    assert noor.all("/claims") == noor.all("/candidates") == []
    moved = noor.propose(NOOR, "Bo likes tea.", type="preference", subject="bo")
    assert (moved["reason"], moved["text"]) == ("no_authority", None)


def test_without_the_header_it_reads_nothing(team):
    claim_id = team.admit(BO, RULES[0])
    assert team.delegate.status("GET", f"/claims/{claim_id}") == 404
    assert team.delegate.all("/scopes") == team.delegate.all("/claims") == []


@pytest.mark.parametrize(
    ("key", "status"),
    [
        (ANA, 403),
        ("user:rival/zed", 403),
        ("user:nowhere/zed", 403),
        (WEB, 422),
        (USERS, 422),
        ("", 422),
        ("noor", 422),
    ],
)
def test_whom_a_delegate_may_not_act_for(team, key, status):
    assert team.owner
    assert team.outsider
    assert team.delegate.acting_for(key).status("GET", "/claims") == status


def test_the_header_takes_the_role_on_the_personal_scopes(team):
    on_the_org = team.add("wide-app", "agent", delegate=[ORG])
    for member in (team.agent, team.root, on_the_org):
        assert member.acting_for(NOOR).status("GET", "/claims") == 403


def test_a_name_in_any_script_is_one_person_however_it_is_sent(team):
    key = "user:acme/王 芳"
    claim_id = team.delegate.acting_for(quote(key)).propose(key, "我不吃香菜。", evidence=[])["claim_id"]
    assert team.delegate.acting_for(key.encode().decode("latin-1")).claim(claim_id)["scope"] == key
    assert team.delegate.acting_for("user:acme/zo\xeb").status("GET", "/claims") == 422


def test_a_waiting_write_fails_once_the_role_is_gone(team, noor, jobs):
    jobs.hold()
    waiting = noor.propose(NOOR, "I am a vegetarian.", evidence=[])
    team.root.post("/grants/revoke", {"account": noor.name, "role": "delegate", "scope": USERS})
    jobs.release()
    assert team.auditor.get(f"/candidates/{waiting['id']}")["reason"] == "no_authority"


def test_a_delegates_decisions_are_an_owners(team, noor):
    team.policy(ORG, second_review_rate=1)
    assert team.reviewer
    claim_id = noor.decide(team.agent.propose(NOOR, RULES[0]), "approve")["claim_id"]
    assert noor.claim(claim_id)["authority"] == "user"
    assert (Lane.objects.get().streak, SecondReview.objects.count()) == (0, 0)

    wrong = team.admit(NOOR, RULES[1])
    noor.post(f"/claims/{wrong}/retract", {"reason": "Not me.", "wrong": True})
    assert SpotCheck.objects.get().kind == SpotCheck.Kind.OWNER
    assert noor.all("/spot-checks") == noor.all("/second-reviews") == []


def test_two_people_may_use_one_idempotency_key(team):
    for scope in (NOOR, BO):
        body = proposal(scope, "I cycle to work.", evidence=[])
        assert (
            team.delegate.acting_for(scope).ok("POST", "/candidates", body, {"Idempotency-Key": "1"})["scope"] == scope
        )
