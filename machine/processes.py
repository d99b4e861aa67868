"""This module sets how the site's processes stop, and how much of the machine they take.

The bench's process imports it, so it knows no Django.
"""

import gc
import multiprocessing
import os
import signal
import sys
from threading import Thread

if sys.platform == "linux":
    import resource


def exit_with_parent() -> None:
    """Ends this process when its parent ends, so that a killed server leaves nothing running."""
    if parent := multiprocessing.parent_process():

        def watch() -> None:
            parent.join()
            os._exit(0)

        Thread(target=watch, daemon=True).start()


def stop_in_good_order() -> None:
    """Treats being told to stop, or losing the terminal, like Ctrl+C, so that whatever was begun is cleared up."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def spare_the_collector() -> None:
    """Has the garbage collector skip what is loaded by now, and run less often: its pauses slow moves."""
    gc.freeze()
    gc.set_threshold(20_000, 10, 20)


def work_in_the_background(niceness: int = 19) -> None:
    """Makes this child process yield to the live tables."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    exit_with_parent()


def limit_memory(most_bytes: int) -> None:
    """Makes this process's allocations fail beyond the limit. Only Linux counts them all."""
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # some libraries abort when one fails
