"""Reads the settings that a host gives as variables. A wrong one ends the program with one sentence."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

# For each process; its relay has one connection more. A short retry keeps the waits short after an outage.
_POOL = {"min_size": 1, "max_size": 8, "timeout": 10, "reconnect_timeout": 3}


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def whole_number(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or len(value) > 9:
        raise SystemExit(f"{name} must be a whole number from 0 to 999999999, not {value!r}.")
    return int(value)


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    if (value := text(name).lower() or choices[0]) not in choices:
        raise SystemExit(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def site_url() -> str:
    if not (value := text("ZURPG_URL").rstrip("/")):
        return ""
    wrong = SystemExit(f"ZURPG_URL must look like https://zurpg.example.org, with no path, not {value!r}.")
    try:
        url = urlsplit(value.lower())
        port = url.port
    except ValueError:
        raise wrong from None
    if url.scheme not in ("http", "https") or not url.hostname or url.path or url.query or url.username:
        raise wrong
    # As a browser writes it in an Origin header.
    return url.geturl().removesuffix(f":{port}" if port == {"http": 80, "https": 443}[url.scheme] else "")


def sqlite(file: Path) -> dict[str, Any]:
    return {
        "ENGINE": "zurpg_site.sqlite",
        "NAME": file,
        "CONN_MAX_AGE": None,  # connecting anew is a quarter of a small request's time
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads and then writes fails under contention.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def postgresql() -> dict[str, Any] | None:
    if not (url := text("DATABASE_URL")):
        return None
    # The value is never repeated: it holds a password.
    wrong = SystemExit("DATABASE_URL must look like postgres://user:password@host:5432/name. Unset it for SQLite.")
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError:
        raise wrong from None
    if database["ENGINE"] != "django.db.backends.postgresql" or not database["NAME"]:
        raise wrong
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {}), "pool": _POOL}
    return database
