from contextlib import suppress
from datetime import datetime
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from audit.incidents.quarantine import MOST_AT_ONCE, Opening, Widening, open_incident, quarantine_more
from audit.incidents.sweeps import Sweep, swept_up
from audit.incidents.visibility import IncidentFilter, find_incidents
from audit.views.suspects import tab_counts
from memory.access import Right
from memory.core.errors import InvalidError
from memory.views.base import PageRequest, page, read_form

MOST_INCIDENTS = 50


class Choice(Widening):
    incident: UUID | None = None


@page("GET")
def preview(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.QUARANTINE)
    context: dict[str, object] = {"tab": "sweep", **tab_counts(request)}
    try:
        sweep = read_form(Sweep, request.GET, **_in_the_viewers_zone(request))
        if not sweep.is_empty:
            claims = swept_up(access, sweep)
            open_ones = find_incidents(access, IncidentFilter(state="open")).order_by("-created_at")
            context |= {
                "was_asked": True,
                "total": claims.count(),
                "rows": [(claim, None, True) for claim in claims.order_by("created_at")[:MOST_AT_ONCE]],
                "open_incidents": open_ones[:MOST_INCIDENTS],
            }
    except InvalidError as error:
        return render(request, "incidents/sweep.html", context | {"error": error}, status=error.status)
    return render(request, "incidents/sweep.html", context)


@page("POST")
def quarantine(request: PageRequest) -> HttpResponse:
    """A new incident starts its trace from the earliest of the claims."""
    choice = read_form(Choice, request.POST, claim_ids=request.POST.getlist("claim_ids"))
    if choice.incident:
        incident = quarantine_more(choice.incident, choice.claim_ids, actor=request.user)
    else:
        first, *others = choice.claim_ids
        incident = open_incident(read_form(Opening, request.POST, claim_id=first, claim_ids=others), actor=request.user)
    messages.success(request, _("The ticked claims are in quarantine."))
    return redirect("incident", incident.pk)


def _in_the_viewers_zone(request: PageRequest) -> dict[str, datetime]:
    """A browser's time field names no zone. What is no such time is left for `Sweep` to read or refuse."""
    moments = {}
    for name in ("since", "until"):
        with suppress(ValueError):
            moments[name] = timezone.make_aware(datetime.fromisoformat(request.GET.get(name, "")))
    return moments
