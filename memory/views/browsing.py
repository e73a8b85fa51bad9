from django.http import HttpResponse
from django.shortcuts import render

from memory.access import Right
from memory.browsing import ClaimFilter, find_claims
from memory.paging import page_of
from memory.views.base import PageRequest, page, read_form


@page("GET")
def browse(request: PageRequest) -> HttpResponse:
    request.access.require_anywhere(Right.READ)
    claims = find_claims(request.access, read_form(ClaimFilter, request.GET))
    return render(request, "memory/list.html", {"page": page_of(claims, request.GET.get("cursor"), newest_first=True)})
