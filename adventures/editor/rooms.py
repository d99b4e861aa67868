"""These slips edit the adventure as a whole, its map, and one room."""

from msgspec.structs import replace

from adventures.editor import slips
from adventures.editor.slips import Slip, id_of
from adventures.writing import new_id, new_key
from rules.adventures.authoring import editing, patterns
from rules.adventures.layout import Square, square_of
from rules.adventures.model import Adventure, Room
from rules.refusal import Refusal
from rules.words import with_the

NO_SQUARE = "There is no such square on the map."


def _square(text: str) -> Square:
    try:
        x, y, floor = map(int, text.split())
    except ValueError:
        raise Refusal(NO_SQUARE) from None
    if max(abs(x), abs(y)) > 9999 or abs(floor) > 99:
        raise Refusal(NO_SQUARE)
    return x, y, floor


class AdventureSlip(Slip[Adventure]):
    kind = "adventure"

    def find(self) -> Adventure:
        return self.work.content

    def put(self, part: Adventure) -> None:
        self.work.content = part

    @property
    def title(self) -> str:
        return "the adventure"

    def set_up(self) -> None:
        self.plain(slips.name_field("Title"), "title")
        about = "Players read it on the bounty board. You can use **bold**, *italics*, lists and links."
        self.plain(slips.prose("Story", "Who needs help, and why?", most=25_000, rows=5, help_text=about), "story")
        self.plain(slips.scenery_field("None"), "scenery")
        self.plain(slips.notes_field(), "notes")

    def add_room(self, square: Square, joined_to: str, noun: str = "Room") -> None:
        work, key = self.work, new_key("room")
        work.content = editing.add_room(work.content, key, square, noun)
        if joined_to:
            work.content = editing.add_door(work.content, new_id(), joined_to, key)
            rooms = work.content.rooms
            work.content = work.content.with_room(key, replace(rooms[key], scenery=rooms[joined_to].scenery))
        work.label, work.focus = f"adding a {noun.lower()}", id_of("room", key, "name")
        work.go(room=key)

    def do_square(self, text: str) -> None:
        """Answers a tap on an empty square: the chosen room moves there if it was waiting to, or one is made."""
        work, square, chosen = self.work, _square(text), self.work.spot.room
        room = work.content.rooms[chosen]
        if work.spot.moving:
            work.content, work.label = (
                editing.move_room(work.content, chosen, square),
                f"moving {with_the(room.name)}",
            )
            work.go()
            return
        beside = [
            key for key, each in work.content.rooms.items() if editing.are_side_by_side(square, square_of(each))
        ]
        self.add_room(square, beside[0] if len(beside) == 1 else chosen if chosen in beside else "")

    def do_gap(self, text: str) -> None:
        """Answers a tap between two rooms."""
        one, _, other = text.partition(",")
        keys = [editing.room_on(self.work.content, _square(each)) for each in (one, other)]
        if not all(keys):
            raise Refusal("One of those rooms is no longer there.")
        if keys[1] == self.work.spot.room:
            keys.reverse()
        RoomSlip(self.work, keys[0]).join(keys[1])

    def do_next_scene(self, _: str) -> None:
        last = list(self.work.content.rooms)[-1]
        self.add_room(editing.square_near(self.work.content, last), last, "Scene")


class RoomSlip(Slip[Room]):
    kind = "room"

    def find(self) -> Room | None:
        return self.work.content.rooms.get(self.key)

    def put(self, part: Room) -> None:
        self.work.content = self.work.content.with_room(self.key, part)

    @property
    def title(self) -> str:
        return with_the(self.part.name)

    def set_up(self) -> None:
        self.plain(slips.name_field("Room's name"), "name")
        self.plain(slips.prose("What players read", "What do they see, hear and smell?", rows=3), "text")
        self.plain(slips.notes_field(), "notes")
        self.plain(slips.scenery_field("The adventure's"), "scenery")
        self.offer_a_picture("It takes the scenery's place.")
        others = [(key, room.name) for key, room in self.work.content.rooms.items() if key != self.key]
        self.offer(
            "join",
            slips.choice("Add a door", [("", "Add a door to any room…"), *others], required=True),
            self.join,
        )

    def join(self, other: str) -> None:
        work, id = self.work, new_id()
        work.content, work.label = editing.add_door(work.content, id, self.key, other), "adding a door"
        work.go(room=self.key, door=id)
        work.focus = "opened"

    def do_add(self, pattern: str) -> None:
        work = self.work
        if not (starter := patterns.starters(work.game).get(pattern)):
            raise Refusal(f"{work.game.name} has no such pattern.")
        thing = replace(starter, id=new_id())
        work.content, work.label = editing.add_thing(work.content, self.key, thing), f"adding “{thing.name}”"
        work.go(thing=thing.id)
        work.focus = id_of("thing", thing.id, "name")

    def do_stairs(self, way: str) -> None:
        square = editing.square_near(self.work.content, self.key, 1 if way == "up" else -1)
        if abs(square[2]) > 99:
            raise Refusal("An adventure has at most 99 floors above the ground, and 99 below.")
        AdventureSlip(self.work).add_room(square, self.key)

    def do_start(self, _: str) -> None:
        self.work.content = replace(self.work.content, start=self.key)
        self.work.label = f"starting in {self.title}"

    def do_shift(self, way: str) -> None:
        work, keys = self.work, list(self.work.content.rooms)
        place = keys.index(self.key) + (-1 if way == "earlier" else 1)
        if 0 <= place < len(keys):
            work.content, work.label = (
                editing.swap_rooms(work.content, self.key, keys[place]),
                f"moving {self.title}",
            )

    def do_delete(self, _: str) -> None:
        work = self.work
        work.label, work.news = f"deleting {self.title}", f"Deleted {self.title}, with its things and doors."
        work.go(room=next(iter(editing.neighbours(work.content, self.key)), ""))
        if work.spot.view == "list":
            work.content = editing.delete_scene(work.content, self.key, new_id())
        else:
            work.content = editing.delete_room(work.content, self.key)
