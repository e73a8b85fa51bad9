"""What every page shares: a signed-in person, and their input read as the API reads it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed, QueryDict
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django_htmx.middleware import HtmxDetails
from pydantic import BaseModel

from memory.access import Access
from memory.core.inputs import parse
from memory.models import Account

Fields = TypeVar("Fields", bound=BaseModel)
View = Callable[..., HttpResponseBase]


class PageRequest(HttpRequest):
    user: Account
    access: Access
    htmx: HtmxDetails


def page(*methods: str) -> Callable[[View], View]:
    """A view for signed-in people. What it shows may be forgotten later, so no browser keeps it."""

    def decorate(view: View) -> View:
        @wraps(view)
        def with_access(request: Any, **parameters: Any) -> HttpResponseBase:
            if not request.user.is_authenticated:
                return redirect_to_login(_page_in_sight(request))
            if request.method not in methods:
                return HttpResponseNotAllowed(methods)
            request.access = Access(request.user)
            return view(request, **parameters)

        return never_cache(with_access)

    return decorate


def _page_in_sight(request: PageRequest) -> str:
    """Where to return after signing in. The address of a form or a fragment is no page."""
    if request.method == "GET" and (request.htmx.boosted or not request.htmx):
        return request.get_full_path()
    url = request.htmx.current_url or request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(url, request.get_host())
    return urlsplit(url)._replace(scheme="", netloc="").geturl() if is_ours else "/"


def get_site_address(request: HttpRequest) -> str:
    """The public address, or else the one that this request came to."""
    return settings.HAROCUE_URL or request.build_absolute_uri("/").rstrip("/")


def leave_for(request: HttpRequest, url: str, name: str) -> HttpResponse:
    """A page that goes on to another site. The content security policy lets no form be redirected to one."""
    response = render(request, "access/leaving.html", {"url": url, "provider": name})
    response["Refresh"] = f"0; url={url}"
    return response


def read_form(model: type[Fields], form: QueryDict, **fixed: Any) -> Fields:
    """The model's own fields, from a form or a query string. One that was left blank counts as not given."""
    given = {name: str(form[name]).replace("\r\n", "\n") for name in model.model_fields if form.get(name)}
    return parse(model, given | fixed)
