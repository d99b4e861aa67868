"""This module stores an adventure that came in a file, with its pictures and its own entries, or none of it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.db import transaction

from accounts.models import User
from adventures import writing
from adventures.models import Adventure
from compendium.models import Entry
from compendium.per_game import GAME_COMPENDIUMS
from rules.adventures.files.misfits import quoted
from rules.adventures.files.opening import Opened
from rules.adventures.files.pictures import shown, with_pictures
from rules.adventures.files.reading import Reading
from rules.cards import Fault
from rules.refusal import Refusal
from rules.words import listed
from ui import pictures
from ui.art.catalogue import drawings
from ui.crops import Crop

# By what a picture is for: its folder in the uploads, and its crop.
_USES = {
    "place": ("handouts", None),
    "person": (pictures.PUBLIC_FOLDER, Crop()),
    "entry": (pictures.PUBLIC_FOLDER, Crop()),
    "content": ("maps", None),
}


class Ready(NamedTuple):
    reading: Reading
    redrawn: dict[tuple[str, Crop | None], UploadedFile]


def _missing_drawings(reading: Reading) -> Iterator[str]:
    """Ruling: a drawing that this site lacks stops nothing. Its key is kept, for a site or release that has it."""
    for field, known in (("figure", drawings("figures") | drawings("things")), ("scenery", drawings("scenery"))):
        if missing := sorted({each.name for each in shown(reading, field)} - known.keys()):
            names = [*map(quoted, missing[:5]), *([f"{len(missing) - 5} more"] if missing[5:] else [])]
            yield f"This site has no {field} called {listed(names, 'or')}, and draws a plain one."


def noticed(reading: Reading) -> list[str]:
    return [*reading.noticed, *_missing_drawings(reading)]


def made_ready(file: Opened) -> Ready:
    """Redraws a file's pictures. That takes about a second for each, so it belongs before the transaction."""
    reading, redrawn = file.reading, {}

    def redraw(name: str, use: str) -> str:
        if (name, crop := _USES[use][1]) not in redrawn:
            try:
                redrawn[name, crop] = pictures.redrawn(SimpleUploadedFile("picture", file.picture(name)), crop)
            except Refusal as refusal:
                path = next(each.path for each in shown(reading, "picture") if each.name == name)
                raise Refusal(reading.source.told(Fault(path, f"{quoted(name)}: {refusal.reason}"))) from None
        return name

    with_pictures(reading, redraw)
    return Ready(reading, redrawn)


@transaction.atomic
def save(owner: User | None, ready: Ready, **columns: object) -> Adventure:
    """Stores it in the owner's library. Its entries have no author and are unpublished, so no list shows them."""

    def store(name: str, use: str) -> str:
        folder, crop = _USES[use]
        picture = ready.redrawn[name, crop]
        picture.seek(0)
        return pictures.store_whole(picture, folder)

    shared = cache(store)  # by rooms, things and people. An entry's file goes with its row, so it is its own.
    reading = with_pictures(
        ready.reading, lambda name, use: (shared if use in ("place", "person") else store)(name, use)
    )
    own = {}
    for key, (content, figure, picture) in reading.entries.items():
        try:  # as an edit of itself, so that it keeps the keys in it, and may have a namesake here
            content = GAME_COMPENDIUMS[reading.adventure.game].settled(content, owner, content)
        except Refusal as refusal:
            raise Refusal(reading.source.told(Fault(("entries", key), refusal.reason))) from None
        own[key] = Entry.objects.create(**Entry.columns_for(content), figure=figure, picture=picture)
    return writing.create(owner, reading.adventure, own, **columns)
