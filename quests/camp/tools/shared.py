"""These are the tools that every game has."""

from django import forms

from compendium.models import Entry
from compendium.pickers import LongSelect, PickOne
from quests.camp import checks, loot, recruits
from quests.camp.company import scene_of
from quests.camp.tools.base import Tool
from quests.exploring import moving, overruling, splitting
from quests.exploring.expedition import Expedition, known_rooms, play_of
from quests.forms.fields import PartRows, room_scenery_field
from quests.purses import has_rupees
from rules.adventures import model
from rules.adventures.ways import labelled
from rules.games import GAMES
from rules.refusal import Refusal
from ui.fields import NameField, ProseField

MOST_WAYS = 6


class Move(Tool):
    name, title, verb = "move", "Move", "Go"
    about = "They go straight there, whatever the doors say. Effects that last for the room end."
    called = NameField(label="Or a new room", max_length=120, required=False)
    text = ProseField(label="What they see in the new room", max_length=10_000, required=False)

    def set_up(self) -> None:
        rooms = [(key, room.name) for key, room in self.quest.adventure.content.rooms.items()]
        self.fields["to"] = forms.ChoiceField(
            choices=[("", "A new room"), *rooms], required=False, widget=LongSelect
        )
        self.fields["who"] = self.heroes_field(self.company.heroes)
        self.fields["scenery"] = room_scenery_field(self.quest, label="The new room's scenery")
        self.order_fields(["who", "to"])

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["to"]) == bool(self.cleaned_data["called"]):
            but = ", but not both" if self.cleaned_data["to"] else ""
            raise forms.ValidationError(f"Choose where they go, or name a new room{but}.")

    def perform(self, expedition: Expedition) -> None:
        values = self.cleaned_data
        if values["to"]:
            overruling.walk(expedition, values["to"], values["who"])
            return
        if moving.room_called(expedition, values["called"]):
            raise Refusal("The adventure has a room of that name. Choose it above, or use another name.")
        room = model.Room(values["called"], text=values["text"], scenery=values["scenery"])
        moving.move(expedition, values["who"], moving.add_room(expedition, expedition.scene, room))


class Scenery(Tool):
    name, title, verb = "scenery", "Change the scenery", "Change it"
    about = "The room keeps it for later visits. A battle here has it too, unless it has its own."

    def set_up(self) -> None:
        scene = scene_of(self.quest)
        self.fields["room"] = forms.IntegerField(widget=forms.HiddenInput, initial=scene.pk)
        self.fields["scenery"] = room_scenery_field(self.quest, label=str(scene), initial=scene.content.scenery)

    def perform(self, expedition: Expedition) -> None:
        moving.set_scenery(expedition, self.cleaned_data["room"], self.cleaned_data["scenery"])


class Split(Tool):
    name, title, verb = "split", "Split the party", "Let them choose"
    about = "Each player picks a way, and whoever picks none is left behind."
    ways = ProseField(
        label="Other ways, one to a line",
        max_length=1000,
        is_formatted=False,
        required=False,
        help_text="Each leads to the room of that name, or to a new one. Players read the name.",
    )

    def set_up(self) -> None:
        play, room = play_of(self.quest), self.company.room
        self.doors = labelled(
            play.adventure, room.key, play.ways_on(room.key), known_rooms(self.quest, room.members.first())
        )
        choices = [(door.id, label) for label, door in self.doors.items()]
        if choices:
            self.fields["doors"] = forms.MultipleChoiceField(
                choices=choices,
                initial=[id for id, _ in choices],
                widget=forms.CheckboxSelectMultiple,
                required=False,
            )
            self.order_fields(["doors"])

    def clean(self) -> None:
        if self.errors:
            return
        ticked = self.cleaned_data.get("doors", ())
        typed = filter(str.strip, self.cleaned_data["ways"].split("\n"))
        self.offered = {NameField(max_length=120).clean(way): "" for way in typed}
        self.offered = {label: door.id for label, door in self.doors.items() if door.id in ticked} | self.offered
        if not 1 <= len(self.offered) <= MOST_WAYS:
            raise forms.ValidationError(f"A split has 1 to {MOST_WAYS} ways, besides staying behind.")

    def perform(self, expedition: Expedition) -> None:
        splitting.offer_ways(expedition, self.offered)


