"""Gives a One Page Dungeon's rooms their things, its doors their locks, and itself an ending."""

import re
from collections import Counter, defaultdict
from heapq import heappop, heappush
from itertools import count

import msgspec

from rules.adventures.faults import too_big
from rules.adventures.files.misfits import misfits
from rules.adventures.files.one_page.export import Export, Way, export_in
from rules.adventures.files.one_page.plan import Passage, Space, distance, grid_of, plan_of
from rules.adventures.files.one_page.wording import WALLS, name_of, text_of_room
from rules.adventures.files.printing import key_from
from rules.adventures.files.reading import Reading
from rules.adventures.layout import laid_out
from rules.adventures.model import Adventure, Door, Room, Thing, Token
from rules.refusal import Refusal
from rules.words import counted

# A passage with several doors is seen as the first of these.
_SEEN = {
    Way.PORTCULLIS: "A portcullis is down across the way.",
    Way.BARRED: "A stout door, barred shut.",
    Way.DOUBLE: "A pair of tall doors.",
    Way.DOOR: "A wooden door.",
    Way.STAIRS: "A long stair.",
    Way.STEPS: "A short flight of steps.",
    Way.NARROW: "A narrow way, for one at a time.",
}
_HINTS = (
    "A cold draught comes from a blank stretch of wall.",
    "Curved scratches mark the floor beside one wall.",
    "Footprints in the dust walk straight into a wall.",
    "One patch of wall has newer mortar than the rest.",
)
_NOT_SEEN_AT_ONCE = re.compile(
    r"\b(hid\w+|holds?|contain\w+|when|if|under|locked in a +\w* ?safe|in a chest)\b", re.I
)
_KEY = re.compile(r"\b(?:an?|the) ((?:[\w-]+ ){0,2}key)\b", re.I)
_KEYHOLE = re.compile(r"\bkeyholes?\b", re.I)


