"""This module finds the site's address, to put before a link that one person copies for another."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def is_only_here(host: str) -> bool:
    """Says whether the name means the computer of whoever opens it."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


class Address(str):
    @property
    def is_only_here(self) -> bool:
        return is_only_here(urlsplit(self).hostname or "")


def site_address(request: HttpRequest) -> Address:
    if settings.SITE_URL:
        return Address(settings.SITE_URL)
    browsed = Address(request.build_absolute_uri("/").rstrip("/"))
    if settings.NETWORK_URL and browsed.is_only_here:
        return Address(settings.NETWORK_URL)
    return browsed
