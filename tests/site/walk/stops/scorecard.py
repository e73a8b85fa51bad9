from audit.models import Drill
from audit.scorecard.closing import freeze
from audit.scorecard.month_data import get_time_zone
from audit.scorecard.months import MONTH, Month, get_current_month
from memory.scopes.tree import find_scope
from tests.cast import ORG, WEB
from tests.site.walk.route import INSPECTORS, Stop

OVERSEERS = INSPECTORS | {"admin"}


def the_card(team):
    return {"query": {"scope": WEB}}


def the_records(team):
    return {"query": {"scope": WEB, "of": "screened"}}


def a_closed_month(team):
    org = find_scope(ORG)
    month = Month.open(get_current_month(get_time_zone(org)) - MONTH, get_time_zone(org), None)
    freeze(org, month, {})
    return {"body": {"scope": WEB, "month": str(month), "note": "Read."}}


def a_running_drill(team):
    """With one running, asking for another is quick."""
    drill, _is_new = Drill.objects.get_or_create(scope=find_scope(WEB))
    return {"drill_id": drill.pk, "body": {"scope": WEB}}


STOPS = [
    *(
        stop
        for prefix in ("", "api/v1/")
        for stop in (
            Stop("GET", f"{prefix}scorecard", OVERSEERS, the_card),
            Stop("GET", f"{prefix}scorecard/records", OVERSEERS, the_records),
            Stop("GET", f"{prefix}scorecard/download", OVERSEERS, the_card),
            Stop("POST", f"{prefix}scorecard/sign-off", {"auditor"}, a_closed_month),
            Stop("GET", f"{prefix}drills", OVERSEERS, the_card),
            Stop("GET", f"{prefix}drills/<uuid:drill_id>", OVERSEERS, a_running_drill),
        )
    ),
    Stop("POST", "drills/start", {"auditor"}, a_running_drill),
    Stop("POST", "api/v1/drills", {"auditor"}, a_running_drill),
]
