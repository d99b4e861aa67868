"""Reads the settings for email."""

from typing import NamedTuple
from urllib.parse import unquote

from zurpg_site import environment

_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}


class MailServer(NamedTuple):
    scheme: str
    host: str
    port: int
    user: str
    password: str
    sender: str


def mail_server(site_url: str) -> MailServer | None:
    if not environment.text("ZURPG_EMAIL_URL"):
        return None
    example = "smtp://user:password@mail.example.org:587"
    url = environment.url_with_password("ZURPG_EMAIL_URL", example)
    if url.scheme not in _PORTS or not url.hostname:
        raise environment.wrong_url("ZURPG_EMAIL_URL", example)
    user, password = unquote(url.username or ""), unquote(url.password or "")
    if not (user + password).isascii():
        raise SystemExit("The user and password in ZURPG_EMAIL_URL must be ASCII: Python signs in with no other.")
    sender = environment.text("ZURPG_EMAIL_FROM")
    if "@" not in sender:
        raise SystemExit("Email needs ZURPG_EMAIL_FROM, the address that it is sent from.")
    if not site_url:
        raise SystemExit(
            "Email needs ZURPG_URL, the site's address for its links, like https://zurpg.example.org."
        )
    return MailServer(url.scheme, url.hostname, url.port or _PORTS[url.scheme], user, password, sender)
