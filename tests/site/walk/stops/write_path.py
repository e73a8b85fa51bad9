from approvals.models import Candidate
from memory.models.claims import END_OF_TIME
from tests.cast import ORG, WEB, evidence, proposal
from tests.site.walk.route import INSPECTORS, MEMBERS, READERS, Stop, fresh, fresh_text

WRITERS = {"proposer", "designer"}


def a_proposal(team):
    return {"body": proposal(WEB, fresh_text())}


def a_decision(team):
    return {"candidate_id": team.agent.propose(WEB, fresh_text())["id"], "body": {"action": "approve", "version": 1}}


def a_retraction(team):
    return {"claim_id": team.admit(WEB, fresh_text()), "body": {"reason": "old", "wrong": False}}


def the_readers_feedback(team):
    recall = team.reader.post("/recall", {"scope": WEB, "query": "Tuesdays"})
    return {"recall_id": recall["id"], "body": {"claim_id": team.claim_id, "corrected": True}}


def a_grant(team):
    return {"body": {"account": team.agent.name, "role": "recorder", "scope": WEB}}


def a_stuck_candidate(team):
    candidate_id = team.agent.propose(WEB, fresh_text())["id"]
    Candidate.objects.filter(pk=candidate_id).update(outcome="pending", attempts=9, due_at=END_OF_TIME)
    return {"candidate_id": candidate_id}


STOPS = [
    Stop("GET", "review/stuck", {"admin", "outsider"}, a_stuck_candidate),
    Stop("POST", "review/stuck/<uuid:candidate_id>/retry", {"admin"}, a_stuck_candidate),
    Stop("GET", "api/v1/stuck-candidates", MEMBERS, a_stuck_candidate),
    Stop("POST", "api/v1/stuck-candidates/<uuid:candidate_id>/retry", {"admin"}, a_stuck_candidate),
    Stop("POST", "api/v1/candidates", WRITERS, a_proposal),
    Stop("POST", "api/v1/candidates/check", WRITERS, a_proposal),
    Stop("POST", "api/v1/candidates/try", WRITERS | INSPECTORS | {"admin"}, a_proposal),
    Stop("GET", "try", MEMBERS - {"reader", "recorder"}),
    Stop("POST", "api/v1/candidates/batch", MEMBERS, lambda team: {"body": {"candidates": [a_proposal(team)["body"]]}}),
    Stop("POST", "api/v1/evidence", {"recorder"}, lambda team: {"body": evidence("Seen.", scope=WEB)}),
    Stop("GET", "api/v1/candidates", MEMBERS),
    Stop(
        "GET", "api/v1/candidates/<uuid:candidate_id>", INSPECTORS, lambda team: {"candidate_id": team.candidate["id"]}
    ),
    Stop("POST", "api/v1/candidates/<uuid:candidate_id>/decision", {"reviewer"}, a_decision),
    Stop("POST", "api/v1/recall", READERS, lambda team: {"body": {"scope": WEB, "query": "Tuesdays"}}),
    Stop("POST", "api/v1/recalls/<uuid:recall_id>/feedback", {"reader"}, the_readers_feedback),
    Stop("GET", "api/v1/claims", MEMBERS),
    Stop("GET", "api/v1/claims/<uuid:claim_id>", READERS, lambda team: {"claim_id": team.claim_id}),
    Stop("POST", "api/v1/claims/<uuid:claim_id>/retract", {"reviewer"}, a_retraction),
    Stop("GET", "api/v1/scopes", MEMBERS),
    Stop("POST", "api/v1/scopes", {"admin"}, lambda team: {"body": {"key": fresh("project:acme/")}}),
    Stop("GET", "api/v1/policy", INSPECTORS | {"admin"}, lambda team: {"query": {"scope": WEB}}),
    Stop("PATCH", "api/v1/policy", {"admin"}, lambda team: {"body": {"scope": WEB, "promote_after": 5}}),
    Stop("POST", "api/v1/accounts", {"admin"}, lambda team: {"body": {"name": fresh(), "kind": "agent", "org": ORG}}),
    Stop("POST", "api/v1/grants", {"admin"}, a_grant),
    Stop("POST", "api/v1/grants/revoke", {"admin"}, a_grant),
]
