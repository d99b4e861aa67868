"""Reads the settings for email."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}


class MailServer(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str
    sender: str


def mail_server(environment: Mapping[str, str], site_url: str) -> MailServer | None:
    if not (text := environment.get("ZURPG_EMAIL_URL", "").strip()):
        return None
    # The value is never repeated: it holds a password.
    wrong = SystemExit("ZURPG_EMAIL_URL must look like smtp://user:password@mail.example.org:587.")
    try:
        url = urlsplit(text)
        port = url.port or _PORTS[url.scheme]
    except (ValueError, KeyError):
        raise wrong from None
    if url.scheme not in _PORTS or not url.hostname:
        raise wrong
    sender = environment.get("ZURPG_EMAIL_FROM", "").strip()
    if "@" not in sender:
        raise SystemExit("Email needs ZURPG_EMAIL_FROM, the address that it is sent from.")
    if not site_url.startswith(("http://", "https://")):
        raise SystemExit(
            "Email needs ZURPG_URL, the site's address for its links, like https://zurpg.example.org."
        )
    return MailServer(
        url.scheme, url.hostname, port, unquote(url.username or ""), unquote(url.password or ""), sender
    )
