"""Defines an adventure: rooms, the doors between them, and the things to do in them (V1 to V9).

It is the format of the file, and what the site stores. Rooms, tokens, people and entries are named by their keys.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from msgspec import Meta, structs

from rules.record import Record

Key = Annotated[str, Meta(min_length=1, max_length=80)]
OptionalKey = Annotated[str, Meta(max_length=80)]
Keys = Annotated[tuple[Key, ...], Meta(max_length=100)]
Name = Annotated[str, Meta(min_length=1, max_length=120)]
OptionalName = Annotated[str, Meta(max_length=120)]
Text = Annotated[str, Meta(max_length=10_000)]
Notes = Annotated[str, Meta(max_length=32_000)]  # for the DM alone
Picture = Annotated[str, Meta(max_length=200)]  # on the site, a file in the uploads
Scenery = Annotated[str, Meta(max_length=40)]  # a drawing's key, which a quest and a battle store too
Counts = dict[Key, Annotated[int, Meta(ge=1, le=9999)]]  # how many of each entry
Coordinate = Annotated[int, Meta(ge=-9999, le=9999)]


class Token(Record):
    """Stands for something that the party holds or has done (V2)."""

    name: OptionalName = ""  # without one, players never hear of it
    serves_as: OptionalKey = ""  # the entry that it replaces at a door
    figure: OptionalKey = ""


class Person(Record):
    name: Name
    notes: Notes = ""
    figure: OptionalKey = ""
    picture: Picture = ""


class Check(Record):
    """Describes a roll to make. Each game has its own kinds (`rules.camp.Checks`)."""

    kind: Key
    number: Annotated[int, Meta(ge=1, le=9999)] | None = None
    opponent: OptionalKey = ""  # an enemy
    reason: OptionalName = ""
    dice: Annotated[int, Meta(ge=-99, le=99)] = 0
    hidden: bool = False  # players do not learn what it is against
    private: bool = False  # only the one who rolls, and the DM, read of it
    with_tool: bool = False
    quarry_hides: bool = False
    noticed: bool = False


class Riddle(Record):
    question: Annotated[str, Meta(min_length=1, max_length=10_000)]
    answers: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=50)]
    hints: Annotated[tuple[Text, ...], Meta(max_length=20)] = ()


class Phase(Record):
    """Describes a turn in a battle's course, which comes once (V9). It has one of three ways to begin."""

    foe: OptionalKey = ""  # whom it watches, and whom it changes
    at_or_below: Annotated[float, Meta(gt=0, le=1)] | None = None  # a share of the foe's Hearts
    falls: bool = False
    round: Annotated[int, Meta(ge=1, le=99)] | None = None
    text: Text = ""
    add: Counts = {}
    status: OptionalKey = ""
    to: Literal["foe", "foes", "party"] = "foe"  # who gets the status
    field: OptionalKey = ""
    becomes: OptionalKey = ""


class Battle(Record):
    foes: Annotated[Counts, Meta(min_length=1)]
    phases: Annotated[tuple[Phase, ...], Meta(max_length=20)] = ()
    veiled: bool = False
    scenery: Scenery = ""  # blank for the room's
    # On a grid:
    map: OptionalKey = ""
    surprise: Literal["", "party", "foes"] = ""
    told_at_end: bool = True


class Loot(Record):
    rupees: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    items: Counts = {}
    heart_containers: Annotated[int, Meta(ge=0, le=3)] = 0  # for each hero in the room
    keepsake: Annotated[str, Meta(max_length=60)] = ""  # an item that is only a name


class Thing(Record):
    """Describes anything to do in a room (V6)."""

    name: Name
    text: Text = ""
    voice: OptionalKey = ""
    hint: Text = ""
    needs: Keys = ()
    unless: Keys = ()
    spends: Keys = ()
    on_entry: bool = False
    again: bool = False
    dm_only: bool = False  # players get no button for it, and hear of it only when the DM does it
    failure: Text = ""  # told when its trial is failed
    harm: Annotated[int, Meta(ge=0, le=999)] = 0
    gives: Keys = ()
    rest: bool = False
    shop: bool | Keys = False  # the game's whole shop, or these entries
    ends: Text = ""
    notes: Notes = ""
    figure: OptionalKey = ""
    picture: Picture = ""
    check: Check | None = None
    riddle: Riddle | None = None
    battle: Battle | None = None
    loot: Loot | None = None
    id: OptionalKey = ""  # see `with_ids`

    @property
    def trials(self) -> list[Check | Riddle | Battle]:
        return [each for each in (self.check, self.riddle, self.battle) if each]

    @property
    def has_loot(self) -> bool:
        return self.loot not in (None, Loot())


