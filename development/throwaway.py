"""Keeps the development settings away from real data.

They load only in a process that has called `enter`. No variable stands in for that call, so a real site that is
run from a checkout cannot be talked into them.
"""

import os
from pathlib import Path

_is_entered = False


def enter(folder: Path) -> None:
    """Forgets what the shell says about a real site, and makes this process use the folder."""
    global _is_entered
    for name in list(os.environ):
        if name.startswith("ZURPG_") or name == "DATABASE_URL":
            del os.environ[name]
    os.environ["ZURPG_DATA"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "development.settings"
    _is_entered = True


def refuse_unless_entered() -> None:
    if not _is_entered:
        raise SystemExit("The development settings are only for the throwaway site that `make dev` starts.")
