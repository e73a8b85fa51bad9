from django.http import HttpResponse
from django.shortcuts import render

from memory.core.glossary import SECTIONS
from memory.views.access.forms import ROLE_HELP
from memory.views.base import PageRequest, page


@page("GET")
def show_glossary(request: PageRequest) -> HttpResponse:
    return render(request, "glossary.html", {"sections": SECTIONS, "roles": ROLE_HELP})
