from django.http import StreamingHttpResponse

from memory.exports import ExportRequest, export_memory
from memory.views.base import PageRequest, page, read_form


@page("GET")
def export(request: PageRequest) -> StreamingHttpResponse:
    return export_memory(read_form(ExportRequest, request.GET), actor=request.user).as_download()
