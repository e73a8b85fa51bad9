"""The OAuth routes that the MCP specification describes, built for the address at which HaroCue is reached."""

from functools import lru_cache

from django.conf import settings
from django.http.request import split_domain_port
from mcp.server.auth.routes import create_auth_routes, create_protected_resource_routes
from mcp.server.auth.settings import ClientRegistrationOptions, RevocationOptions
from pydantic import AnyHttpUrl
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.routing import Router
from starlette.types import Receive, Scope, Send

from harocue_site.mcp.oauth import LOOPBACK, OAuthProvider

MCP_PATH = "/mcp"
RESOURCE_METADATA_PATH = f"/.well-known/oauth-protected-resource{MCP_PATH}"
OAUTH_PATHS = {
    *("/authorize", "/token", "/register", "/revoke"),
    *("/.well-known/oauth-authorization-server", RESOURCE_METADATA_PATH),
}


def find_issuer(headers: Headers) -> str | None:
    """None where a token would travel unencrypted over a network."""
    if str(settings.HAROCUE_URL).startswith("https://"):
        return str(settings.HAROCUE_URL)
    name, port = split_domain_port(headers.get("Host", ""))
    return f"http://{name}:{port}".removesuffix(":") if name in LOOPBACK and int(port or 0) < 2**16 else None


async def serve_oauth(scope: Scope, receive: Receive, send: Send) -> None:
    issuer = find_issuer(Headers(scope=scope))
    handler = _build_router(issuer) if issuer else PlainTextResponse("OAuth needs an https HAROCUE_URL.", 404)
    await handler(scope, receive, send)


@lru_cache(maxsize=8)
def _build_router(issuer: str) -> Router:
    resource = issuer + MCP_PATH
    server = create_auth_routes(
        OAuthProvider(resource),
        AnyHttpUrl(issuer),
        client_registration_options=ClientRegistrationOptions(enabled=True),
        revocation_options=RevocationOptions(enabled=True),
    )
    described = create_protected_resource_routes(AnyHttpUrl(resource), [AnyHttpUrl(issuer)], resource_name="HaroCue")
    return Router([*server, *described])
