"""The ASGI application at /mcp. It passes none of Django's middleware, so each request is authenticated here."""

from django.conf import settings
from django.db import InterfaceError, OperationalError, connections
from mcp.server.transport_security import TransportSecuritySettings
from redis import RedisError
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from harocue_site.mcp.discovery import MCP_PATH, RESOURCE_METADATA_PATH, find_issuer
from harocue_site.mcp.server import server
from memory.accounts.delegation import HEADER, apply_header
from memory.accounts.tokens import authenticate_token
from memory.api.problems import make_problem_response
from memory.core.errors import ForbiddenError, RefusalError, UnauthenticatedError, UnavailableError
from memory.models import Token


def make_mcp_application() -> ASGIApp:
    """It keeps no sessions, so any web process can answer any call."""
    hosts = [f"{host}{port}" for host in settings.ALLOWED_HOSTS for port in ("", ":*")]
    origins = [f"{scheme}://{host}" for host in hosts for scheme in ("http", "https")]
    sdk = server.streamable_http_app(
        streamable_http_path=MCP_PATH,
        stateless_http=True,
        json_response=True,
        max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
        transport_security=TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins),
    )

    async def authenticate_and_serve(scope: Scope, receive: Receive, send: Send) -> None:
        handler: ASGIApp = sdk
        if scope["type"] == "http":
            try:
                scope["auth"] = await run_in_threadpool(_authenticate, Headers(scope=scope))
            except RefusalError as refusal:
                problem = make_problem_response(refusal)
                if isinstance(refusal, UnauthenticatedError) and (issuer := find_issuer(Headers(scope=scope))):
                    problem["WWW-Authenticate"] = f'Bearer resource_metadata="{issuer}{RESOURCE_METADATA_PATH}"'
                handler = Response(problem.content, problem.status_code, dict(problem.headers))
        await handler(scope, receive, send)

    return authenticate_and_serve


def _authenticate(headers: Headers) -> Token:
    scheme, _space, secret = headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise UnauthenticatedError("Send a token, as Authorization: Bearer TOKEN.")
    try:
        token = authenticate_token(secret, for_mcp=True)
        if token.oauth_client_id and HEADER in headers:
            raise ForbiddenError("A token from OAuth acts for nobody else.")
        token.account = apply_header(token.account, headers.get(HEADER))
        return token
    except (OperationalError, InterfaceError, RedisError):
        raise UnavailableError("The database cannot be reached. Try again soon.") from None
    finally:
        connections.close_all()
