"""Serves Django's pages from a pool of threads."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

MOST_AT_ONCE = 32  # further requests wait their turn


class PooledHandler(ASGIHandler):
    """Django's own starts a thread for each request and crosses to it eight times: a tenth of a busy site's work.

    Every view here is synchronous and none streams, so one crossing does.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, "pages")

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        with body:
            signals.request_started.send(sender=type(self), scope=scope)
            request, refusal = self.create_request(scope, body)
            response: Any = self.get_response(request) if request else refusal
            response.close()
        return response  # type: ignore[no-any-return]

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        response = await asyncio.get_running_loop().run_in_executor(self._threads, self._respond, scope, body)
        await self.send_response(response, send)
