from typing import Any
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from audit.drills.planning import DRILLED_KINDS, NewDrill, start_drill
from audit.drills.results import find_drills, report, summarize_drill
from audit.models import Drill
from audit.scorecard.metrics import rate_drill
from memory.access import Access, Right
from memory.core.paging import fetch_page
from memory.views.base import PageRequest, page
from memory.views.forms import OpenChoiceField, PageForm, list_scope_choices, validate_form

DRILLS_A_PAGE = 20


class DrillForm(PageForm):
    scope = OpenChoiceField(
        label=_("Scope to drill"), help_text=_("The drill uses this scope's policy and safeguards.")
    )

    def __init__(self, *args: Any, access: Access, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.set_choices(
            "scope",
            list_scope_choices(access.scopes(Right.AUDIT).active().filter(kind__in=DRILLED_KINDS).order_by("key")),
        )


@page("GET")
def list_drills(request: PageRequest) -> HttpResponse:
    found = find_drills(request.access, request.GET.get("scope"))
    listed = fetch_page(found, request.GET.get("cursor"), DRILLS_A_PAGE, newest_first=True)
    summaries = [summarize_drill(each) for each in listed.items]
    context = {
        "page": listed,
        "drills": [
            (each, row.scope, rate_drill(each.interception_rate, each.false_alarm_rate))
            for each, row in zip(summaries, listed.items, strict=True)
        ],
        "is_running": any(each.state == Drill.State.RUNNING for each in summaries),
        "form": DrillForm(access=request.access, initial={"scope": request.GET.get("scope")}),
    }
    return render(request, "drills/list.html", context)


@page("POST")
def run_drill(request: PageRequest) -> HttpResponse:
    new = validate_form(request, DrillForm, access=request.access).to_input(NewDrill)
    return redirect("drill", start_drill(new, actor=request.user).pk)


@page("GET")
def show_drill(request: PageRequest, drill_id: UUID) -> HttpResponse:
    found = report(request.access, drill_id)
    health = rate_drill(found.interception_rate, found.false_alarm_rate)
    return render(request, "drills/drill.html", {"drill": found, "status": health})
