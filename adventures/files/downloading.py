"""This module makes an adventure's one file: its TOML, or a zip of that and its pictures."""

from io import BytesIO
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage

from adventures.models import Adventure
from adventures.writing import with_drops
from compendium.models import Entry
from rules.adventures.files.opening import TEXT_NAME
from rules.adventures.files.pictures import shown, with_pictures
from rules.adventures.files.printing import key_from, printed, with_plain_keys
from rules.adventures.files.reading import OwnEntry, Reading
from rules.games import GAMES


class File(NamedTuple):
    name: str
    type: str
    content: bytes


def _carried(adventure: Adventure) -> dict[str, Entry]:
    """Returns the entries that another site would lack: its own, and the custom items that they drop by name."""
    built_in = GAMES[adventure.game].content.built_in()
    withdrawn = {key: each for key, each in adventure.entries.items() if each.key == key and key not in built_in}
    return with_drops(adventure, withdrawn | adventure.entries_in_use)


def file_of(adventure: Adventure) -> File:
    own = {key: OwnEntry(each.content, each.figure, each.picture) for key, each in _carried(adventure).items()}
    reading = Reading(with_plain_keys(adventure.content), own)
    uses = shown(reading, "picture")
    storage: Any = default_storage  # either one of `zurpg_site.uploads`
    contents = dict(storage.contents(each.name for each in uses))
    members: dict[str, str] = {}
    taken: set[str] = set()
    for each in uses:
        if each.name in contents and each.name not in members:
            members[each.name] = f"pictures/{key_from(each.of, 'picture', taken)}.webp"
    text = printed(with_pictures(reading, lambda name, _: members.get(name, ""))).encode()
    stem = key_from(adventure.title, "adventure", set())
    if not members:
        return File(f"{stem}.toml", "application/toml", text)
    with ZipFile(packed := BytesIO(), "w") as zip:
        zip.writestr(TEXT_NAME, text, ZIP_DEFLATED)
        for name, member in members.items():
            zip.writestr(member, contents.pop(name))
    return File(f"{stem}.zip", "application/zip", packed.getvalue())
