"""This module is the `zurpg` command: with no command it serves the site, and otherwise it is `manage.py`."""

import argparse
import ipaddress
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

import django
import psycopg
import uvicorn
from django.conf import settings
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError
from django.db.transaction import TransactionManagementError
from django.utils.module_loading import import_string
from uvicorn.supervisors import Multiprocess

from machine import processes
from zurpg_site import __version__, data_folder, disk_space, environment, upgrades
from zurpg_site.server import network

MOST_WORKERS = 64


def main() -> None:
    processes.spare_the_collector()
    processes.stop_in_good_order()
    if len(sys.argv) > 1 and not sys.argv[1].startswith("-"):
        manage(sys.argv)
        return
    parser = argparse.ArgumentParser(
        prog="zurpg",
        description="Serve the ZURPG site. Its data lives in the folder that ZURPG_DATA names.",
        epilog="`zurpg COMMAND` runs a management command; `zurpg help` lists them.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (default: %(default)s)")
    parser.add_argument("--port", default=8000, type=network.port_number, help="default: %(default)s")
    parser.add_argument("--workers", default=1, type=_workers, help="processes; more than 1 needs DATABASE_URL")
    parser.add_argument("--version", action="version", version=f"ZURPG {__version__}")
    arguments = parser.parse_args()
    alone = nullcontext() if environment.text("DATABASE_URL") else data_folder.served_alone()
    with suppress(KeyboardInterrupt), _database_errors_in_a_sentence(), alone:
        serve(arguments.host, arguments.port, arguments.workers)


@contextmanager
def _database_errors_in_a_sentence() -> Iterator[None]:
    try:
        yield
    except (DatabaseError, psycopg.Error) as error:
        # A migration that fails is followed by a complaint about its transaction.
        first = error.__context__ if isinstance(error, TransactionManagementError) else None
        why = str(first or error).strip().partition("\n")[0]
        if why.startswith("no such table") or isinstance(error.__cause__, psycopg.errors.UndefinedTable):
            sys.exit(upgrades.no_site())
        if disk_space.is_for_lack_of_room(error):
            why = "the disk is full"
        sys.exit(f"ZURPG cannot use its data in {settings.DATABASE_PLACE} ({why}).")
    except CommandError as error:
        sys.exit(str(error))


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zurpg_site.settings")
    environment.POOL.clear()  # a command needs none, and it would hide why a connection failed
    try:
        with nullcontext() if "--traceback" in argv else _database_errors_in_a_sentence():
            execute_from_command_line(argv)
    except KeyboardInterrupt:
        sys.exit("\nStopped.")
    except EOFError:
        sys.exit("\nStopped: the input ended.")


def _workers(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text[:9]) <= MOST_WORKERS:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to {MOST_WORKERS}")
    return int(text)


def _as_browsed(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> str:
    """Writes the address as a browser on this machine would."""
    if address.version == 4:
        return "127.0.0.1" if address.is_unspecified else str(address)
    return "[::1]" if address.is_unspecified else f"[{address}]"


def serve(host: str, port: int, workers: int = 1) -> None:
    if workers > 1 and not environment.text("DATABASE_URL"):
        sys.exit(
            "More than one worker needs PostgreSQL, because on SQLite the players at one process would not "
            "hear of moves at another; set DATABASE_URL, or leave out --workers."
        )
    listener = network.listen(host, port)
    address, port = ipaddress.ip_address(listener.getsockname()[0]), listener.getsockname()[1]
    shown = _as_browsed(address)

    # Friends reach this machine by whatever name or address their network gives it.
    is_open = not (address.is_loopback or environment.text("ZURPG_HOSTS") or environment.text("ZURPG_URL"))
    # In the environment, where the workers find it too.
    names = [*environment.words("ZURPG_HOSTS"), "*" if is_open else shown]
    os.environ["ZURPG_HOSTS"] = " ".join(names)
    name = network.network_name(names) if address.is_unspecified else ""
    os.environ[environment.NETWORK_URL] = f"http://{name}:{port}" if name else ""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zurpg_site.settings")
    django.setup()
    owner_path = import_string("zurpg_site.server.starting.prepare")()

    config = uvicorn.Config(
        "zurpg_site.asgi:application",
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=1024,  # the socket only sends
        ws_per_message_deflate=False,  # a push is a few kB, not worth packing for each screen
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=60,  # a busy machine is no reason to kill one
        forwarded_allow_ips=settings.PROXIES,
        workers=workers,
    )
    if workers == 1:
        config.load()
    url = f"http://{shown}:{port}"
    print(f"ZURPG is at {url}/ (data in {settings.DATABASE_PLACE}). Ctrl+C stops it.")
    if settings.NETWORK_URL and not settings.SITE_URL:
        print(f"Friends on your network can use {settings.NETWORK_URL}/")
    if owner_path:
        print(f"Create the owner's account with this one-time link:\n{settings.SITE_URL or url}{owner_path}")
    sys.stdout.flush()
    if workers == 1:
        uvicorn.Server(config).run(sockets=[listener])
    else:
        Multiprocess(config, [listener]).run()
