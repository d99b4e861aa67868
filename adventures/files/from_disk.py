"""This module opens the file that a command was given."""

from pathlib import Path

from rules.adventures.files.opening import Opened, opened
from rules.adventures.files.source import reasons_of
from rules.refusal import Refusal


def opened_at(path: Path, game: str, *, needs_pictures: bool = True) -> Opened:
    try:
        with path.open("rb") as file:
            return opened(file, path.name, game, needs_pictures=needs_pictures)
    except OSError as error:
        raise Refusal(f"It cannot be read ({str(error.strerror).lower()}).") from None


def complaint(path: Path, refusal: Refusal) -> str:
    return "\n".join(f"{path}: {reason}" for reason in reasons_of(refusal))
