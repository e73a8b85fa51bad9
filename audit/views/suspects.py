from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from audit.incidents.visibility import IncidentFilter, find_incidents
from audit.suspects.discovery import describe_suspects, dismiss_suspect, find_suspects
from audit.suspects.reports import report_claim
from audit.views.incident_forms import NoteForm
from memory.access import Right
from memory.core.paging import fetch_page
from memory.views.base import PageRequest, page, read_form
from memory.views.forms import ReasonForm, validate_form


def count_tabs(request: PageRequest) -> dict[str, int]:
    access, scope = request.access, request.GET.get("scope") or None
    return {
        "suspect_count": find_suspects(access, scope).count(),
        "open_count": find_incidents(access, read_form(IncidentFilter, request.GET, state="open")).count(),
    }


@page("GET")
def show_suspects(request: PageRequest) -> HttpResponse:
    access = request.access
    access.require_anywhere(Right.QUARANTINE)
    found = fetch_page(find_suspects(access, request.GET.get("scope")), request.GET.get("cursor"), newest_first=True)
    suspects = [(each, access.may(Right.AUDIT, each.claim.scope)) for each in describe_suspects(found.items)]
    context = {"tab": "suspects", "page": found, "suspects": suspects, "reason_form": ReasonForm, "note_form": NoteForm}
    return render(request, "incidents/suspects.html", context | count_tabs(request))


@page("POST")
def report(request: PageRequest, claim_id: UUID) -> HttpResponse:
    report_claim(claim_id, validate_form(request, ReasonForm).cleaned_data["reason"], actor=request.user)
    messages.success(request, _("Reported to the auditors. The memory stays in use until one of them quarantines it."))
    return redirect("claim", claim_id)


@page("POST")
def dismiss(request: PageRequest, claim_id: UUID) -> HttpResponse:
    dismiss_suspect(claim_id, validate_form(request, NoteForm).cleaned_data["note"], actor=request.user)
    messages.success(request, _("Dismissed. A new report or correction brings it back."))
    return redirect("incidents")
