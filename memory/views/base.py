"""What every page shares: a signed-in person, and their input read as the API reads it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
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
            request.access = Access(request.user)
            return view(request, **parameters)

        return never_cache(login_required(require_http_methods(methods)(with_access)))

    return decorate


def read_form(model: type[Fields], form: QueryDict, **fixed: Any) -> Fields:
    """The model's own fields, from a form or a query string. One that was left blank counts as not given."""
    given = {name: str(form[name]).replace("\r\n", "\n") for name in model.model_fields if form.get(name)}
    return parse(model, given | fixed)
