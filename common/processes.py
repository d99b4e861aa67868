"""How the site's processes treat their machine. The bench's imports this, so it knows no Django."""

import gc
import multiprocessing
import os
import sys
from threading import Thread

if sys.platform == "linux":
    import resource

CORES = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else set()  # all that the host allows


def exit_with_parent() -> None:
    """A killed server must leave nothing running."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(0)

        Thread(target=watch, daemon=True).start()


def keep_to_one_core() -> None:
    """Python's threads take turns anyway, and passing the turn between cores costs a busy site a third more."""
    if CORES:
        os.sched_setaffinity(0, {sorted(CORES)[os.getpid() % len(CORES)]})


def spare_the_collector() -> None:
    """Its pauses were the slowest moves: it need not search what is here to stay, nor search so often."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 20)


def work_in_the_background(cores: set[int], niceness: int = 19) -> None:
    """For a child process: on any of its parent's `CORES`, and after the live tables."""
    if cores:
        os.sched_setaffinity(0, cores)
    if hasattr(os, "nice"):
        os.nice(niceness)
    exit_with_parent()


def limit_memory(most_bytes: int) -> None:
    """Beyond it, this process's allocations fail. Only Linux counts them all."""
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # some libraries abort when one fails
