from django.http import HttpResponse
from django.shortcuts import render

from audit.incidents.writers import get_writer_record
from memory.access import Right
from memory.views.base import PageRequest, page


@page("GET")
def show_writer(request: PageRequest, name: str) -> HttpResponse:
    record = get_writer_record(request.access, name)
    context = {
        "record": record,
        "writer": record.writer,
        "may_quarantine": request.access.may_anywhere(Right.QUARANTINE),
    }
    return render(request, "incidents/writer.html", context)