class Ask(Tool):
    """Asks for a check. Its fields are named like those of `Check`, and a game may add the rest of them."""

    name, title, verb = "check", "Ask for a check", "Ask"
    number = forms.IntegerField(min_value=1, max_value=9999, required=False)
    reason = NameField(max_length=120, required=False, help_text="Players see it.")
    hidden = forms.BooleanField(label="Hide what it is against", required=False)
    private = forms.BooleanField(label="Keep it from the other players", required=False)

    def set_up(self) -> None:
        self.rules = GAMES[self.quest.game].camp.checks
        self.fields["who"] = self.heroes_field(self.company.living)
        self.fields["kind"] = forms.ChoiceField(label="Check", choices=self.rules.kinds.items())
        self.order_fields(["who", "kind"])

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        self.opponent = values.get("opponent") if values["kind"] in self.rules.opposed else None
        given = {name: values[name] for name in model.Check.__struct_fields__ if values.get(name)}
        self.check = model.Check(**given | {"opponent": self.opponent.name if self.opponent else ""})
        if fault := self.rules.fault_in(self.check):
            self.add_error(str(fault.path[0]), fault.reason)

    def prize(self) -> Entry | None:
        return None

    def perform(self, expedition: Expedition) -> None:
        checks.ask(expedition.quest, self.cleaned_data["who"], self.check, self.opponent, self.prize())


class Find(Tool):
    name, title, verb = "loot", "Loot", "They find it"
    about = "Any money is split among the heroes here. Items lie in the room for any of them to take."
    called = NameField(label="What it is", max_length=120, initial="A chest")
    rupees = forms.IntegerField(min_value=0, max_value=1_000_000, required=False)

    def set_up(self) -> None:
        self.rows = PartRows(self, "Item", self.items, 20)
        if not has_rupees(self.quest.game):
            del self.fields["rupees"]

    def perform(self, expedition: Expedition) -> None:
        values, items = self.cleaned_data, list(self.rows.chosen().elements())
        found = loot.Find(values["called"], values.get("rupees") or 0, items)
        loot.improvise(expedition.scene, self.seat.user, found)


class Recruit(Tool):
    name, title, verb = "recruit", "Recruit", "It joins them"
    about = "It follows its hero into every battle until the quest ends, and that hero's player plays it."
    called = NameField(label="Its name", max_length=40, required=False)
    allow_more = forms.BooleanField(label="Allow a second recruit", required=False)

    def set_up(self) -> None:
        self.fields["leader"] = forms.ModelChoiceField(self.party, label="Won over by", empty_label=None)
        self.fields["creature"] = PickOne(self.enemies, empty_label=None)
        self.order_fields(["leader", "creature"])

    def perform(self, expedition: Expedition) -> None:
        values = self.cleaned_data
        name = values["called"] or f"{values['leader'].name.split()[0]}'s {values['creature']}"[:40]
        recruits.win_over(
            expedition.quest, values["leader"], values["creature"], name, allow_more=values["allow_more"]
        )


class Respawn(Tool):
    name, title, verb = "respawn", "Respawn", "They wake"

    def set_up(self) -> None:
        rooms = self.quest.rooms.filter(is_scene=False, key__in=self.quest.adventure.content.rooms)
        self.fields["at"] = forms.ModelChoiceField(
            rooms,
            initial=rooms.filter(key=play_of(self.quest).progress.rested_in).first(),
            label="Where",
            required=False,
            empty_label="Here, after time has passed",
        )

    def perform(self, expedition: Expedition) -> None:
        moving.respawn(expedition, self.cleaned_data["at"])


TOOLS: list[type[Tool]] = [Move, Ask, Scenery, Find, Split, Recruit, Respawn]
