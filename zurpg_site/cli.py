"""The `zurpg` command: with no command it serves the site, and otherwise it is `manage.py`."""

import argparse
import errno
import ipaddress
import os
import socket
import sys
from contextlib import suppress

import django
import uvicorn
from django.conf import settings
from django.core.management import call_command, execute_from_command_line
from django.db import DatabaseError, connections
from django.utils.module_loading import import_string


def main() -> None:
    if len(sys.argv) > 1 and not sys.argv[1].startswith("-"):
        manage(sys.argv)
        return
    parser = argparse.ArgumentParser(
        prog="zurpg",
        description="Serve the ZURPG site. Its data lives in the folder that ZURPG_DATA names.",
        epilog="`zurpg COMMAND` runs a management command; `zurpg help` lists them.",
    )
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets your network in (default: %(default)s)")
    parser.add_argument("--port", default=8000, type=_port, help="default: %(default)s")
    arguments = parser.parse_args()
    with suppress(KeyboardInterrupt):
        serve(arguments.host, arguments.port)


def manage(argv: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zurpg_site.settings")
    execute_from_command_line(argv)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name == "posix":  # lets a restart reuse the port at once; on Windows it would share a busy one
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen()
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use; stop what is using it, or choose another with --port.")
        why = getattr(error, "strerror", None) or "that is no host name"
        sys.exit(f"ZURPG cannot listen on {host} port {port} ({why.lower()}); check --host and --port.")
    return listener


def serve(host: str, port: int) -> None:
    listener = _listen(host, port)
    address, port = ipaddress.ip_address(listener.getsockname()[0]), listener.getsockname()[1]
    shown = "127.0.0.1" if address.is_unspecified and address.version == 4 else str(address)
    shown = {"::": "[::1]"}.get(shown, f"[{shown}]" if ":" in shown else shown)

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zurpg_site.settings")
    django.setup()
    settings.ALLOWED_HOSTS.append(shown)
    if not address.is_loopback and not os.environ.get("ZURPG_HOSTS"):
        # Friends reach this machine by whatever name or address their network gives it.
        settings.ALLOWED_HOSTS.append("*")
    try:
        call_command("migrate", interactive=False, verbosity=0)
        owner_path = import_string("accounts.owner.owner_path")()
    except DatabaseError as error:
        sys.exit(f"ZURPG cannot use its database in {settings.DATA_FOLDER} ({error}).")
    connections.close_all()

    config = uvicorn.Config(
        "zurpg_site.asgi:application",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        ws_max_size=1024,  # the socket only sends
        timeout_graceful_shutdown=5,
    )
    config.load()
    url = f"http://{shown}:{port}"
    print(f"ZURPG is at {url}/ (data in {settings.DATA_FOLDER}). Ctrl+C stops it.")
    if address.is_unspecified:
        print(f"Friends on your network can use http://{socket.gethostname()}:{port}/ or this machine's address.")
    if owner_path:
        print(f"Create the owner's account with this one-time link:\n{url}{owner_path}")
    sys.stdout.flush()
    uvicorn.Server(config).run(sockets=[listener])
