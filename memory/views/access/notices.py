from uuid import UUID

from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from memory.core.paging import fetch_page
from memory.notices.inbox import Seen, find_unread, mark_all_read, mark_read
from memory.views.base import PageRequest, page, read_form


@page("GET")
def list_notices(request: PageRequest) -> HttpResponse:
    me, only_unread = request.user, bool(request.GET.get("unread"))
    context = {
        "shown_at": timezone.now().isoformat(),
        "page": fetch_page(
            find_unread(me) if only_unread else me.notices.all(), request.GET.get("cursor"), newest_first=True
        ),
        "only_unread": only_unread,
        "has_unread": find_unread(me).exists(),
    }
    return render(request, "access/notices.html", context)


@page("POST")
def open_notice(request: PageRequest, notice_id: UUID) -> HttpResponse:
    return HttpResponseRedirect(mark_read(notice_id, actor=request.user).path or reverse("notices"))


@page("POST")
def read_notices(request: PageRequest) -> HttpResponse:
    mark_all_read(read_form(Seen, request.POST), actor=request.user)
    return redirect("notices")
