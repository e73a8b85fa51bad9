from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from approvals.judging.stuck import find_stuck_candidates, retry_candidate
from memory.access import Right
from memory.core.paging import fetch_page
from memory.views.base import PageRequest, page


@page("GET")
def list_stuck(request: PageRequest) -> HttpResponse:
    request.access.require_anywhere(Right.MANAGE)
    found = fetch_page(find_stuck_candidates(request.access), request.GET.get("cursor"))
    return render(request, "desk/stuck.html", {"page": found})


@page("POST")
def retry_stuck(request: PageRequest, candidate_id: UUID) -> HttpResponse:
    retry_candidate(candidate_id, actor=request.user)
    messages.success(request, _("The candidate will be checked again in a few seconds."))
    return redirect("stuck")
