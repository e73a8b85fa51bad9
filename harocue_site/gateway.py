"""What stands between the socket and Django's threads. Whatever takes long happens here, where it holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO
from weakref import WeakValueDictionary

from django.conf import settings
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from approvals.imports.readers.limits import MAX_BYTES as LARGEST_IMPORT
from memory.core.waiting import SCOPE_KEY, Handover, wait_until_done

EXCEEDED_LIMIT = "harocue.exceeded_limit"
BLOCK = 256 * 1024
FORM_OVERHEAD = 64 * 1024
# Most clients send all before they read, so a refusal that came sooner would reach them as a broken connection.
LONGEST_HEARD_OUT = 4 * LARGEST_IMPORT


class Gateway:
    """Reads each body whole, lets a client use only its share of the threads, and waits on behalf of views."""

    def __init__(self, django: ASGIApp) -> None:
        self.django = django
        self.shares: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, handover = Request(scope, receive), Handover()
        share = self.shares.setdefault(
            _identify_client(request), asyncio.Semaphore(settings.HAROCUE_THREADS_PER_CLIENT)
        )

        async def send_unless_deferred(message: Message) -> None:
            if not handover.deferred:
                await send(message)

        async with share:
            with SpooledTemporaryFile(settings.DATA_UPLOAD_MAX_MEMORY_SIZE) as body:
                try:
                    scope = await _read_body(request, body)
                except ClientDisconnect:
                    return
                await self.django({**scope, SCOPE_KEY: handover}, _replay(body), send_unless_deferred)

        if deferral := handover.deferred:
            await wait_until_done(deferral.pending, deferral.seconds)
            second = {**_set_content_length(scope, 0), "method": "GET", SCOPE_KEY: Handover(resumed=deferral)}
            async with share:
                await self.django(second, _receive_nothing, send)


def _identify_client(request: Request) -> str:
    credential = request.headers.get("Authorization") or request.cookies.get(settings.SESSION_COOKIE_NAME)
    return credential or (request.client.host if request.client else "")


async def _read_body(request: Request, body: IO[bytes]) -> Scope:
    """Gives the scope with the body's true length, which WSGI needs and a chunked request lacks."""
    is_import = "/imports" in request.scope["path"]
    limit = LARGEST_IMPORT if is_import else settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0
    allowed = limit + FORM_OVERHEAD
    too_large = {**_set_content_length(request.scope, 0), EXCEEDED_LIMIT: limit}
    if "Expect" in request.headers and int(request.headers.get("Content-Length", 0)) > allowed:
        return too_large
    size = 0
    async for chunk in request.stream():
        size += len(chunk)
        if size > LONGEST_HEARD_OUT:
            break
        if size <= allowed:
            body.write(chunk)
    body.seek(0)
    return too_large if size > allowed else _set_content_length(request.scope, size)


def _set_content_length(scope: Scope, size: int) -> Scope:
    others = [header for header in scope["headers"] if header[0] not in (b"content-length", b"transfer-encoding")]
    return {**scope, "headers": [*others, (b"content-length", b"%d" % size)]}


def _replay(body: IO[bytes]) -> Callable[[], Awaitable[Message]]:
    async def receive() -> Message:
        block = body.read(BLOCK)
        return {"type": "http.request", "body": block, "more_body": len(block) == BLOCK}

    return receive


async def _receive_nothing() -> Message:
    return {"type": "http.request"}
