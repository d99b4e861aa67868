"""This module builds the ASGI application: sockets go to the tables' hub, and pages to Django's WSGI handler.

Every view is synchronous. Django's ASGI handler would give each request a new thread and a new connection to the
database, which costs a quarter more for each move.
"""

from collections.abc import Callable
from typing import cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

from tables.realtime.socket import Application, Receive, Scope, Send, table_socket
from zurpg_site.server import static_files
from zurpg_site.server.admission import THREADS, Admission
from zurpg_site.server.lifespan import lifespan


def route(
    with_static_files: Callable[[Application], Application] = static_files.with_collected_files,
) -> Application:
    get_resolver().reverse_dict  # noqa: B018 (imports every view now, and not on the first request)
    pages = WSGIMiddleware(get_wsgi_application(), workers=THREADS)  # type: ignore[arg-type]
    http = with_static_files(Admission(cast(Application, pages)))

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await table_socket(scope, receive, send)
        elif scope["type"] == "http":
            await http(scope, receive, send)
        else:
            await lifespan(pages.executor, receive, send)

    return application
