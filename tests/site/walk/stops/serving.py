from tests.cast import WEB
from tests.site.walk.route import MEMBERS, READERS, Stop


def the_scope(team):
    return {"body": {"scope": WEB}}


def a_standing_change(team):
    return {"claim_id": team.claim_id, "body": {"standing": True}}


STOPS = [
    Stop("GET", "briefing", READERS, lambda team: {"query": {"scope": WEB}}),
    Stop("POST", "memory/<uuid:claim_id>/standing", {"reviewer"}, a_standing_change),
    Stop("GET", "connect/first-call", MEMBERS, lambda team: {"query": {"since": "2020-01-01T00:00:00Z"}}),
    Stop("POST", "api/v1/briefings", READERS, the_scope),
    Stop("POST", "api/v1/keys/read", READERS, the_scope),
    Stop("POST", "api/v1/keys/delete", set(), lambda team: {"body": {"scope": WEB, "key": "notes/1"}}),
    Stop("GET", "api/v1/recalls", MEMBERS),
    Stop("POST", "api/v1/claims/<uuid:claim_id>/standing", {"reviewer"}, a_standing_change),
]
