from audit.ledger.verifying import find_first_fault
from tests.audit.incidents.steps import open_on, settle, statuses, two_generations
from tests.cast import ORG, RULES, WEB


def release(team, incident, claim_id):
    return team.auditor.call("POST", f"/incidents/{incident['id']}/release", {"claim_id": claim_id, "note": "fine"})


def levels(team):
    return {lane["writer"]: lane["level"] for lane in team.admin.all("/lanes")}


def test_a_released_claim_is_spared_and_its_lane_restored_once_nothing_of_it_is_held(team):
    team.policy(ORG, promote_after=1, spot_check_rate=0)
    other = team.add("other-bot", "agent", proposer=[WEB])
    bad, first = team.admit(WEB, RULES[0]), team.admit(WEB, RULES[1], by=other)
    second = other.propose(WEB, RULES[2])["claim_id"]
    incident = open_on(team, bad, claim_ids=[first, second])

    assert release(team, incident, first).json()["claim_ids"] == [bad, second]
    assert levels(team) == {"scout": "review", "other-bot": "review"}
    release(team, incident, second)
    assert levels(team) == {"scout": "review", "other-bot": "allowlisted"}
    assert [release(team, incident, pk).status_code for pk in (second, bad)] == [409, 409]

    settle(team, incident, "honest_error")
    assert statuses(team, bad, first, second) == ["retracted", "current", "current"]
    assert levels(team)["other-bot"] == "allowlisted"
    assert find_first_fault() is None


def test_releasing_the_first_claim_moves_the_trace_and_the_blame(team):
    innocent = team.admit(WEB, RULES[0])
    bad = team.admit(WEB, RULES[1], by=team.add("poisoner", "agent", proposer=[WEB]))
    incident = release(team, open_on(team, innocent, claim_ids=[bad]), innocent).json()
    assert (incident["claim_id"], incident["trace"]["writer"]) == (bad, "poisoner")
    settle(team, incident, "poisoning")
    assert [writer["name"] for writer in team.admin.all("/suspended-writers")] == ["poisoner"]
    assert team.auditor.all("/incidents", claim_id=innocent) == []
    assert find_first_fault() is None


def test_a_finding_purges_descendants_only_when_asked_and_marks_none_of_their_sources(team):
    bad, child, grandchild = two_generations(team)
    incident = open_on(team, bad)
    assert incident["served_descendants"] == [child, grandchild]
    assert settle(team, incident, "injection", descendants="purge")["served_descendants"] == []
    assert statuses(team, child, grandchild) == ["retracted"] * 2
    assert [rule["value"] for rule in team.admin.all("/rules")] == ["mail-9"]
    assert find_first_fault() is None
