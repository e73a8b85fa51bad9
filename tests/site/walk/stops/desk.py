from django.db import transaction

from approvals.ladder.levels import open_spot_check
from approvals.models import SecondReview, SpotCheck
from memory.models import Claim
from tests.cast import WEB
from tests.site.walk.route import INSPECTORS, MEMBERS, Stop, fresh, fresh_text
from tests.site.walk.stops.memory import a_candidate

REVIEWER = {"reviewer"}
# The owner and the outsider decide elsewhere, so they get a desk, and a refusal for each item.
DECIDERS = {"reviewer", "owner", "outsider"}
AT_THE_DESK = DECIDERS | {"auditor", "admin"}


def waiting(**body):
    return lambda team: {"candidate_id": team.agent.propose(WEB, fresh_text())["id"], "body": {"version": 1, **body}}


def decided(team):
    candidate = team.reviewer.decide(team.agent.propose(WEB, fresh_text()), "approve")
    return {"candidate_id": candidate["id"], "body": {"version": candidate["version"]}}


def in_bulk(team):
    return {"body": {"action": "approve", "preview": True, "items": [{"id": team.candidate["id"], "version": 1}]}}


def picked(team):
    return {"body": {"action": "approve", "preview": "true", "pick": f"{team.candidate['id']}:1"}}


def a_spot_check(team):
    with transaction.atomic():
        open_spot_check(Claim.objects.get(pk=team.claim_id), None, SpotCheck.Kind.PURITY)
    return {"spot_check_id": SpotCheck.objects.latest("created_at").pk, "body": {"verdict": "right"}}


def a_second_review(team):
    team.policy(WEB, second_review_rate=1)
    team.add(fresh("first"), reviewer=[WEB]).decide(team.agent.propose(WEB, fresh_text()), "approve")
    return {"review_id": SecondReview.objects.latest("created_at").pk, "body": {"action": "approve"}}


STOPS = [
    Stop("GET", "review", AT_THE_DESK),
    Stop("GET", "review/tabs", AT_THE_DESK),
    Stop("POST", "review/bulk", DECIDERS, picked),
    Stop("GET", "review/<uuid:candidate_id>", INSPECTORS, lambda team: {"candidate_id": team.candidate["id"]}),
    Stop("POST", "review/<uuid:candidate_id>/decide", REVIEWER, waiting(action="approve")),
    Stop("POST", "review/<uuid:candidate_id>/preview", REVIEWER, waiting(text="Other words.")),
    Stop("POST", "review/<uuid:candidate_id>/undo", REVIEWER, decided),
    Stop("GET", "review/spot-checks/<uuid:spot_check_id>", REVIEWER, a_spot_check),
    Stop("POST", "review/spot-checks/<uuid:spot_check_id>/answer", REVIEWER, a_spot_check),
    Stop("GET", "review/second-reviews/<uuid:review_id>", REVIEWER, a_second_review),
    Stop("POST", "review/second-reviews/<uuid:review_id>/answer", REVIEWER, a_second_review),
    Stop("POST", "api/v1/candidates/decisions", DECIDERS, in_bulk),
    Stop("POST", "api/v1/candidates/<uuid:candidate_id>/preview", REVIEWER, waiting(action="approve")),
    Stop("GET", "api/v1/candidates/<uuid:candidate_id>/precedent", INSPECTORS, a_candidate),
    Stop("POST", "api/v1/candidates/<uuid:candidate_id>/undo", REVIEWER, decided),
    Stop("POST", "api/v1/candidates/<uuid:candidate_id>/lease", REVIEWER, waiting()),
    Stop("DELETE", "api/v1/candidates/<uuid:candidate_id>/lease", REVIEWER, waiting()),
    Stop("GET", "api/v1/decisions", DECIDERS),
    Stop("GET", "api/v1/open-conflicts", MEMBERS),
    Stop("GET", "api/v1/second-reviews", MEMBERS),
    Stop("POST", "api/v1/second-reviews/<uuid:review_id>/answer", REVIEWER, a_second_review),
]
