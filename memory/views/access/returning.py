"""Where a form leads once it has done its work."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from memory.access import Access, Right
from memory.views.base import PageRequest


def scope_url(key: str, name: str = "scopes") -> str:
    return f"{reverse(name)}?{urlencode({'scope': key})}"


def way_back(request: PageRequest, url: str) -> str:
    """`url`, unless the form named a page of this site as `next`."""
    wanted = request.POST.get("next", "")
    return wanted if url_has_allowed_host_and_scheme(wanted, None) else url


def done(request: PageRequest, message: str, url: str) -> HttpResponse:
    messages.success(request, message)
    return HttpResponseRedirect(way_back(request, url))


def done_revoking(request: PageRequest, message: str, url: str) -> HttpResponse:
    """An admin may just have given up the role that the page needs."""
    response = done(request, message, url)
    return response if Access(request.user).may_anywhere(Right.MANAGE) else redirect("home")