class Room(Record):
    name: Name
    at: tuple[Coordinate, Coordinate] | None = None  # y grows southward
    floor: Annotated[int, Meta(ge=-99, le=99)] = 0
    text: Text = ""
    notes: Notes = ""
    scenery: Scenery = ""
    picture: Picture = ""
    things: tuple[Thing, ...] = ()


class Door(Record):
    """Describes a way between two rooms, and what opens it (V4, V5)."""

    between: tuple[Key, Key]
    one_way: bool = False
    name: OptionalName = ""  # its button in the first room, in place of its direction
    text: Text = ""
    hint: Text = ""
    needs: Keys = ()
    spends: Keys = ()
    tool: OptionalKey = ""
    counter: Annotated[int, Meta(ge=1, le=999)] | None = None
    notes: Notes = ""
    id: OptionalKey = ""  # see `with_ids`

    @property
    def is_locked(self) -> bool:
        return bool(self.needs or self.spends or self.tool)

    def leads_from(self, room: str) -> bool:
        return room == self.between[0] or (room == self.between[1] and not self.one_way)

    def beyond(self, room: str) -> str:
        return self.between[1] if room == self.between[0] else self.between[0]


class Adventure(Record, kw_only=True, dict=True):
    format: Literal[1]
    game: Key
    title: Name
    story: Annotated[str, Meta(max_length=25_000)] = ""
    start: Key
    scenery: Scenery = ""  # wherever a room has none of its own
    notes: Notes = ""
    tokens: dict[Key, Token] = {}
    people: dict[Key, Person] = {}
    rooms: dict[Key, Room]
    doors: tuple[Door, ...] = ()
    entries: dict[Key, dict[str, Any]] = {}  # only in a file: the site keeps them as rows

    def things(self) -> Iterator[tuple[str, Thing]]:
        """Yields each thing with the key of its room."""
        for key, room in self.rooms.items():
            for thing in room.things:
                yield key, thing

    @cached_property
    def keys_to_spend(self) -> set[str]:
        """Returns the tokens that are keys, because something spends them. The rest are marks (V2)."""
        spenders: list[Door | Thing] = [*self.doors, *(thing for _, thing in self.things())]
        return {token for each in spenders for token in each.spends}

    @cached_property
    def _barring_marks(self) -> set[str]:
        return {mark for _, thing in self.things() if thing.gives or thing.ends for mark in thing.unless}

    def is_a_choice(self, thing: Thing) -> bool:
        """Says whether doing a thing may shut a way (V8)."""
        is_barred = thing.unless and (thing.gives or thing.ends)
        return bool(thing.spends or is_barred or self._barring_marks & set(thing.gives))

    @cached_property
    def _deeds_that_give(self) -> dict[str, list[str]]:
        deeds: dict[str, list[str]] = {}
        for _, thing in self.things():
            for token in thing.gives:
                deeds.setdefault(token, []).append(f"“{thing.name}”")
        return deeds

    def token_name(self, token: str) -> str:
        """Returns what a DM reads for a token: its name, or else the deed that gives it, or its key in words."""
        if (named := self.tokens.get(token)) and named.name:
            return named.name
        deeds = dict.fromkeys(self._deeds_that_give.get(token, ()))
        if deeds and token not in self.keys_to_spend:
            return f"{' or '.join(deeds)} done"
        return f"“{token.replace('-', ' ').replace('_', ' ')}”"

    def pictures(self) -> set[str]:
        shown: list[Room | Person | Thing] = [*self.rooms.values(), *self.people.values()]
        shown += [thing for _, thing in self.things()]
        return {each.picture for each in shown} - {""}

    def with_room(self, key: str, room: Room) -> "Adventure":
        return structs.replace(self, rooms={**self.rooms, key: room})

    def with_ids(self, new_id: Callable[[], str]) -> "Adventure":
        """Gives an id to each door and thing that has none, or another's.

        A party's progress goes by ids, so it outlasts edits. They reach players, so they must tell nothing.
        """
        taken = {""}

        def fresh(old: str) -> str:
            id = new_id() if old in taken else old
            taken.add(id)
            return id

        rooms = {
            key: structs.replace(room, things=tuple(structs.replace(t, id=fresh(t.id)) for t in room.things))
            for key, room in self.rooms.items()
        }
        doors = tuple(structs.replace(door, id=fresh(door.id)) for door in self.doors)
        return structs.replace(self, rooms=rooms, doors=doors)


def blank(game: str, title: str, room_name: str) -> Adventure:
    return Adventure(format=1, game=game, title=title, start="start", rooms={"start": Room(room_name, (0, 0))})
