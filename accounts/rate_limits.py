"""This module limits how often one person may do a thing. Each process counts for itself."""

import time
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.core.cache import cache
from django.http import HttpRequest


def is_too_often(key: str, most: int, seconds: int) -> bool:
    """Counts this time, and says whether that makes more than `most` in the period."""
    key = f"{sha256(key.encode()).hexdigest()}:{int(time.time() // seconds)}"
    cache.add(key, 0, seconds + 60)
    return int(cache.incr(key)) > most


def counted_address(request: HttpRequest) -> str | None:
    """Returns the client's IP address. In IPv6 a household has a whole /64, so there it is the first of those."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return None
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        return str(address.ipv4_mapped)
    if isinstance(address, IPv6Address) and not address.is_loopback:
        return str(IPv6Network((int(address), 64), strict=False).network_address)
    return str(address)


def remote_address(request: HttpRequest) -> str | None:
    """Returns the `counted_address`, or None for this machine.

    Everyone behind a proxy that does not name its clients counts as this machine.
    """
    address = counted_address(request)
    return None if address is None or ip_address(address).is_loopback else address
