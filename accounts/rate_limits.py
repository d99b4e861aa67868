"""This module limits how often one person may do a thing. Each process counts for itself."""

import time
from hashlib import sha256
from ipaddress import ip_address

from django.core.cache import cache
from django.http import HttpRequest


def is_too_often(key: str, most: int, seconds: int) -> bool:
    """Counts this time, and says whether that makes more than `most` in the period."""
    key = f"{sha256(key.encode()).hexdigest()}:{int(time.time() // seconds)}"
    cache.add(key, 0, seconds + 60)
    return int(cache.incr(key)) > most


def remote_address(request: HttpRequest) -> str | None:
    """Returns the client's IP address, or None for this machine.

    Everyone behind a proxy that does not name its clients counts as this machine.
    """
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return None
    return None if address.is_loopback else str(address)
