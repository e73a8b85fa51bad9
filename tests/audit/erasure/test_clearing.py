from django.db import connection
from django.test.utils import CaptureQueriesContext

from audit.erasure import clear_scope, forgetting
from audit.ledger.verifying import find_first_fault
from memory.models import Claim, Event, IndexEntry
from memory.scopes.tree import create_scope, find_scope
from tests.audit.erasure.traces import fill, traces_of
from tests.cast import ANA, APP, BO, ORG, RULES, USERS, WEB, evidence, proposal


def clear(member, key):
    return member.post("/scopes/clear", {"scope": key})


def test_one_persons_230_memories_go_and_anothers_3_stay(team):
    assert team.owner
    fill(find_scope(ANA), team.agent.account, 230, "Quillwort")
    others = [team.admit(BO, text) for text in RULES[:3]]
    assert clear(team.owner, ANA) == {"forgotten": 230, "copies": 0, "dropped": 0, "epoch": 2}
    assert traces_of("quillwort") == []
    assert Event.objects.filter(action="claim.forgotten").values("claim_id").distinct().count() == 230
    assert sorted(team.agent.recall(BO, "anything")) == sorted(others)
    assert clear(team.owner, ANA)["forgotten"] == 0


def test_a_larger_scope_leaves_service_in_no_more_queries(team, jobs, monkeypatch):
    monkeypatch.setattr(forgetting, "MOST_ERASED_AT_ONCE", 0)
    jobs.hold()
    counts = []
    for key, size in (("user:acme/few", 2), ("user:acme/many", 450)):
        scope = create_scope(key, actor=team.root.account)
        fill(scope, team.agent.account, size, "Quillwort")
        with CaptureQueriesContext(connection) as queries:
            assert clear_scope(key, actor=team.root.account).forgotten == size
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert not Claim.objects.filter(forgotten_at=None).exists()
    jobs.release()
    assert traces_of("quillwort") == []
    assert not IndexEntry.objects.exists()


def test_clearing_reaches_all_that_came_from_the_scope_and_stops_older_work(team, jobs):
    recorded = team.recorder.post("/evidence", evidence(f"Quillwort is cheap. {RULES[0]}", scope=ORG))["id"]
    team.recorder.post("/evidence", evidence("Nobody cites this quillwort.", scope=WEB))
    claim_id = team.admit(WEB, "Quillwort is cheap.", evidence=[{"id": recorded, "quote": "Quillwort is cheap."}])
    elsewhere = team.admit(APP, RULES[0], evidence=[{"id": recorded, "quote": RULES[0]}])
    local = team.add("lou", reviewer=[WEB])
    team.reviewer.decide(local.post(f"/claims/{claim_id}/publish", {"scope": ORG}), "approve")
    team.reviewer.decide(team.agent.propose(WEB, "Buy more quillwort."), "reject", reason="No more quillwort.")
    waiting = team.agent.propose(WEB, "Ferns beat quillwort in winter.")
    jobs.hold()
    team.agent.propose(WEB, "A pending quillwort.")

    assert clear(team.admin, WEB) == {"forgotten": 1, "copies": 1, "dropped": 2, "epoch": 2}
    jobs.release()

    assert traces_of("quillwort") == []
    assert team.agent.recall(APP, RULES[0]) == [elsewhere]
    assert team.reviewer.try_to_decide(waiting, "approve").status_code == 409
    assert team.agent.status("POST", "/candidates", proposal(WEB, RULES[1], scope_epoch=1)) == 409
    assert team.agent.propose(WEB, "Quillwort is cheap.")["reason"] == "barred"
    assert team.agent.propose(WEB, waiting["text"], scope_epoch=2)["outcome"] == "queued"
    assert find_first_fault() is None


def test_clearing_an_org_spares_its_projects_but_not_their_sightings_of_it(team):
    kept = team.admit(WEB, RULES[0])
    team.admit(ORG, "Quillwort is cheap.")
    assert team.agent.propose(WEB, "Quillwort is really cheap.")["outcome"] == "duplicate"
    assert clear(team.admin, ORG)["forgotten"] == 1
    assert traces_of("quillwort") == []
    assert team.agent.recall(WEB, RULES[0]) == [kept]
    assert team.admin.status("POST", "/scopes/clear", {"scope": USERS}) == 422


def test_the_page_clears_only_when_the_key_is_typed(team):
    claim_id = team.admit(WEB, RULES[0])
    assert team.admin.pages.get("/memory/clear", {"scope": WEB}).context["tally"].forgotten == 1
    for typed in ("", APP, "web"):
        assert team.admin.pages.post("/memory/clear", {"scope": WEB, "confirmation": typed}).status_code == 422
    assert team.agent.recall(WEB, RULES[0]) == [claim_id]
    cleared = team.admin.pages.post("/memory/clear", {"scope": WEB, "confirmation": WEB}, follow=True)
    assert "1 memory was forgotten" in cleared.text
    assert team.agent.recall(WEB, RULES[0]) == []
