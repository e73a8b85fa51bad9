"""Who is at the page: a signed-in owner, or someone who has opened a link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from memory.access import OWNER, Access
from memory.accounts.links import authenticate_link, revoke_link
from memory.core.errors import ForbiddenError
from memory.models import PersonalLink, Scope
from memory.views.base import PageRequest, View, page

COOKIE = "link"


class OwnerRequest(PageRequest):
    """Act as `access.account`. With a link, `user` is nobody or somebody else."""

    link: PersonalLink | None


class SecretForm(forms.Form):
    secret = forms.SlugField(max_length=100)


def list_owned_scopes(access: Access) -> list[Scope]:
    return sorted((scope for role, scope in access.held if role == OWNER), key=lambda scope: scope.key)


def owner_page(*methods: str) -> Callable[[View], View]:
    """Like `page`, for the owner of a personal scope or the holder of a link to one."""

    def decorate(view: View) -> View:
        @page(*methods)
        def with_account(request: OwnerRequest, **parameters: Any) -> HttpResponseBase:
            if not list_owned_scopes(request.access):
                raise ForbiddenError(_("You own no personal scope. An admin can give you one."))
            return view(request, **parameters)

        @wraps(view)
        def with_link_or_account(request: Any, **parameters: Any) -> HttpResponseBase:
            secret = request.COOKIES.get(COOKIE)
            request.link = authenticate_link(secret) if secret else None
            if request.link:
                request.access = Access(request.link.token.account)
                return require_http_methods(methods)(view)(request, **parameters)
            if secret and not request.user.is_authenticated:
                return redirect("open-link")
            return with_account(request, **parameters)

        return never_cache(with_link_or_account)

    return decorate


@never_cache
@require_http_methods(["GET", "POST"])
def open_link(request: HttpRequest) -> HttpResponse:
    """The secret follows the link's #, so it is in no log or referrer. A script posts it, and a cookie keeps it."""
    form = SecretForm(request.POST)
    link = authenticate_link(form.cleaned_data["secret"]) if form.is_valid() else None
    if link is None:
        return render(request, "my_memory/opening.html", status=403 if request.method == "POST" else 200)
    response = redirect("my-memory")
    flags: dict[str, Any] = {"httponly": True, "samesite": "Lax", "secure": settings.SESSION_COOKIE_SECURE}
    response.set_cookie(COOKIE, form.cleaned_data["secret"], path=reverse("my-memory"), **flags)
    if link.language:
        response.set_cookie(settings.LANGUAGE_COOKIE_NAME, link.language, **flags)
    return response


@owner_page("POST")
def close_link(request: OwnerRequest) -> HttpResponse:
    """Revokes the link, so that it opens nothing for the next person at a shared device."""
    if request.link:
        revoke_link(request.link.pk, actor=request.access.account)
    return redirect("my-memory")
