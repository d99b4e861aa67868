"""This module opens the socket that the site listens on, and finds the name by which other machines reach it."""

import argparse
import errno
import os
import socket
import sys
from ipaddress import IPv4Address

import ifaddr

from accounts.links import is_only_here

LONGEST_STALL = 30  # seconds for which a reader may take nothing of what it has been sent


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
        if os.name == "posix":  # lets a restart reuse the port at once; on Windows it would share a busy one
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if sys.platform == "linux":  # each connection inherits it; merely closed, one waits for its queue to drain
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, LONGEST_STALL * 1000)
        listener.bind(address)
        listener.listen(2048)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            sys.exit(f"Port {port} is already in use; stop what is using it, or choose another with --port.")
        why = getattr(error, "strerror", None) or "that is no host name"
        sys.exit(f"ZURPG cannot listen on {host} port {port} ({why.lower()}); check --host and --port.")
    return listener


def _own_address() -> str:
    """Returns this machine's address on its network, or failing that its name, which a phone seldom knows."""
    addresses = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]
    # Home routers give out 192.168 and 10, while containers and virtual machines tend to take 172.
    usable.sort(key=lambda each: (not each.startswith("192.168."), each.startswith("172.")))
    return usable[0] if usable else socket.gethostname()


def network_name(answered_names: list[str]) -> str:
    """Names a site that listens on every address, or is blank if it answers to no outside name."""
    names = [name.lstrip(".") for name in answered_names if name != "*" and not is_only_here(name.lower())]
    if names:
        return names[0]
    return _own_address() if "*" in answered_names else ""
