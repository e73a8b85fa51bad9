from approvals.calibration.changes import suggest_calibration
from approvals.models import Calibration
from memory.models import Scope
from tests.cast import ORG
from tests.site.walk.route import Stop

OVERSEERS = {"reviewer", "auditor", "admin", "outsider"}


def the_org(team):
    return {"query": {"scope": ORG}}


def a_calibration(team):
    org, thresholds = Scope.objects.get(key=ORG), {"doubt_from": {"support": 0.7311}}
    return {
        "calibration_id": Calibration.objects.create(org=org, thresholds=thresholds, applied_by=team.root.account).pk
    }


def a_suggestion(team):
    a_calibration(team)
    return {"body": {"scope": ORG, "version": suggest_calibration(Scope.objects.get(key=ORG)).version}}


STOPS = [
    Stop("GET", "gate-quality", OVERSEERS),
    Stop("GET", "gate-quality/calibration", {"admin"}, the_org),
    Stop("POST", "gate-quality/calibration/apply", {"admin"}, a_suggestion),
    Stop("POST", "gate-quality/calibration/<uuid:calibration_id>/withdraw", {"admin"}, a_calibration),
    Stop("GET", "api/v1/gate-quality", OVERSEERS),
    Stop("GET", "api/v1/calibrations", {"admin"}, the_org),
    Stop("GET", "api/v1/calibrations/suggestion", {"admin"}, the_org),
    Stop("POST", "api/v1/calibrations", {"admin"}, a_suggestion),
    Stop("POST", "api/v1/calibrations/<uuid:calibration_id>/withdraw", {"admin"}, a_calibration),
]
