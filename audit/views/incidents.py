from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from audit.incidents.quarantine import Opening, open_incident
from memory.views.base import PageRequest, page, read_form


@page("POST")
def open_on_claim(request: PageRequest, claim_id: UUID) -> HttpResponse:
    incident = open_incident(read_form(Opening, request.POST, claim_id=claim_id), actor=request.user)
    messages.success(request, _("The claim is in quarantine, and no longer served."))
    return redirect("claim", incident.claim_id)
