"""Redirects after a form has been handled."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from memory.access import Access, Right
from memory.views.base import PageRequest


def build_scope_url(key: str, name: str = "scopes") -> str:
    return f"{reverse(name)}?{urlencode({'scope': key})}"


def get_next_url(request: PageRequest, url: str) -> str:
    """`url`, unless the form named a page of this site as `next`."""
    wanted = request.POST.get("next", "")
    return wanted if url_has_allowed_host_and_scheme(wanted, None) else url


def redirect_with_message(request: PageRequest, message: str, url: str) -> HttpResponse:
    messages.success(request, message)
    return HttpResponseRedirect(get_next_url(request, url))


def redirect_after_revoking(request: PageRequest, message: str, url: str) -> HttpResponse:
    """Redirect to Home instead if the admin has just given up their last admin role."""
    response = redirect_with_message(request, message, url)
    return response if Access(request.user).may_anywhere(Right.MANAGE) else redirect("home")
