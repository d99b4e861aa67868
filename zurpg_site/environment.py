"""Reads the settings that a host gives as variables. A wrong one ends the program with one sentence.

django-environ turns the addresses of the database and the mail server into settings. What is here refuses what it
would misread.
"""

import os
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from django.http.request import split_domain_port
from environ import Env

# For each process; its relay has one connection more. A short retry keeps the waits short after an outage.
POOL = {"min_size": 1, "max_size": 8, "timeout": 10, "reconnect_timeout": 3}
# Not for hosts: by this the `zurpg` command tells its workers where other machines reach them.
NETWORK_URL = "ZURPG_NETWORK_URL"
# Each of our schemes, as django-environ spells it, and its usual port. Its own smtp:// would not encrypt.
_MAIL_SCHEMES = {"smtp": ("smtp+tls", 587), "smtps": ("smtp+ssl", 465), "smtp+plain": ("smtp", 25)}


def text(name: str) -> str:
    # Not `Env.str`, which takes "$100" for the name of another variable, and silently gives the default.
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def whole_number(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or len(value) > 9:
        raise SystemExit(f"{name} must be a whole number from 0 to 999999999, not {value!r}.")
    return int(value)


def choice(name: str, *choices: str) -> str:
    """Reads a variable that must be one of the choices. The first choice is the default."""
    if (value := text(name).lower() or choices[0]) not in choices:
        raise SystemExit(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def host_names() -> list[str]:
    for name in (names := words("ZURPG_HOSTS")):
        if name != "*" and split_domain_port(name) != (name.lower(), ""):
            raise SystemExit(f"ZURPG_HOSTS takes bare names such as play.example.org, with no port, not {name!r}.")
    return names


def proxies() -> list[str]:
    for address in (addresses := words("ZURPG_PROXIES")):
        try:
            if address != "*":
                ip_network(address)
        except ValueError:
            raise SystemExit(
                f"ZURPG_PROXIES takes addresses such as 10.0.0.2 or 10.0.0.0/24, not {address!r}."
            ) from None
    return addresses


def site_url() -> str:
    if not (value := text("ZURPG_URL").rstrip("/")):
        return ""
    wrong = SystemExit(f"ZURPG_URL must look like https://zurpg.example.org, with no path, not {value!r}.")
    try:
        url = urlsplit(value.lower())
        port = url.port
    except ValueError:
        raise wrong from None
    if url.scheme not in ("http", "https") or not split_domain_port(url.netloc)[0] or url.path or url.query:
        raise wrong
    if port == {"http": 80, "https": 443}[url.scheme]:
        return url.geturl().removesuffix(f":{port}")  # as a browser writes it in an Origin header
    return url.geturl()


def _wrong_url(name: str, example: str) -> SystemExit:
    # The value is never repeated: it holds a password.
    return SystemExit(
        f"{name} must look like {example}, with any # / ? @ % [ ] in the user or password "
        "written as %23 %2F %3F %40 %25 %5B %5D."
    )


def _url_with_password(name: str, example: str) -> SplitResult:
    """Refuses a URL whose password would be cut short, and a part of it taken for the host."""
    try:
        url = urlsplit(text(name))
        url.port  # noqa: B018 (refuses what is no number)
        unquote(url.netloc, errors="strict")
    except ValueError:
        raise _wrong_url(name, example) from None
    # After a database's name, an option such as ?user=me@server may hold one.
    after_the_host = url.path + url.fragment + ("" if url.path.strip("/") else url.query)
    if "@" in after_the_host:
        raise _wrong_url(name, example)
    return url


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "zurpg_site.sqlite",
        "NAME": file,
        "CONN_MAX_AGE": None,  # connecting anew is a quarter of a small request's time
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads and then writes fails under contention.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "cached_statements": 24,  # enough for a move; each thread keeps its own
            # The cache is in kB. Each thread has its own, and another's write makes it stale.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON; PRAGMA cache_size=-400"
            ),
        },
    }


def postgresql() -> dict[str, Any] | None:
    if not text("DATABASE_URL"):
        return None
    example = "postgres://user:password@host:5432/name (or be unset, for SQLite)"
    url = _url_with_password("DATABASE_URL", example)
    if Env.DB_SCHEMES.get(url.scheme) != "django.db.backends.postgresql" or not url.path[1:]:
        raise _wrong_url("DATABASE_URL", example)
    database: dict[str, Any] = Env.db_url_config(text("DATABASE_URL"))
    # The library would leave a socket's folder quoted, read a + in the name as a space, and ?password=007 as 7.
    database |= {"HOST": unquote(url.hostname or ""), "NAME": unquote(url.path[1:])}
    credentials = {name: value for name, value in parse_qsl(url.query) if name in ("user", "password")}
    options = {"connect_timeout": 5, **database.get("OPTIONS", {}), **credentials, "pool": POOL}
    if schema := options.pop("currentSchema", ""):  # JDBC's name for it, which psycopg would refuse
        options["options"] = f"-c search_path={schema}"
    return database | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def email(site_url: str) -> dict[str, Any]:
    """Returns Django's settings for email, by their names. There are none if the site sends no email."""
    if not text("ZURPG_EMAIL_URL"):
        return {}
    example = "smtp://user:password@mail.example.org:587"
    url = _url_with_password("ZURPG_EMAIL_URL", example)
    if url.scheme not in _MAIL_SCHEMES or not url.hostname:
        raise _wrong_url("ZURPG_EMAIL_URL", example)
    if not unquote(f"{url.username}{url.password}").isascii():
        raise SystemExit("The user and password in ZURPG_EMAIL_URL must be ASCII: Python signs in with no other.")
    sender = text("ZURPG_EMAIL_FROM")
    if "@" not in sender:
        raise SystemExit("Email needs ZURPG_EMAIL_FROM, the address that it is sent from.")
    if not site_url:
        raise SystemExit(
            "Email needs ZURPG_URL, the site's address for its links, like https://zurpg.example.org."
        )
    scheme, usual_port = _MAIL_SCHEMES[url.scheme]
    # Without the query, by which the library would let encryption be switched off.
    server: dict[str, Any] = Env.email_url_config(f"{scheme}://{url.netloc}")
    return server | {"EMAIL_PORT": url.port or usual_port, "DEFAULT_FROM_EMAIL": sender, "EMAIL_TIMEOUT": 20}
