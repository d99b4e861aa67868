"""This module serves the receive-only WebSocket at /tables/<id>/socket/?after=<the page's last line>."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib import import_module
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import get_user
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.db import DatabaseError

from accounts.guests import guest_of
from accounts.models import User
from accounts.requests import whole_number
from tables.realtime.delivery import Reader, with_database
from tables.realtime.hub import Listener, hub

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Application = Callable[[Scope, Receive, Send], Awaitable[None]]

HEARTBEAT_SECONDS = 15  # a page that hears nothing for longer knows that it is offline
_PATH = re.compile(r"/tables/([0-9]{1,9})/socket/")


def _from_our_own_page(request: ASGIRequest) -> bool:
    # Against this request's own Host: on a home network ALLOWED_HOSTS is "*", which would let any site in.
    try:
        origin = request.headers.get("Origin", "").lower()
        return bool(origin) and (
            origin == settings.SITE_URL or urlsplit(origin).netloc == request.get_host().lower()
        )
    except (DisallowedHost, ValueError):
        return False


def _admit(scope: Scope) -> Reader | None:
    path = _PATH.fullmatch(scope["path"])
    request = ASGIRequest({**scope, "method": "GET"}, BytesIO())
    if not path or not _from_our_own_page(request):
        return None
    session_key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    user, table_id = guest_of(request.session) or get_user(request), int(path[1])
    if not isinstance(user, User) or not user.seats.filter(table=table_id).exists():
        return None
    after = whole_number(request.GET.get("after", ""))
    return Reader(table_id, user.pk, session_key, user.password, after)


async def _forward(listener: Listener, send: Send) -> None:
    with suppress(OSError):  # the page went away in mid-send, or has stopped reading
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    message = await listener.outbox.get()
            except TimeoutError:
                message = "{}"
            async with asyncio.timeout(2 * HEARTBEAT_SECONDS):
                if isinstance(message, int):
                    await send({"type": "websocket.close", "code": message})
                    return
                await send({"type": "websocket.send", "text": message})


async def _until_closed(receive: Receive) -> None:
    while (await receive())["type"] != "websocket.disconnect":
        pass


async def table_socket(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    try:
        reader = await with_database(lambda: _admit(scope))
    except DatabaseError:  # the page tries again
        reader = None
    if reader is None:
        await send({"type": "websocket.close"})
        return
    await send({"type": "websocket.accept"})
    hub.join(listener := Listener(reader))
    either = [asyncio.create_task(_forward(listener, send)), asyncio.create_task(_until_closed(receive))]
    try:
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    finally:
        hub.leave(listener)
        for task in either:
            task.cancel()
