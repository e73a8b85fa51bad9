from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render

from memory.views.base import PageRequest, page


@page("GET")
def claim_page(request: PageRequest, claim_id: UUID) -> HttpResponse:
    return render(request, "memory/claim.html", {"claim": request.access.claim(claim_id)})
