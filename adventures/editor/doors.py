"""These slips edit what can be locked: a door, and the lock of a thing."""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from adventures.editor import slips
from adventures.editor.slips import Slip
from adventures.writing import new_key
from rules.adventures.authoring import editing, locks
from rules.adventures.authoring.locks import Locked, Picks
from rules.adventures.looks import token_look
from rules.adventures.model import Door
from rules.looks import Look, thing_named
from rules.words import with_article, with_the

MOST_AT_HAND = 6  # locks that have a button of their own


class Tag(NamedTuple):
    """Shows one token or entry that a part has, with a button that takes it off."""

    words: str
    look: Look
    value: str


class LockedSlip(Slip[Locked]):
    def token_tag(self, field: str, key: str, words: str) -> Tag:
        token = self.work.content.tokens[key]
        return Tag(words, token_look(token) if token.name else Look("lever"), f"{field} {key}")

    def tags_of(self, field: str) -> list[Tag]:
        return [self.token_tag(field, key, self.work.wording.found(key)) for key in getattr(self.part, field)]

    @property
    def lock_tags(self) -> list[Tag]:
        return self.tags_of("spends") + self.tags_of("needs")

    def tools_to_pick(self) -> Picks:
        return []

    def offer_locks(self) -> None:
        wording = self.work.wording
        groups = {
            "A key, which is spent": wording.keys_to_pick(),
            "Something that the party holds": wording.held_to_pick(),
            "A tool that a hero brings": self.tools_to_pick(),
            "Something done first": wording.deeds_to_pick(but=self.key),
            "Something that the party gives up": wording.to_use_up(),
        }
        choices = [("", "Pick from every lock…"), *((name, picks) for name, picks in groups.items() if picks)]
        self.offer("lock", slips.choice("Add a lock", choices, required=True), self.do_lock)

    @property
    def locks_at_hand(self) -> Picks:
        wording = self.work.wording
        held = [pick for pick in wording.held_to_pick() if pick[0].removeprefix("need ") not in self.part.needs]
        return [*wording.keys_to_pick()[:2], *self.tools_to_pick()[:1], *reversed(held)][:MOST_AT_HAND]

    def add_token(self, pick: str, field: str = "") -> str:
        """Adds the token that was picked to a field, or else to the lock, and returns its key."""
        self.work.content, key, is_spent = locks.token_for(self.work.content, pick, partial(new_key, "token"))
        field = field or ("spends" if is_spent else "needs")
        tokens = getattr(self.part, field)
        if is_spent or key in self.work.wording.keys or key not in tokens:
            self.change([field], (*tokens, key))
        return key

    def do_lock(self, pick: str) -> None:
        self.add_token(pick)
        self.work.label = f"locking {self.title}"

    def do_take_off(self, value: str) -> None:
        field, _, key = value.partition(" ")
        if field in ("needs", "spends", "unless", "gives") and hasattr(self.part, field):
            self.change([field], editing.without_one(getattr(self.part, field), key))


class DoorSlip(LockedSlip[Door]):
    kind = "door"

    def find(self) -> Door | None:
        return next((door for door in self.work.content.doors if door.id == self.key), None)

    def put(self, part: Door) -> None:
        self.work.content = editing.put_door(self.work.content, part if part.tool else replace(part, counter=None))

    @property
    def title(self) -> str:
        return locks.part_in_words(self.work.content, self.part)

    def set_up(self) -> None:
        door, rooms = self.part, self.work.content.rooms
        self.offer_locks()
        self.plain(slips.prose("What players see while it is shut", "An iron door with a small keyhole."), "text")
        secret = "With a hint the door is a secret. Players read only the hint, until they find it."
        self.plain(slips.prose("Hint", "A draught comes through a crack in the wall.", help_text=secret), "hint")
        self.plain(
            slips.name_field(
                "Its button", required=False, help_text="In the first room. Blank for its direction."
            ),
            "name",
        )
        self.entry(self.work.picker("grants", "Any tool that it takes", "None"), "tool")
        if door.tool:
            self.plain(
                slips.number("The tool's roll must meet", 1, 999, help_text="Blank for no roll."), "counter"
            )
        self.plain(slips.notes_field(), "notes")
        ways = [(f"from {key}", f"Only from {with_the(rooms[key].name)}") for key in sorted(door.between)]
        now = f"from {door.between[0]}" if door.one_way else ""
        self.offer("way", slips.choice("It leads", [("", "Both ways"), *ways]), self._lead, now)
        self.here = self.work.spot.room if self.work.spot.room in door.between else door.between[0]
        others = [(key, room.name) for key, room in rooms.items() if key != self.here]
        self.offer(
            "to", slips.choice("Its other side", others, required=True), self._rehang, door.beyond(self.here)
        )

    def _lead(self, way: str) -> None:
        first = way.removeprefix("from ") or self.part.between[0]
        self.put(replace(self.part, between=(first, self.part.beyond(first)), one_way=bool(way)))

    def _rehang(self, room: str) -> None:
        self.change(["between", 1 - self.part.between.index(self.here)], room)

    def _tools(self) -> dict[str, str]:
        """Returns the names of the tools that other doors take, and of the game's plain bomb and hook."""
        content, entries = self.work.game.content, self.work.adventure.entries
        tools = {door.tool: entries[door.tool].name for door in self.work.content.doors if door.tool in entries}
        for key, each in content.built_in().items():
            if thing_named(each.name) in ("bomb", "hook") and content.is_held(each, as_loot=True):
                tools.setdefault(key, each.name)
        return dict(sorted(tools.items(), key=lambda tool: (thing_named(tool[1]) != "bomb", tool[1])))

    def tools_to_pick(self) -> Picks:
        return [] if self.part.tool else [(f"tool {k}", with_article(name)) for k, name in self._tools().items()]

    @property
    def lock_tags(self) -> list[Tag]:
        tool = self.work.adventure.entries.get(self.part.tool)
        return super().lock_tags + ([Tag(with_article(tool.name), tool.look, "tool")] if tool else [])

    def do_lock(self, pick: str) -> None:
        if pick.startswith("tool "):
            self.change(["tool"], pick.removeprefix("tool "))
            self.work.label = f"locking {self.title}"
        else:
            super().do_lock(pick)

    def do_take_off(self, value: str) -> None:
        if value == "tool":
            self.change(["tool"], "")
        super().do_take_off(value)

    def do_delete(self, _: str) -> None:
        self.work.label, self.work.news = f"deleting {self.title}", f"Deleted {self.title}."
        self.work.content = editing.delete_door(self.work.content, self.key)
