"""This module stands before Django's pool of threads: a request takes one only once it has arrived whole."""

import asyncio
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.http import HttpResponse
from django.template.loader import render_to_string

from tables.realtime.socket import Application, Receive, Scope, Send
from zurpg_site import disk_space
from zurpg_site.middleware import POLICY, disk_full, unavailable

THREADS = 32  # further requests wait their turn
LONGEST_WAIT = 15  # seconds; a table's page has given up by then
_CHUNK = 2**18  # bytes


class TooLong(Exception):
    pass


async def _answer(send: Send, response: HttpResponse) -> None:
    headers = {**response.headers, "Content-Length": str(len(response.content))}
    encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": encoded})
    await send({"type": "http.response.body", "body": response.content})


async def _take_in(scope: Scope, receive: Receive, body: IO[bytes]) -> Scope:
    """Writes the request's body, and returns its scope with the length that WSGI needs."""
    if int(dict(scope["headers"]).get(b"content-length", 0)) > settings.LARGEST_REQUEST:
        raise TooLong
    message: dict[str, Any] = {"more_body": True}
    while message.get("more_body"):
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        body.write(message.get("body", b""))
        if body.tell() > settings.LARGEST_REQUEST:
            raise TooLong
    # WSGI cannot tell X_Forwarded_Proto from the proxy's own X-Forwarded-Proto.
    kept = [(name, value) for name, value in scope["headers"] if name != b"content-length" and b"_" not in name]
    scope = {**scope, "headers": [*kept, (b"content-length", str(body.tell()).encode())]}
    body.seek(0)
    return scope


async def _hand_on(body: IO[bytes]) -> dict[str, Any]:
    chunk = body.read(_CHUNK)
    return {"type": "http.request", "body": chunk, "more_body": len(chunk) == _CHUNK}


class Admission:
    """Keeps stalled uploads from holding every thread, and a stalled database from growing an endless queue."""

    def __init__(self, pages: Application) -> None:
        self.pages = pages
        self._free = asyncio.Semaphore(THREADS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE) as body:
            try:
                scope = await _take_in(scope, receive, body)
                async with asyncio.timeout(LONGEST_WAIT):
                    await self._free.acquire()
            except ConnectionAbortedError:
                return
            except TooLong:
                headers = {"Content-Security-Policy": POLICY}
                await _answer(send, HttpResponse(render_to_string("413.html"), status=413, headers=headers))
            except TimeoutError:
                await _answer(send, unavailable())
            except OSError as error:
                if not disk_space.is_for_lack_of_room(error):
                    raise
                await _answer(send, disk_full("A long request"))
            else:
                try:
                    await self.pages(scope, partial(_hand_on, body), send)
                finally:
                    self._free.release()
