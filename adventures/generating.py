"""This module has a dungeon generated in a process of its own, which spares the live tables, and stores it."""

import multiprocessing
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from threading import Semaphore

from accounts.models import User
from adventures.files import importing
from adventures.models import Adventure
from machine import processes
from rules.adventures import model
from rules.adventures.files.reading import read
from rules.adventures.generating import dungeons
from rules.adventures.generating.orders import Order, refuse_if_unfit
from rules.games import GAMES
from rules.refusal import Refusal

LONGEST_WAIT = 90  # seconds
NICENESS = 5  # somebody is waiting, so it keeps a fair part of a busy machine
BUSY = "The site is too busy to make a dungeon just now. Try again in a minute."
_queue = Semaphore(2)  # dungeons that may be in the making; any more are asked to come back


def generated(order: Order) -> model.Adventure:
    """Waits some seconds for the dungeon, so it belongs before any transaction. Raises `Refusal` if it is busy."""
    refuse_if_unfit(order)
    if not _queue.acquire(blocking=False):
        raise Refusal(BUSY)
    pool = ProcessPoolExecutor(
        1, multiprocessing.get_context("spawn"), processes.work_in_the_background, (NICENESS,)
    )
    try:
        work = pool.submit(dungeons.generate_for, GAMES[order.game], order)
    except OSError:  # the machine has no room for another process
        _queue.release()
        raise Refusal(BUSY) from None
    work.add_done_callback(lambda _: _queue.release())  # one that is given up on keeps its place until it ends
    try:
        return work.result(LONGEST_WAIT)
    except (TimeoutError, BrokenExecutor):
        raise Refusal(BUSY) from None
    finally:
        pool.shutdown(wait=False)


def store(owner: User | None, dungeon: model.Adventure, **columns: object) -> Adventure:
    """Stores a generated dungeon with its own entries, as an import of its file would."""
    return importing.save(owner, importing.Ready(read(dungeons.file_of(dungeon).encode()), {}), **columns)
