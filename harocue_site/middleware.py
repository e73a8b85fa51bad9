"""What happens around every request."""

import logging
import sqlite3
from collections.abc import Callable
from functools import cache
from typing import Any
from urllib.parse import unquote
from zoneinfo import available_timezones

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    HttpResponseRedirect,
)
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect
from psycopg.errors import DiskFull
from redis import RedisError

from harocue_site.gateway import EXCEEDED_LIMIT
from harocue_site.views.refusals import refuse
from memory.core import errors
from memory.core.waiting import get_handover
from memory.ml.pretrained import ModelUnavailableError

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

SET_BY_VIEWS = ("access", "auth", "form")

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
        if refusal := _refuse_unreadable(request):
            return refuse(request, refusal)
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):
            allowed = response["Allow"]
            response = refuse(request, errors.WrongMethodError(_("Use %(methods)s here.") % {"methods": allowed}))
            response["Allow"] = allowed
        return response

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponseBase | None:
        """When the server comes back with a request that it has waited for, the answer takes the view's place."""
        handover = get_handover(request)
        if not (handover and (deferral := handover.resumed)):
            return None
        vars(request).update({name: value for name, value in vars(deferral.request).items() if name in SET_BY_VIEWS})
        try:
            return never_cache(deferral.respond)(request)
        except Exception as error:  # Django passes only a view's errors to `process_exception`
            if response := self.process_exception(request, error):
                return response
            raise

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        match exception:
            case errors.RefusalError():
                return refuse(request, exception)
            case Http404():
                return refuse(request, errors.NotFoundError())
            case RequestDataTooBig():
                return refuse(request, _refuse_too_large(settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0))
            case OperationalError() if _is_disk_full(exception.__cause__):
                logger.error("The database's disk is full", exc_info=exception)
                message = _("Nothing can be saved: the database's disk is full or read-only.")
                return refuse(request, errors.UnavailableError(message))
            case OperationalError() | InterfaceError() | RedisError():
                logger.error("The database or Redis failed", exc_info=exception)
                return refuse(request, errors.UnavailableError(_("The database cannot be reached. Try again soon.")))
            case ModelUnavailableError():
                logger.error("A model is missing", exc_info=exception)
                return refuse(request, errors.UnavailableError(_("The models are not in HAROCUE_MODEL_DIR.")))
        return None


def _is_disk_full(error: BaseException | None) -> bool:
    return isinstance(error, DiskFull) or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL


def _refuse_unreadable(request: HttpRequest) -> errors.RefusalError | None:
    for name, values in [("path", [request.path]), *request.GET.lists()]:
        if any("\x00" in text for text in (name, *values)):
            return errors.InvalidError(name, _("Remove the NUL or lone surrogate, which is not text."))
    if limit := request.META.get("asgi.scope", {}).get(EXCEEDED_LIMIT):
        return _refuse_too_large(limit)
    return None


def _refuse_too_large(limit: int) -> errors.TooLargeError:
    return errors.TooLargeError(_("Send at most %(size)s MB.") % {"size": limit // 2**20}, field="body")
