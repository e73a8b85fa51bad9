from approvals.models import Lane, SpotCheck
from tests.cast import WEB
from tests.site.walk.route import MEMBERS, Stop, fresh_text

OVERSEERS = {"reviewer", "auditor", "admin"}


def the_lane(**body):
    return lambda team: {"lane_id": Lane.objects.get().pk, "body": body}


def a_replay(team):
    return {"query": {"scope": WEB, "promote_after": 1}}


def a_verdict(team):
    check = SpotCheck.objects.create(claim_id=team.admit(WEB, fresh_text()), kind=SpotCheck.Kind.PURITY)
    return {"spot_check_id": check.pk, "body": {"verdict": "right"}}


STOPS = [
    Stop("GET", "ladder", OVERSEERS | {"outsider"}),
    Stop("GET", "ladder/preview", OVERSEERS, a_replay),
    Stop("GET", "ladder/<uuid:lane_id>", OVERSEERS, the_lane()),
    Stop("POST", "ladder/<uuid:lane_id>/level", {"admin"}, the_lane(level="pinned", reason="new model")),
    Stop("POST", "ladder/<uuid:lane_id>/resume", {"admin"}, the_lane(reason="asked")),
    Stop("GET", "api/v1/lanes", MEMBERS),
    Stop("GET", "api/v1/lanes/replay", OVERSEERS, a_replay),
    Stop("GET", "api/v1/lanes/<uuid:lane_id>", OVERSEERS, the_lane()),
    Stop("POST", "api/v1/lanes/<uuid:lane_id>/level", {"admin", "reviewer"}, the_lane(level="review", reason="unsure")),
    Stop("POST", "api/v1/lanes/<uuid:lane_id>/resume", {"admin"}, the_lane(reason="asked")),
    Stop("GET", "api/v1/spot-checks", MEMBERS),
    Stop("POST", "api/v1/spot-checks/<uuid:spot_check_id>/verdict", {"reviewer"}, a_verdict),
]
