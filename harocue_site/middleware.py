"""What happens around every request."""

import logging
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect
from redis import RedisError

from harocue_site.views.refusals import refuse
from memory.core import errors
from memory.ml.pretrained import ModelUnavailableError

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

known_zones = cache(available_timezones)


def viewer_time_zone(get_response: Handler) -> Handler:
    """The browser leaves its zone in a cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        zone = unquote(request.COOKIES.get("zone", ""))
        with timezone.override(zone if zone and zone in known_zones() else None):
            return get_response(request)

    return middleware


def redirect_whole_page(get_response: Handler) -> Handler:
    """Left alone, htmx would put the page that a redirect leads to inside the fragment that asked."""

    def middleware(request: Any) -> HttpResponse:
        response = get_response(request)
        if request.htmx and isinstance(response, HttpResponseRedirect):
            return HttpResponseClientRedirect(response.url)
        return response

    return middleware


class RefusalMiddleware:
    """Turns what a view raises into an answer that names the cause."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refusal := _unreadable(request):
            return refuse(request, refusal)
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            allowed = response["Allow"]
            response = refuse(request, errors.WrongMethodError(_("Use %(methods)s here.") % {"methods": allowed}))
            response["Allow"] = allowed
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        match exception:
            case errors.RefusalError():
                return refuse(request, exception)
            case Http404():
                return refuse(request, errors.NotFoundError())
            case RequestDataTooBig():
                return refuse(request, errors.TooLargeError(_("Send at most 2 MB."), field="body"))
            case OperationalError() | InterfaceError() | RedisError():
                logger.error("The database or Redis failed", exc_info=exception)
                return refuse(request, errors.UnavailableError(_("The database cannot be reached. Try again soon.")))
            case ModelUnavailableError():
                logger.error("A model is missing", exc_info=exception)
                return refuse(request, errors.UnavailableError(_("The models are not in HAROCUE_MODEL_DIR.")))
        return None


def _unreadable(request: HttpRequest) -> errors.RefusalError | None:
    for name, values in [("path", [request.path]), *request.GET.lists()]:
        if any("\x00" in text for text in (name, *values)):
            return errors.InvalidError(name, _("Remove the NUL or lone surrogate, which is not text."))
    # WSGI would pass such a body on as an empty one.
    if "Transfer-Encoding" in request.headers and not request.headers.get("Content-Length"):
        return errors.LengthRequiredError(_("Send the body with a Content-Length."))
    return None
