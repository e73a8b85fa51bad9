"""Home: what waits for this person, what is amiss, and how the month is going."""

from typing import Any

from django.db.models import Count, Min, Q
from django.http import HttpResponse
from django.shortcuts import render

from approvals.candidates.visibility import find_undecidable
from approvals.desk.queue import Tab, find_tab_items
from approvals.models import Candidate
from approvals.verdicts.outcomes import Outcome
from audit.incidents.visibility import IncidentFilter, find_incidents
from audit.scorecard.cards import build_headline
from audit.suspects.discovery import find_suspects
from harocue_site.views.setup import build_guide_context
from memory.access import Access, Right
from memory.claims.browsing import ClaimFilter, find_claims
from memory.models import Role
from memory.views.base import PageRequest, page, read_form

SHOWN = 5


@page("GET")
def show_home(request: PageRequest) -> HttpResponse:
    access, wanted = request.access, read_form(ClaimFilter, request.GET)
    scope = wanted.scope
    context: dict[str, Any] = {
        "guide": build_guide_context(access),
        "card": build_headline(access, scope),
        "undecidable": find_undecidable(access)[:SHOWN],
        "roles": sorted((Role(role).label, on.label) for role, on in access.held if role in Role.values),
    }
    # Before the first candidate, rows of zeros would only distract from the guide.
    context["is_under_way"] = not context["guide"] or access.restrict(Candidate.objects.all()).exists()
    if access.may_anywhere(Right.READ):
        context |= {"reads": True, "latest": find_claims(access, wanted).served().order_by("-created_at")[:SHOWN]}
    if access.may_anywhere(Right.DECIDE):
        context["desk"] = _count_waiting(access, scope)
    if access.may_anywhere(Right.QUARANTINE):
        context["inquiries"] = {
            "suspects": find_suspects(access, scope).count(),
            "incidents": find_incidents(access, IncidentFilter(scope=scope, state="open")).count(),
        }
    return render(request, "home.html", context)


def _count_waiting(access: Access, scope: str | None) -> dict[str, Any]:
    waiting = find_tab_items(Tab.QUEUE, access, scope)
    counts = waiting.aggregate(
        waiting=Count("pk"), conflicts=Count("pk", filter=Q(outcome=Outcome.CONFLICT)), since=Min("created_at")
    )
    return counts | {
        "removals": find_tab_items(Tab.REMOVALS, access, scope).count(),
        "spot_checks": find_tab_items(Tab.SPOT_CHECKS, access, scope).count(),
        "oldest": waiting.order_by("created_at")[:SHOWN],
    }
