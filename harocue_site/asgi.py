"""The web application. Django runs as WSGI on a pool of threads, which is faster here than its own ASGI."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from starlette.types import ASGIApp, Receive, Scope, Send

from harocue_site.gateway import Gateway
from harocue_site.mcp.application import make_mcp_application
from harocue_site.mcp.discovery import MCP_PATH, OAUTH_PATHS, serve_oauth

PROBES = ("/readyz", "/metrics")


def make_application() -> ASGIApp:
    wsgi: Any = get_wsgi_application()
    threads: Any = WSGIMiddleware(wsgi, workers=settings.HAROCUE_SERVER_THREADS)
    spare_thread: Any = WSGIMiddleware(wsgi, workers=1)
    django = Gateway(threads)
    mcp = make_mcp_application()

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"] == MCP_PATH:
            await mcp(scope, receive, send)
        elif scope["path"] in OAUTH_PATHS:
            await serve_oauth(scope, receive, send)
        elif scope["path"] == "/healthz":  # it answers however busy the others are
            await spare_thread(_replace_host(scope), receive, send)
        else:
            await django(_replace_host(scope) if scope["path"] in PROBES else scope, receive, send)

    return application


def _replace_host(scope: Scope) -> Scope:
    """A probe calls a container by its address. Its answer holds no link, so the host does not matter."""
    others = [header for header in scope["headers"] if header[0] != b"host"]
    return {**scope, "headers": [*others, (b"host", b"localhost")]}
