from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import get_resolver

from tables.socket import Application, Receive, Scope, Send, table_socket
from zurpg_site.handler import PooledHandler
from zurpg_site.lifespan import lifespan
from zurpg_site.middleware import POLICY
from zurpg_site.static_files import with_static_files


def _bounded(pages: Application) -> Application:
    """Django would write all of a request to disk before it looked at its size."""

    async def refuse(send: Send) -> None:
        page = render_to_string("413.html").encode()
        headers = {
            "content-type": "text/html; charset=utf-8",
            "content-security-policy": POLICY,
            "content-length": str(len(page)),
        }
        await send(
            {
                "type": "http.response.start",
                "status": 413,
                "headers": [(k.encode(), v.encode()) for k, v in headers.items()],
            }
        )
        await send({"type": "http.response.body", "body": page})

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        size = 0

        async def counted() -> dict[str, Any]:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size <= settings.LARGEST_REQUEST:
                return message
            await refuse(send)
            return {"type": "http.disconnect"}

        if int(dict(scope["headers"]).get(b"content-length", 0)) > settings.LARGEST_REQUEST:
            await refuse(send)
        else:
            await pages(scope, counted, send)

    return application


def route(pages: PooledHandler) -> Application:
    get_resolver().reverse_dict  # noqa: B018 (imports every view now, and not on the first request)
    http = with_static_files(_bounded(pages))

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await table_socket(scope, receive, send)
        elif scope["type"] == "http":
            await http(scope, receive, send)
        else:
            await lifespan(pages, receive, send)

    return application
