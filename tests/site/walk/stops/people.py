from tests.cast import ANA, ORG, WEB
from tests.site.walk.route import ANYONE, MEMBERS, NOOR, READERS, Stop, fresh, fresh_text

OWNER, REVIEWER = {"owner"}, {"reviewer"}


def the_owners(**body):
    def prepare(team):
        assert team.owner
        return {"claim_id": team.admit(ANA, fresh_text()), "query": {"scope": ANA}, "body": {"scope": ANA, **body}}

    return prepare


def other_words(team):
    return the_owners(text=fresh_text(), wrong="false")(team)


def a_proposal(team):
    assert team.owner
    return {"candidate_id": team.agent.propose(ANA, fresh_text())["id"], "body": {"action": "approve", "version": 1}}


def a_removal_request(scope):
    def prepare(team):
        assert team.owner
        request = team.agent.post(f"/claims/{team.admit(scope, fresh_text())}/removal-requests")
        return {"request_id": request["id"], "body": {"answer": "keep"}}

    return prepare


def a_link(team):
    return {"link_id": team.delegate.acting_for(f"{NOOR}-2").post("/links")["id"]}


STOPS = [
    Stop("GET", "connect/application", MEMBERS),
    Stop("POST", "connect/application", {"admin"}, lambda team: {"body": {"name": fresh(), "org": ORG}}),
    *(
        Stop("GET", route, {"admin"}, lambda team: {"query": {"scope": ORG, "retention_days": 30}})
        for route in ("retention/preview", "api/v1/retention/preview")
    ),
    Stop("POST", "api/v1/links", {"acting delegate"}),
    Stop("GET", "api/v1/links", MEMBERS, a_link),
    Stop("POST", "api/v1/links/<uuid:link_id>/revoke", {"admin"}, a_link),
    Stop("POST", "api/v1/claims/<uuid:claim_id>/removal-requests", READERS, lambda team: {"claim_id": team.claim_id}),
    Stop("GET", "api/v1/removal-requests", MEMBERS, a_removal_request(WEB)),
    Stop("POST", "api/v1/removal-requests/<uuid:request_id>/answer", REVIEWER, a_removal_request(WEB)),
    Stop("GET", "review/removals/<uuid:request_id>", REVIEWER, a_removal_request(WEB)),
    Stop("POST", "review/removals/<uuid:request_id>/answer", REVIEWER, a_removal_request(WEB)),
    Stop("GET", "my-memory", {"owner", "link"}, the_owners()),
    Stop("GET", "my-memory/link", ANYONE),
    Stop("POST", "my-memory/link/close", {"owner", "link"}),
    Stop("POST", "my-memory/add", OWNER, other_words),
    Stop("GET", "my-memory/export", OWNER, the_owners()),
    Stop("POST", "my-memory/forget", OWNER, the_owners(understood="on")),
    Stop("POST", "my-memory/<uuid:claim_id>/confirm", OWNER, the_owners()),
    Stop("POST", "my-memory/<uuid:claim_id>/correct", OWNER, other_words),
    Stop("GET", "my-memory/<uuid:claim_id>/forget", OWNER, the_owners()),
    Stop("POST", "my-memory/<uuid:claim_id>/forget", OWNER, the_owners()),
    Stop("POST", "my-memory/proposals/<uuid:candidate_id>", OWNER, a_proposal),
    Stop("POST", "my-memory/proposals/<uuid:candidate_id>/forget", OWNER, a_proposal),
    Stop("POST", "my-memory/removals/<uuid:request_id>", OWNER, a_removal_request(ANA)),
]
