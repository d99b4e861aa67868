"""Serves Django's pages from a pool of threads."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

from zurpg_site import room
from zurpg_site.middleware import disk_full, unavailable

MOST_AT_ONCE = 32  # further requests wait their turn
LONGEST_WAIT = 15  # seconds; a table's page has given up by then


class PooledHandler(ASGIHandler):
    """Django's own starts a thread for each request and crosses to it eight times: a tenth of a busy site's work.

    Every view here is synchronous and none streams, so one crossing does.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(MOST_AT_ONCE, "pages")
        self._free = asyncio.Semaphore(MOST_AT_ONCE)

    def finish(self) -> None:
        """Waits for the pages that are being worked on, even those whose readers have gone."""
        self._threads.shutdown()

    def _respond(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response: Any = self.get_response(request) if request else refusal
        assert not response.streaming, "It would be closed before it was read."
        response.close()
        return response  # type: ignore[no-any-return]

    async def _in_turn(self, scope: dict[str, Any], body: IO[bytes]) -> HttpResponseBase:
        """While the database stalls, the queue would otherwise grow without end."""
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._free.acquire()
        except TimeoutError:
            return unavailable()
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, self._respond, scope, body)
        finally:
            self._free.release()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        except OSError as error:  # a long request waits in a temporary file
            if not room.is_for_lack_of_room(error):
                raise
            await self.send_response(disk_full("A long request"), send)
            return
        with body:
            response = await self._in_turn(scope, body)
        await self.send_response(response, send)
