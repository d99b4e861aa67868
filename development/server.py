"""Serves the throwaway site, and starts it again whenever Python or TOML changes.

This process holds the data folder and the socket, and loads none of the site. So both outlive a reload, and an
error in the site's code does not end it.
"""

import argparse
import os
import socket
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType

import django
import uvicorn
from uvicorn.supervisors import ChangeReload

from development import throwaway
from machine import processes
from zurpg_site.server import network

ROOT = Path(__file__).resolve().parent.parent
LOOPBACK = "127.0.0.1"


class _Server(uvicorn.Server):
    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Stops at once: a graceful stop would wait for the browser's stream of reloads, which never ends."""
        os._exit(0)


def _serve(folder: Path, config: uvicorn.Config, sockets: list[socket.socket] | None) -> None:
    """Sets up the throwaway site and serves it, in a new process after each change."""
    processes.exit_with_parent()
    processes.spare_the_collector()
    throwaway.enter(folder)
    django.setup()
    config.load()
    print(f"ZURPG is at http://{LOOPBACK}:{config.port}/dev/ (throwaway data in {folder}).", flush=True)
    _Server(config).run(sockets)


def _source_folders() -> list[str]:
    packages = [file.parent for file in ROOT.glob("*/__init__.py")]
    return [str(package) for package in packages if package.name not in ("tests", "benchmarks")]


def main() -> None:
    parser = argparse.ArgumentParser(prog="make dev", description="Serve a throwaway site, on this machine only.")
    parser.add_argument("--port", default=8001, type=network.port_number, help="default: %(default)s")
    listener = network.listen(LOOPBACK, parser.parse_args().port)
    config = uvicorn.Config(
        "development.application:build",
        factory=True,
        port=listener.getsockname()[1],
        lifespan="on",
        log_level="warning",
        reload=True,
        reload_dirs=_source_folders(),
        reload_includes=["*.toml"],
    )
    processes.stop_in_good_order()
    with TemporaryDirectory(prefix="zurpg-dev-") as folder:
        print("Starting a throwaway site. Ctrl+C stops it, and deletes its data.", flush=True)
        ChangeReload(config, partial(_serve, Path(folder), config), [listener]).run()
