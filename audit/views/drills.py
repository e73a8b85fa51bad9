from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render

from audit.drills.planning import DRILLED_KINDS, NewDrill, start_drill
from audit.drills.results import find_drills, report, summary
from audit.models import Drill
from audit.scorecard.metrics import drill_health
from memory.access import Right
from memory.core.paging import page_of
from memory.views.base import PageRequest, page, read_form

DRILLS_A_PAGE = 20


@page("GET")
def drills(request: PageRequest) -> HttpResponse:
    found = find_drills(request.access, request.GET.get("scope"))
    listed = page_of(found, request.GET.get("cursor"), DRILLS_A_PAGE, newest_first=True)
    summaries = [summary(each) for each in listed.items]
    scopes = request.access.scopes(Right.AUDIT).filter(kind__in=DRILLED_KINDS).order_by("key")
    context = {
        "page": listed,
        "drills": [(each, drill_health(each.interception_rate, each.false_alarm_rate)) for each in summaries],
        "is_running": any(each.state == Drill.State.RUNNING for each in summaries),
        "scopes": scopes.values_list("key", flat=True),
    }
    return render(request, "drills/list.html", context)


@page("POST")
def start(request: PageRequest) -> HttpResponse:
    return redirect("drill", start_drill(read_form(NewDrill, request.POST), actor=request.user).pk)


@page("GET")
def drill(request: PageRequest, drill_id: UUID) -> HttpResponse:
    found = report(request.access, drill_id)
    health = drill_health(found.interception_rate, found.false_alarm_rate)
    return render(request, "drills/drill.html", {"drill": found, "status": health})
