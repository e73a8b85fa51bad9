"""The web application. Django runs as WSGI on a pool of threads, which is faster here than its own ASGI."""

from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from starlette.types import ASGIApp, Receive, Scope, Send

from harocue_site.mcp import door


def make_application() -> ASGIApp:
    wsgi: Any = get_wsgi_application()
    django: Any = WSGIMiddleware(wsgi, workers=settings.HAROCUE_SERVER_THREADS)
    mcp = door.mcp_application()

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        await (mcp if scope["type"] == "lifespan" or scope["path"] == door.PATH else django)(scope, receive, send)

    return application