class _Dungeon:
    def __init__(self, export: Export) -> None:
        self.export, self.noticed = export, list[str]()
        self.rooms, self.passages = plan_of(export)
        entrances = (r for r in self.rooms for door, _ in r.ways_out if (door.x, door.y) == (0, 0))
        self.start = next(entrances, None) or min(self.rooms, key=lambda room: distance(room.rect, 0, 0))
        self.things: dict[Space, list[Thing]] = defaultdict(list)
        self.tokens: dict[str, Token] = {}
        self.token_keys: set[str] = set()
        self.gate = self._gate()
        self.depths: dict[Space, int] = {}  # in the order in which a party can reach them
        self.first_ways: set[Passage] = set()
        self.before_the_gate: set[Space] = set()
        self._explore()
        self.order = {room: place for place, room in enumerate(self.depths)}

    def _gate(self) -> Passage | None:
        """Returns the passage that a note says has a keyhole."""
        keyholes = ((each, note) for each in self.rooms for note in each.notes if _KEYHOLE.search(note))
        for room, note in keyholes:
            own = [each for each in self.passages if room in each.walls and Way.SECRET not in each.ways]
            named = [each for each in own if WALLS[each.walls[room]] in note.lower()]
            return max(named or own, key=lambda each: Way.DOUBLE in each.ways, default=None)
        return None

    def _explore(self) -> None:
        """Walks from the start, leaving bars and then the gate until last, and joins on what nothing leads to."""
        leaving = defaultdict(list)
        for passage in self.passages:
            for room in passage.walls:
                leaving[room].append(passage)
        waiting: list[tuple[int, int, int, Space, Passage | None]] = [(0, 0, 0, self.start, None)]
        order, is_past_the_gate, joined = count(1), False, 0
        while len(self.depths) < len(self.rooms):
            if not waiting:
                room = next(each for each in self.rooms if each not in self.depths)
                near = min(self.depths, key=lambda each: distance(each.rect, *room.rect.centre))
                self.passages.append(Passage({near: (0, 0), room: (0, 0)}, {Way.SECRET}))
                waiting, joined = [(0, self.depths[near] + 1, 0, room, None)], joined + 1
            _, depth, _, room, came_by = heappop(waiting)
            if room in self.depths:
                continue
            self.depths[room] = depth
            if came_by:
                self.first_ways.add(came_by)
                is_past_the_gate |= came_by is self.gate
            if not is_past_the_gate:
                self.before_the_gate.add(room)
            for each in leaving[room]:
                delay = 2 if each is self.gate else int(Way.BARRED in each.ways)
                heappush(waiting, (delay, depth + 1, next(order), each.beyond(room), each))
        if joined:
            self.noticed.append(f"Nothing led to {counted(joined, 'part')} of it, so a secret door now does.")

    def _token(self, key: str, name: str = "") -> str:
        self.tokens[key := key_from(key, "key", self.token_keys)] = Token(name)
        return key

    def _place_notes(self) -> tuple[str, ...]:
        """Makes a thing of each note that tells more than the eye sees, and returns the keys to the gate."""
        keys: list[str] = []
        for room in self.depths:
            for note in list(room.notes):
                key = self.gate and room in self.before_the_gate and _KEY.search(note)
                if key and len(keys) < 4 and len(key[1]) < 60:
                    keys.append(self._token(key[1], key[1].title()))
                    self.things[room].append(Thing("Look closer", note, gives=(keys[-1],)))
                    room.notes.remove(note)
                elif _NOT_SEEN_AT_ONCE.search(note) and "entrance" not in note:
                    self.things[room].append(Thing("Look closer", note))
                    room.notes.remove(note)
        return tuple(keys)

    def _door(self, passage: Passage, keys: dict[Space, str], gate_keys: tuple[str, ...], hint: str) -> Door:
        near, far = sorted(passage.walls, key=self.order.__getitem__)
        text = next((words for way, words in _SEEN.items() if way in passage.ways), "")
        needs, is_secret = [], Way.SECRET in passage.ways
        if is_secret:  # a winch or a bar in plain view would give it away
            text = "A part of the wall swings on a pivot."
        elif Way.PORTCULLIS in passage.ways:
            needs.append(self._token(f"{keys[near]} portcullis up"))
            name = f"Turn the winch by the {WALLS[passage.walls[near]]} portcullis"
            self.things[near].append(Thing(name, "The portcullis rattles up, and stays.", gives=(needs[-1],)))
        elif Way.BARRED in passage.ways:
            # Ruling: where there is another way round, the bar is on the far side, for a short cut back.
            side = near if passage in self.first_ways else far
            needs.append(self._token(f"{keys[side]} bar lifted"))
            name = f"Lift the bar from the {WALLS[passage.walls[side]]} door"
            self.things[side].append(Thing(name, "The bar thuds to the floor.", gives=(needs[-1],)))
        spends = gate_keys if passage is self.gate else ()
        return Door(
            (keys[near], keys[far]),
            text="A great door, locked." if spends else text,
            hint=hint if is_secret else "",
            needs=tuple(needs),
            spends=spends,
        )

    def _place_endings(self) -> Space:
        """Ends it at any stairs, or else in its last chamber, and returns the furthest room with an ending."""
        stairs = [room for room in self.depths if any(door.type == Way.STAIRS for door, _ in room.ways_out)]
        for room in stairs:
            ends = "The party has found the way further down."
            self.things[room].append(Thing("Go down the stairs", "The stairs wind down into the dark.", ends=ends))
        last = max(stairs or self.depths, key=lambda r: (r.rect.is_a_chamber, r.rect.ending, self.depths[r]))
        if not stairs:
            text, ends = "There is no further to go.", "The party has reached the heart of the dungeon."
            self.things[last].append(Thing("Finish exploring", text, ends=ends))
        return last

    def adventure(self, game: str) -> Adventure:
        names = {room: name_of(room, place) for room, place in self.order.items()}
        gate_keys = self._place_notes()
        last = self._place_endings()
        names |= {last: "Innermost Chamber", self.start: "Entrance"}
        totals, so_far, taken = Counter(names.values()), Counter[str](), set[str]()
        for room, name in names.items():
            so_far[name] += 1
            names[room] = f"{name} {so_far[name]}" if totals[name] > 1 else f"The {name}"
        keys = {room: key_from(name, "room", taken) for room, name in names.items()}
        self.passages.sort(key=lambda passage: sorted(map(self.order.__getitem__, passage.walls)))
        doors = [
            self._door(each, keys, gate_keys, _HINTS[n % len(_HINTS)]) for n, each in enumerate(self.passages)
        ]
        squares = grid_of(self.rooms, self.passages, self.start)
        rooms = {
            keys[room]: Room(
                names[room], squares[room], text=text_of_room(room, place), things=tuple(self.things[room])
            )
            for room, place in self.order.items()
        }
        return Adventure(
            format=1,
            game=game,
            title=" ".join(self.export.title.split()) or "A One Page Dungeon",
            story=self.export.story,
            start=keys[self.start],
            scenery="cave",
            notes="The map and its notes come from One Page Dungeon, by Oleg Dolya.",
            tokens=self.tokens,
            rooms=rooms,
            doors=tuple(doors),
        )


def read_one_page(text: str, game: str) -> Reading:
    """Returns an adventure that can be finished, in which no party gets stuck and every room can be reached."""
    dungeon = _Dungeon(export_in(text))
    adventure = laid_out(dungeon.adventure(game))
    for fault in too_big(adventure):
        raise Refusal(fault.reason)
    for fault in misfits(msgspec.json.decode(msgspec.json.encode(adventure)), Adventure):
        raise Refusal(f"One room's notes are too long. {fault.reason}")
    return Reading(adventure, noticed=(*dungeon.noticed, "One Page Dungeon has no battles or loot: add your own."))
