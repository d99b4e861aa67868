"""This slip edits one thing."""

from contextlib import suppress
from functools import cached_property

from django import forms
from msgspec.structs import replace

from adventures.editor import slips
from adventures.editor.doors import Tag
from adventures.editor.people import CastSlip, PersonSlip, TokenSlip, add_person
from adventures.editor.trials import TrialSlip
from compendium.models import Entry
from rules.adventures.authoring import editing, locks, patterns
from rules.adventures.faults import MOST_ITEMS
from rules.adventures.looks import person_look
from rules.adventures.model import Loot, Thing
from rules.looks import Look
from rules.refusal import Refusal
from ui.art.catalogue import drawings
from ui.art.fields import DrawingField


def _figure_field() -> DrawingField:
    field = DrawingField("things", label="Drawing", blank="Whatever suits it")
    field.widget.offered |= (offered := drawings("things") | drawings("figures"))
    field.choices = [("", "Whatever suits it"), *((key, each.name) for key, each in offered.items())]
    return field


class ThingSlip(TrialSlip):
    kind = "thing"

    def find(self) -> Thing | None:
        """Returns the thing, with empty loot in place of none so that its fields have somewhere to go."""
        if not (found := editing.find_thing(self.work.content, self.key)):
            return None
        self.room, thing = found
        return replace(thing, loot=thing.loot or Loot())

    def put(self, part: Thing) -> None:
        before = self.part.battle
        battle = editing.recast(before, part.battle) if before and part.battle else part.battle
        thing = replace(part, battle=battle, loot=part.loot if part.has_loot else None)
        self.work.content = editing.put_thing(self.work.content, thing)

    @property
    def title(self) -> str:
        return f"“{self.part.name}”"

    def set_up(self) -> None:
        thing, wording = self.part, self.work.wording
        self.plain(slips.name_field("Its button"), "name")
        told = "What they say" if thing.voice else "Told on success" if thing.trials else "What players are told"
        self.plain(slips.prose(told, rows=3 if thing.voice else 2), "text")
        secret = "With a hint the thing is a secret. Players read only the hint, until they find it."
        self.plain(slips.prose("Hint", "One flagstone is cleaner than the rest.", help_text=secret), "hint")
        outcome = "With words here it ends the adventure, and they are its outcome."
        self.plain(slips.prose("Ending", "The mill is quiet again.", help_text=outcome), "ends")
        self.plain(slips.notes_field(), "notes")
        self.plain(slips.prose("Told on a failure"), "failure")
        self.plain(slips.number("Harm on a failure", 0, 999), "harm", blank=0)
        self.plain(slips.tick("It happens unasked, when the party comes in"), "on_entry")
        self.plain(slips.tick("It can be done again"), "again")
        self.plain(slips.tick("Players have no button: it happens when you say"), "dm_only")
        self.plain(slips.tick("The party rests"), "rest")
        self.plain(_figure_field(), "figure")
        self.offer_a_picture("Players are shown it.")
        self.offer_trial()
        self.offer_locks()
        bars = [("", "Add what bars it…"), *wording.held_to_pick(), *wording.deeds_to_pick()]
        self.offer("unless", slips.choice("Add what bars it", bars, required=True), self._bar)
        self._offer_treasure()
        if "rupees" in self.work.game.camp.found_balances:
            self.offer("shop", slips.tick("It opens a shop"), self._open_shop, bool(thing.shop))
            self.offer("ware", self.work.picker("grants", "Add a ware", "Sell only…"), self._stock)
        rooms = [(key, room.name) for key, room in self.work.content.rooms.items()]
        self.offer("room", slips.choice("It is in", rooms, required=True), self._move, self.room)

    def _offer_treasure(self) -> None:
        game = self.work.game
        self.items = self.counted_list("items", "item", MOST_ITEMS, "loot", "items")
        balances = {
            "rupees": slips.number("Rupees", 0, 1_000_000, widget=forms.NumberInput),
            "heart_containers": slips.number("Heart Containers", 0, 3),
        }
        self.riches = [self.plain(balances[name], "loot", name, blank=0) for name in game.camp.found_balances]
        with suppress(Refusal):
            game.content.keepsake("A keepsake")
            field = slips.name_field("A keepsake", required=False, most=60)
            field.widget.attrs["placeholder"] = "Only a name"
            self.riches.append(self.plain(field, "loot", "keepsake"))
        if others := self.work.wording.other_gifts(self.part):
            choices = [("", "Something in use already…"), *others]
            self.offer("gift", slips.choice("Add a gift", choices, required=True), self.do_give)

    # What its template shows.

    def _groups(self, *, in_view: bool) -> list[str]:
        shown = self.work.spot.groups.split()
        return [group for group in patterns.GROUPS if (group in shown) == in_view]

    @property
    def groups_in_view(self) -> list[str]:
        return self._groups(in_view=True)

    @property
    def other_groups(self) -> list[str]:
        return self._groups(in_view=False)

    @property
    def more_in_words(self) -> str:
        sought = {"lock": "a lock", "hint": "a secret", "treasure": "treasure", "ends": "an ending"}
        return ", ".join(words for group, words in sought.items() if group in self.other_groups) + "…"

    @property
    def bar_tags(self) -> list[Tag]:
        return self.tags_of("unless")

    @property
    def gift_tags(self) -> list[Tag]:
        return [self.token_tag("gives", key, self.work.wording.gift(key)) for key in self.part.gives]

    @cached_property
    def dungeon_items(self) -> list[TokenSlip]:
        """Returns the slips of its gifts that have names of their own."""
        work, usual = self.work, ("", locks.SMALL_KEY, locks.BIG_KEY)
        keys = (key for key in dict.fromkeys(self.part.gives) if work.content.tokens[key].name not in usual)
        return [TokenSlip(work, key) for key in keys]

    @property
    def ware_tags(self) -> list[Tag]:
        entries = self.work.adventure.entries
        return [Tag(entries[key].name, entries[key].look, f"ware {key}") for key in self._wares if key in entries]

    @property
    def faces(self) -> list[tuple[str, str, Look]]:
        return [(key, person.name, person_look(person)) for key, person in self.work.content.people.items()]

    @cached_property
    def cast(self) -> CastSlip:
        return CastSlip(self.work)

    @cached_property
    def speaker(self) -> PersonSlip | None:
        return PersonSlip(self.work, self.part.voice) if self.part.voice else None

    # Edits.

    def _bar(self, pick: str) -> None:
        self.add_token(pick, "unless")

    def do_give(self, pick: str) -> None:
        key = self.add_token(pick, "gives")
        self.work.label = f"adding to what {self.title} gives"
        if pick == f"new {locks.ITEM}":
            self.work.focus = slips.id_of("token", key, "name")

    @property
    def _wares(self) -> tuple[str, ...]:
        return self.part.shop if isinstance(self.part.shop, tuple) else ()

    def _open_shop(self, is_open: bool) -> None:
        self.change(["shop"], is_open)

    def _stock(self, entry: Entry | None) -> None:
        if (key := self.work.key_for(entry)) and key not in self._wares:
            self.change(["shop"], (*self._wares, key))

    def do_take_off(self, value: str) -> None:
        if value.startswith("ware ") and self._wares:
            self.change(["shop"], editing.without_one(self._wares, value.removeprefix("ware ")) or True)
        super().do_take_off(value)

    def do_voice(self, key: str) -> None:
        if key and key not in self.work.content.people:
            raise Refusal("That person is no longer in the adventure.")
        self.put(editing.voiced(self.work.content, self.part, key))
        if key:
            self.work.focus = self.work.focus or slips.id_of(self.kind, self.key, "text")

    def do_new_voice(self, name: str) -> None:
        self.do_voice(add_person(self.work, name))

    def _stored(self) -> Thing:
        return next(thing for thing in self.work.content.rooms[self.room].things if thing.id == self.key)

    def _move(self, room: str) -> None:
        work, thing = self.work, self._stored()
        work.label = f"moving {self.title}"
        work.content = editing.add_thing(editing.delete_thing(work.content, self.room, self.key), room, thing)

    def do_shift(self, way: str) -> None:
        work = self.work
        work.content = editing.shift_thing(work.content, self.room, self._stored(), -1 if way == "earlier" else 1)
        work.label = f"moving {self.title}"

    def do_delete(self, _: str) -> None:
        self.work.label, self.work.news = f"deleting {self.title}", f"Deleted {self.title}."
        self.work.content = editing.delete_thing(self.work.content, self.room, self.key)
