"""Names and describes a One Page Dungeon's rooms, which have only a shape and perhaps a note."""

import re

from rules.adventures.files.one_page.export import Way
from rules.adventures.files.one_page.plan import Space
from rules.words import with_article

WALLS = {(0, -1): "north", (1, 0): "east", (0, 1): "south", (-1, 0): "west"}
# What a note may mention, and what its room is then called.
_NAMED_FOR = {
    "altar": "Chapel",
    "throne": "Throne Room",
    "sarcophagus|coffin|tomb": "Tomb",
    "statue": "Statue Room",
    "fountain|pool|well|puddle": "Well Room",
    "books?|bookcase|shelf": "Library",
    "painting|fresco|mosaic|tapestry|carving": "Gallery",
    "cage": "Gaol",
    "gate|keyholes?": "Gatehouse",
    "rubble|debris": "Ruined Room",
    "safe": "Strongroom",
    "chest|crate|box|trunk|basket": "Storeroom",
}
# Rooms take these in turn, so that players can tell them apart.
_TOUCHES = (
    ("Dusty", "Dust lies thick on everything."),
    ("Echoing", "Every footstep comes back twice."),
    ("Mossy", "Moss has crept over the stones."),
    ("Cold", "Your breath hangs in the air."),
    ("Cobwebbed", "Old webs sag from the corners."),
    ("Vaulted", "The roof is lost in the dark."),
    ("Sooty", "Torches have blackened the walls."),
    ("Silent", "Not a sound reaches here."),
    ("Crumbling", "Grit trickles from the roof."),
    ("Dripping", "Somewhere, water drips."),
    ("Tiled", "Cracked tiles click underfoot."),
    ("Rooted", "Pale roots have pushed between the stones."),
    ("Low", "The tallest of you must stoop."),
)


def _shape(room: Space) -> str:
    short, long = sorted((room.rect.w, room.rect.h))
    if not room.rect.is_a_chamber:
        return "corridor" if len(room.beside) < 3 else "junction"
    if room.rect.rotunda:
        return "round chamber"
    if long >= 2 * short:
        return "long hall"
    return "small room" if short * long <= 12 else "great hall" if short * long >= 42 else "chamber"


def name_of(room: Space, place: int) -> str:
    notes = " ".join(room.notes)
    by_note = (name for words, name in _NAMED_FOR.items() if re.search(rf"\b({words})\b", notes, re.I))
    shape = "Rotunda" if room.rect.rotunda else _shape(room).split()[-1].title()
    touch = "Pillared" if room.has_columns else _TOUCHES[place % len(_TOUCHES)][0]
    return next(by_note, f"{touch} {shape}")


def text_of_room(room: Space, place: int) -> str:
    shape = _shape(room)
    said = ["Passages meet here." if shape == "junction" else f"{with_article(shape).capitalize()}."]
    said.append("Columns hold up the roof." if room.has_columns else _TOUCHES[place % len(_TOUCHES)][1])
    if room.has_water:
        said.append("Part of the floor is flooded.")
    for door, wall in room.ways_out:
        if door.type == Way.STAIRS:
            said.append(f"Stairs lead down to the {WALLS[wall]}.")
        elif door.type == Way.OUTSIDE:
            said.append(f"Daylight comes in from the {WALLS[wall]}.")
    return "\n\n".join([" ".join(dict.fromkeys(said)), *filter(None, room.notes)])
