from tests.cast import ANA, APP, ORG, WEB
from tests.site.walk.route import INSPECTORS, MEMBERS, READERS, Stop, fresh, fresh_text


def the_claim(team):
    return {"claim_id": team.claim_id}


def a_claim(scope=WEB, **body):
    def prepare(team):
        assert team.owner
        return {"claim_id": team.admit(scope, fresh_text()), "body": body}

    return prepare


def other_words(scope, **fields):
    return lambda team: a_claim(scope, text=fresh_text(), **fields)(team)


def a_candidate(team):
    return {"candidate_id": team.agent.propose(WEB, fresh_text())["id"]}


def its_evidence(team):
    claim_id = team.admit(WEB, fresh_text())
    return {"evidence_id": team.reviewer.claim(claim_id)["evidence"][0]["id"], "body": {"claim_id": claim_id}}


def an_open_conflict(team):
    words = f"{fresh('Alpha')} keeps {fresh('beta')} for"
    old = team.admit(WEB, f"{words} 30 days.")
    new = team.reviewer.decide(team.agent.propose(WEB, f"{words} 90 days."), "undecided")["claim_id"]
    return {"claim_id": old, "body": {"claim_id": new}}


CHANGES = [
    ("confirm", {"owner"}, a_claim(ANA)),
    ("correct", {"owner"}, other_words(ANA, wrong="true")),
    ("reword", {"reviewer"}, other_words(WEB)),
    ("narrow", {"reviewer"}, lambda team: a_claim(ORG)(team) | {"body": {"scope": WEB}}),
    ("publish", {"reviewer"}, lambda team: a_claim()(team) | {"body": {"scope": ORG}}),
    ("coexist", {"reviewer"}, an_open_conflict),
    ("forget", {"admin"}, a_claim()),
]

STOPS = [
    *(
        Stop("POST", f"{section}/<uuid:claim_id>/{change}", allowed, prepare)
        for section in ("api/v1/claims", "memory")
        for change, allowed, prepare in CHANGES
    ),
    Stop("POST", "api/v1/claims/<uuid:claim_id>/lower", {"reviewer"}, a_claim(confidence=0.6)),
    Stop("POST", "memory/<uuid:claim_id>/lower", {"reviewer"}, a_claim(confidence=60)),
    Stop("GET", "api/v1/claims/<uuid:claim_id>/forget", {"admin"}, the_claim),
    Stop("GET", "api/v1/claims/<uuid:claim_id>/history", READERS, the_claim),
    Stop("GET", "api/v1/claims/<uuid:claim_id>/evidence", INSPECTORS, the_claim),
    Stop("GET", "api/v1/candidates/<uuid:candidate_id>/evidence", INSPECTORS, a_candidate),
    Stop("GET", "api/v1/candidates/<uuid:candidate_id>/forget", {"admin"}, a_candidate),
    Stop("POST", "api/v1/candidates/<uuid:candidate_id>/forget", {"admin"}, a_candidate),
    Stop("DELETE", "api/v1/evidence/<uuid:evidence_id>", {"admin"}, its_evidence),
    Stop("POST", "api/v1/scopes/clear", {"admin"}, lambda team: {"body": {"scope": APP}}),
    Stop("GET", "api/v1/knowledge-map", MEMBERS),
    Stop("GET", "api/v1/narrowing-offers", MEMBERS),
    Stop("GET", "memory", READERS | {"owner", "outsider"}),
    Stop("GET", "memory/<uuid:claim_id>", READERS, the_claim),
    Stop("POST", "memory/<uuid:claim_id>/retract", {"reviewer"}, a_claim(reason="Out of date.")),
    Stop("GET", "memory/<uuid:claim_id>/forget", {"admin"}, the_claim),
    Stop(
        "GET", "memory/candidates/<uuid:candidate_id>/forget", {"admin"}, lambda t: {"candidate_id": t.candidate["id"]}
    ),
    Stop("POST", "memory/candidates/<uuid:candidate_id>/forget", {"admin"}, a_candidate),
    Stop("POST", "memory/evidence/<uuid:evidence_id>/delete", {"admin"}, its_evidence),
    Stop("GET", "memory/clear", {"admin"}, lambda team: {"query": {"scope": WEB}}),
    Stop("POST", "memory/clear", {"admin"}, lambda team: {"body": {"scope": APP, "confirmation": APP}}),
    Stop("GET", "preset", {"designer", "outsider"}),
    Stop("POST", "preset", {"designer"}, lambda team: {"body": {"scope": WEB, "type": "fact", "text": fresh_text()}}),
]
