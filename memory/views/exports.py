from django.http import HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from memory.exports import ExportRequest, export_memory, find_contents
from memory.views.base import PageRequest, page, read_form


@page("GET")
def export(request: PageRequest) -> StreamingHttpResponse:
    return export_memory(read_form(ExportRequest, request.GET), actor=request.user).as_download()


@page("GET")
def show_export_contents(request: PageRequest) -> HttpResponse:
    """What an export would hold, for the page to say before the download."""
    found = find_contents(read_form(ExportRequest, request.GET), request.access)
    return render(request, "imports/export_contents.html", {"contents": found, "count": found.included().count()})
