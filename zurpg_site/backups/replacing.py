"""This module lets a new backup replace an earlier one only if it is of the same site, and of no earlier day.

It reads the two databases in SQL, since either may be from an older release.
"""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from accounts.models import GUEST_KEY_PREFIX

# Guests come and go, so they would make a later backup look like an earlier one.
_NO_GUESTS = f"WHERE name_key NOT LIKE '{GUEST_KEY_PREFIX}%'"
_GUESTS_TABLES = (
    f"SELECT table_id FROM tables_seat WHERE user_id NOT IN (SELECT id FROM accounts_user {_NO_GUESTS})"
)
_COUNTED = {
    "character": ("characters_character", ""),
    "quest": ("quests_quest", ""),
    "log line": ("tables_line", f"WHERE table_id NOT IN ({_GUESTS_TABLES})"),
}


@dataclass
class Summary:
    source: str  # the data folder or database; blank if the backup does not say
    counts: dict[str, int]
    # When the first account was made. It tells one site from another, since even a deleted account keeps its row.
    founded: str
    sign_ins: dict[int, str]  # the last, by account, for those that are not deleted
    log_lengths: dict[int, int]  # by table

    def __str__(self) -> str:
        *most, last = (f"{count:,} {name}{'' if count == 1 else 's'}" for name, count in self.counts.items())
        return f"{', '.join(most)} and {last}"

    @property
    def last_sign_in(self) -> str:
        return max(self.sign_ins.values(), default="")


def summary_of(database: Path, source: str) -> Summary:
    with closing(sqlite3.connect(database)) as copy:
        tables = {name for (name,) in copy.execute("SELECT name FROM sqlite_master")}

        def select(columns: str, table: str, rest: str = "") -> list[Any]:
            # A first start that was cut off leaves a site with only some of its tables.
            return copy.execute(f"SELECT {columns} FROM {table} {rest}").fetchall() if table in tables else []

        joined = select("joined_at", "accounts_user", f"{_NO_GUESTS} ORDER BY id")
        counts = {name: sum(n for (n,) in select("count(*)", *rows)) for name, rows in _COUNTED.items()}
        return Summary(
            source,
            counts={"account": len(joined), **counts},
            founded=next((at for (at,) in joined), ""),
            sign_ins=dict(
                select("id, coalesce(last_login, '')", "accounts_user", f"{_NO_GUESTS} AND NOT is_deleted")
            ),
            log_lengths=dict(select("id, last_number", "tables_table", f"WHERE id NOT IN ({_GUESTS_TABLES})")),
        )


def _is_behind(new: Summary, old: Summary) -> bool:
    """Says whether the new backup is behind the old, by what only ever grows on one site."""
    return (
        new.counts["account"] < old.counts["account"]
        or any(new.sign_ins.get(account, at) < at for account, at in old.sign_ins.items())
        or any(new.log_lengths.get(table, length) < length for table, length in old.log_lengths.items())
    )


def _was_left(new: Summary, old: Summary) -> bool:
    """Says whether the new backup comes from a place that the site has moved away from.

    A site that has moved is signed in to anew. Another place, with less and no later sign-in, is the old.
    """
    is_elsewhere = old.source not in ("", new.source)
    has_less = any(new.counts[name] < count for name, count in old.counts.items())
    return is_elsewhere and has_less and new.last_sign_in <= old.last_sign_in


def why_not(new: Summary, old: Summary) -> str | None:
    if old.founded and new.founded != old.founded:
        return "is the backup of another site"
    if _is_behind(new, old) or _was_left(new, old):
        return "is a later state of this site"
    return None
