"""The API's assembly: each app's routers, behind one kind of credential and one shape of error."""

import json
import re
from functools import cache
from typing import Any, NoReturn

from csp.decorators import csp_update
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError, ValidationErrorContext
from ninja.renderers import JSONRenderer
from pydantic_core import to_json

from memory.api import base
from memory.api.problems import Problem
from memory.core.errors import InvalidError, UnauthenticatedError
from memory.core.inputs import make_invalid_error
from memory.models import Token

ROUTE_PARAMETER = re.compile(r"<(?:\w+:)?(\w+)>")

ROUTERS = [
    "approvals.api.proposing",
    "approvals.api.conversations",
    "memory.api.recall",
    "approvals.api.keys",
    "approvals.api.reviewing",
    "approvals.api.desk",
    "approvals.api.stuck",
    "memory.api.claims",
    "approvals.api.sources",
    "audit.api.incidents",
    "audit.api.safeguards",
    "audit.api.writers",
    "memory.api.history",
    "approvals.api.revising",
    "audit.api.erasure",
    "audit.api.removals",
    "audit.api.retention",
    "approvals.api.ladder",
    "approvals.api.calibration",
    "audit.api.scorecard",
    "audit.api.drills",
    "audit.api.ledger",
    "approvals.api.imports",
    "memory.api.exports",
    "audit.api.webhooks",
    "memory.api.channels",
    "memory.api.scopes",
    "memory.api.accounts",
    "memory.api.tokens",
    "memory.api.links",
    "memory.api.groups",
    "memory.api.profile",
]


class ExactRenderer(JSONRenderer):
    """Django's encoder drops microseconds, and a time that is sent back as `known_at` must be the same instant."""

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return to_json(data)


class StrictBearerToken(base.BearerToken):
    """Also refuses a query parameter that the route does not take: a misspelt filter would widen a list."""

    def authenticate(self, request: Any, token: str) -> Token:
        found = super().authenticate(request, token)
        if request.GET:
            path = ROUTE_PARAMETER.sub(r"{\1}", f"/{request.resolver_match.route}")
            known = _query_parameters()[request.method.lower(), path]
            for name in sorted(request.GET.keys() - set(known)):
                message = _("There is no such parameter. This route takes: %(names)s.")
                raise InvalidError(name, message % {"names": ", ".join(known) or _("none")})
        return found


@cache
def _query_parameters() -> dict[tuple[str, str], list[str]]:
    return {
        (method, path): [each["name"] for each in operation["parameters"] if each["in"] == "query"]
        for path, operations in api.get_openapi_schema()["paths"].items()
        for method, operation in operations.items()
    }


class Api(NinjaAPI):
    def on_exception(self, request: HttpRequest, exc: Any) -> NoReturn:
        """`RefusalMiddleware` words every error, for the API and the pages alike."""
        match exc:
            case AuthenticationError():
                raise UnauthenticatedError(_("Send a token, as Authorization: Bearer TOKEN.")) from None
            case HttpError(__cause__=json.JSONDecodeError() | UnicodeDecodeError() | RecursionError() as cause):
                raise InvalidError("body", _("Send valid JSON. %(why)s") % {"why": cause}) from None
            case HttpError():
                raise InvalidError("body", _("Send valid JSON.")) from None
        raise exc

    def validation_error_from_error_contexts(
        self, error_contexts: list[ValidationErrorContext[Any]]
    ) -> ValidationError:
        # Ninja wraps each parameter in a model of its own, whose name the caller never sent.
        raise make_invalid_error(error_contexts[0].pydantic_validation_error, wrapped=True)

    def get_openapi_schema(self, **options: Any) -> Any:
        schema = super().get_openapi_schema(**options)
        schema["components"]["schemas"]["Problem"] = Problem.model_json_schema()
        content = {"application/problem+json": {"schema": {"$ref": "#/components/schemas/Problem"}}}
        for operations in schema["paths"].values():
            for operation in operations.values():
                operation["responses"]["default"] = {"description": "`detail` names the cause.", "content": content}
        return schema


api = Api(
    title="HaroCue",
    version="1",
    description="Agents propose memories, gates and reviewers judge them, and recall serves what was admitted.",
    auth=StrictBearerToken(),
    renderer=ExactRenderer(),
    docs=Swagger(settings={"validatorUrl": None}),
    # Swagger UI draws with inline styles. The page holds nobody's text.
    docs_decorator=csp_update({"style-src": ["'unsafe-inline'"]}),
    urls_namespace="api",
)
for module in ROUTERS:
    api.add_router("", f"{module}.router")
