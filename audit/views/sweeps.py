"""Bulk quarantine: preview the claims that match, and quarantine the ticked ones."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from audit.incidents.quarantine import MOST_AT_ONCE, ClaimSelection, NewIncident, open_incident, quarantine_more
from audit.incidents.sweeps import Sweep, find_sweep_matches
from audit.incidents.visibility import IncidentFilter, find_incidents
from audit.views.incident_forms import DestinationForm, SweepForm
from audit.views.suspects import count_tabs
from memory.access import Right
from memory.views.base import PageRequest, page
from memory.views.forms import validate_form

MOST_INCIDENTS = 50


class SweepSelection(ClaimSelection):
    incident: UUID | None = None


@page("GET")
def preview(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.QUARANTINE)
    form = validate_form(request, SweepForm)
    sweep = form.to_input(Sweep, scope=request.GET.get("scope") or None)
    context: dict[str, Any] = {"tab": "sweep", "form": form, **count_tabs(request)}
    if not sweep.is_empty:
        claims = find_sweep_matches(access, sweep)
        open_ones = find_incidents(access, IncidentFilter(state="open")).order_by("-created_at")
        context |= {
            "total": claims.count(),
            "rows": [(claim, None, True) for claim in claims.order_by("created_at")[:MOST_AT_ONCE]],
            "destination_form": DestinationForm(incidents=open_ones[:MOST_INCIDENTS]),
        }
    return render(request, "incidents/sweep.html", context)


@page("POST")
def quarantine(request: PageRequest) -> HttpResponse:
    """A new incident starts its trace from the first of the claims."""
    form = validate_form(request, DestinationForm)
    selection = form.to_input(SweepSelection, claim_ids=request.POST.getlist("claim_ids"))
    if selection.incident:
        incident = quarantine_more(selection.incident, selection.claim_ids, actor=request.user)
    else:
        first, *others = selection.claim_ids
        incident = open_incident(form.to_input(NewIncident, claim_id=first, claim_ids=others), actor=request.user)
    messages.success(request, _("The ticked memories are in quarantine."))
    return redirect("incident", incident.pk)
