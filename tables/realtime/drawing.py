"""This module keeps the process in which pushes are drawn.

Drawing a move costs as much as playing it, and one Python process uses one core. The drawing only reads the
database, so it can have another. This module imports no model, since that process loads it before Django.
"""

import asyncio
import multiprocessing
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

import django
from django.conf import settings

from machine import processes

T = TypeVar("T")


def _set_up() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches it too, and the server ends it in good order
    processes.exit_with_parent()
    processes.spare_the_collector()
    django.setup(set_prefix=False)
    processes.spare_the_collector()


@cache
def _executor() -> Executor:
    if settings.DEBUG:  # `make dev` reloads templates in its own process alone
        return ThreadPoolExecutor(1)
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_up)


async def run(work: Callable[[], T]) -> T:
    """Does some work in the drawing process, which starts when it is first needed, or has been killed."""
    executor = _executor()
    try:
        return await asyncio.get_running_loop().run_in_executor(executor, work)
    except BrokenExecutor:
        if executor is _executor():
            _executor.cache_clear()
        raise


def stop() -> None:
    if _executor.cache_info().currsize:
        _executor().shutdown(cancel_futures=True)
