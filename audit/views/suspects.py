from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from audit.incidents.visibility import IncidentFilter, find_incidents
from audit.suspects.discovery import Dismissal, dismiss_suspect, explained, find_suspects
from audit.suspects.reports import Suspicion, report_claim
from memory.access import Right
from memory.core.paging import page_of
from memory.views.base import PageRequest, page, read_form


def tab_counts(request: PageRequest) -> dict[str, int]:
    access, scope = request.access, request.GET.get("scope") or None
    return {
        "suspect_count": find_suspects(access, scope).count(),
        "open_count": find_incidents(access, read_form(IncidentFilter, request.GET, state="open")).count(),
    }


@page("GET")
def listing(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.QUARANTINE)
    found = page_of(find_suspects(access, request.GET.get("scope")), request.GET.get("cursor"), newest_first=True)
    suspects = [(each, access.may(Right.AUDIT, each.claim.scope)) for each in explained(found.items)]
    context = {"tab": "suspects", "page": found, "suspects": suspects}
    return render(request, "incidents/suspects.html", context | tab_counts(request))


@page("POST")
def report(request: PageRequest, claim_id: UUID) -> HttpResponse:
    report_claim(claim_id, read_form(Suspicion, request.POST).reason, actor=request.user)
    messages.success(request, _("Reported. The claim is served until someone quarantines it."))
    return redirect("claim", claim_id)


@page("POST")
def dismiss(request: PageRequest, claim_id: UUID) -> HttpResponse:
    dismiss_suspect(claim_id, read_form(Dismissal, request.POST).note, actor=request.user)
    messages.success(request, _("Dismissed. A new report or correction brings it back."))
    return redirect("incidents")
