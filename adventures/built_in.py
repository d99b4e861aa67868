"""Puts each game's own adventures, the TOML files in its package's `adventures/`, in the library at each start."""

from collections import Counter
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files

from django.conf import settings
from msgspec import structs

from adventures import library, writing
from adventures.models import Adventure, Standing
from compendium.models import Entry
from compendium.per_game import GAME_COMPENDIUMS
from rules.adventures import model
from rules.adventures.files.reading import Reading, read
from rules.refusal import Refusal


def key_of(game: str, name: str) -> str:
    return f"{game}/{name}"


def _files() -> Iterator[tuple[str, bytes]]:
    for package in settings.GAMES:
        folder = files(package) / "adventures"
        for file in sorted(folder.iterdir() if folder.is_dir() else (), key=lambda each: each.name):
            if file.name.endswith(".toml"):
                yield key_of(package.rpartition(".")[2], file.name.removesuffix(".toml")), file.read_bytes()


def _with_lasting_ids(content: model.Adventure) -> model.Adventure:
    """Gives each door and thing an id that comes from where it is, and so outlasts changes to the file."""
    alike: Counter[tuple[str, ...]] = Counter()

    def id_for(*place: str) -> str:
        alike[place] += 1
        return sha256(repr((place, alike[place])).encode()).hexdigest()[:8]

    rooms = {}
    for key, room in content.rooms.items():
        things = tuple(structs.replace(thing, id=id_for("thing", key, thing.name)) for thing in room.things)
        rooms[key] = structs.replace(room, things=things)
    doors = tuple(structs.replace(door, id=id_for("door", *door.between)) for door in content.doors)
    return structs.replace(content, rooms=rooms, doors=doors)


def _entries(reading: Reading, earlier: writing.Entries) -> dict[str, Entry]:
    """Returns rows for a file's own entries. One that has changed gets a new row, since quests play the old."""
    part, rows = GAME_COMPENDIUMS[reading.adventure.game], {}
    for key, (written, figure, _) in reading.entries.items():
        content, old = part.settled(written, None, written), earlier.get(key)
        if old and (old.content, old.figure) == (content, figure):
            rows[key] = old
        else:
            rows[key] = Entry.objects.create(**Entry.columns_for(content), figure=figure)
    return rows


def _install(key: str, reading: Reading, digest: str) -> None:
    content = _with_lasting_ids(reading.adventure)
    if content.pictures():
        raise Refusal("An adventure that comes with the site cannot have pictures.")
    if not (stored := Adventure.objects.filter(key=key).first()):
        writing.create(None, content, _entries(reading, {}), key=key, digest=digest, standing=Standing.PUBLISHED)
        return
    earlier = stored.own_entries
    stored.entry_keys.all().delete()
    writing.revise(Adventure.objects.get(key=key), stored.version, content, _entries(reading, earlier))
    Adventure.objects.filter(key=key).update(digest=digest)
    library.drop_loose_entries([entry.pk for entry in earlier.values()])


def install_adventures() -> None:
    """Reads the files that are new or have changed, and deletes what a release has dropped. Quests keep theirs."""
    stored = dict(Adventure.objects.exclude(key="").values_list("key", "digest"))
    for key, text in _files():
        if stored.pop(key, None) != (digest := sha256(text).hexdigest()):
            try:
                _install(key, read(text), digest)
            except Refusal as refusal:
                raise ValueError(f"The built-in adventure {key}.toml: {refusal.reason}") from None
    for dropped in Adventure.objects.filter(key__in=stored):
        library.delete(dropped)
