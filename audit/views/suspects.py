from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from audit.reports import Suspicion, report_claim
from memory.views.base import PageRequest, page, read_form


@page("POST")
def report(request: PageRequest, claim_id: UUID) -> HttpResponse:
    report_claim(claim_id, read_form(Suspicion, request.POST).reason, actor=request.user)
    messages.success(request, _("Reported. The claim is served until someone quarantines it."))
    return redirect("claim", claim_id)
