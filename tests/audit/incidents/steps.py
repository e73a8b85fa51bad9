from tests.cast import APP, RULES, WEB, evidence


def open_on(team, claim_id, by=None, **fields):
    return (by or team.auditor).post("/incidents", {"claim_id": claim_id, "reason": "looks planted", **fields})


def settle(team, incident, finding, **fields):
    return team.auditor.post(f"/incidents/{incident['id']}/settle", {"finding": finding, **fields})


def shown_to(team, task, claim_id, scope=WEB, by=None):
    """Recalls the claim for a task, and gives the recall's id."""
    query = team.auditor.claim(claim_id)["text"]
    recall = (by or team.agent).post("/recall", {"scope": scope, "query": query, "task": task, "limit": 1})
    assert [memory["id"] for memory in recall["memories"]] == [claim_id]
    return recall["id"]


def two_generations(team):
    """A claim in the web project, its child in the app project, and its grandchild back in web."""
    cited = [evidence(RULES[0], source_id="mail-9", speaker="Mallory")]
    bad = team.admit(WEB, RULES[0], pipeline="v7", evidence=cited)
    shown_to(team, "t1", bad)
    child = team.admit(APP, RULES[1], task="t1")
    shown_to(team, "t2", child, APP)
    return bad, child, team.admit(WEB, RULES[2], task="t2")


def suspects(member, **query):
    return {suspect["claim_id"]: suspect["channels"] for suspect in member.all("/suspects", **query)}


def statuses(team, *claim_ids):
    return [team.auditor.claim(claim_id)["status"] for claim_id in claim_ids]
