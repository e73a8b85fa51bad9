from django.http import HttpResponse
from django.shortcuts import render

from audit.erasure.unused import RetentionTrial, preview_retention
from memory.core.errors import InvalidError
from memory.views.base import PageRequest, page, read_form


@page("GET")
def preview(request: PageRequest) -> HttpResponse:
    """A fragment of the policy form. While a number is half typed it shows nothing; saving names the fault."""
    try:
        trial = read_form(RetentionTrial, request.GET)
    except InvalidError:
        return HttpResponse()
    return render(request, "access/parts/retention.html", {"preview": preview_retention(trial, request.access)})
