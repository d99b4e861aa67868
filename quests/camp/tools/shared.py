"""These are the tools that every game has."""

from django import forms

from compendium.pickers import PickOne
from quests.camp import loot, recruits, rooms
from quests.camp.company import scene_of
from quests.camp.tools.base import Tool
from quests.forms.fields import PartRows, room_scenery_field
from quests.models import Kind
from quests.purses import has_rupees
from ui.fields import NameField, ProseField

MOST_WAYS = 6


class Move(Tool):
    name, title, verb = "move", "Move", "Go"
    about = "The party moves together, silent players included. Effects that last for the room end."
    called = NameField(label="Or a new room", max_length=120, required=False)
    text = ProseField(label="What they see in the new room", max_length=10_000, required=False)

    def set_up(self) -> None:
        places = self.quest.prepared.filter(kind=Kind.PLACE)
        self.places = {f"place-{place.pk}": place for place in places}
        self.rooms = {f"room-{room.pk}": room for room in self.quest.rooms.filter(prepared=None)}
        choices = [("", "A new room"), *((key, str(each)) for key, each in (self.places | self.rooms).items())]
        self.fields["to"] = forms.ChoiceField(choices=choices, required=False)
        self.fields["who"] = self.heroes_field(self.company.heroes)
        self.fields["scenery"] = room_scenery_field(self.quest, label="The new room's scenery")
        self.order_fields(["who", "to"])

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["to"]) == bool(self.cleaned_data["called"]):
            but = ", but not both" if self.cleaned_data["to"] else ""
            raise forms.ValidationError(f"Choose where they go, or name a new room{but}.")
        if not self.errors and rooms.place_called(self.quest, self.cleaned_data["called"]):
            self.add_error(
                "called", "You have prepared a place of that name. Choose it above, or use another name."
            )

    def perform(self) -> None:
        values = self.cleaned_data
        if place := self.places.get(values["to"]):
            room = rooms.room_for(place)
        elif values["to"]:
            room = self.rooms[values["to"]]
        else:
            room = rooms.room_called(self.quest, values["called"], values["text"], values["scenery"])
        rooms.move(self.quest, values["who"], room)


class Scenery(Tool):
    name, title, verb = "scenery", "Change the scenery", "Change it"
    about = "The room keeps it for later visits. A battle here has it too, unless you prepared that with its own."

    def set_up(self) -> None:
        scene = scene_of(self.quest)
        self.fields["room"] = forms.IntegerField(widget=forms.HiddenInput, initial=scene.pk)
        self.fields["scenery"] = room_scenery_field(self.quest, label=str(scene), initial=scene.scenery)

    def perform(self) -> None:
        rooms.set_scenery(self.quest, self.cleaned_data["room"], self.cleaned_data["scenery"])


class Split(Tool):
    name, title, verb = "split", "Split the party", "Let them choose"
    about = "Each player picks a way, and whoever picks none is left behind."
    ways = ProseField(
        label="The ways, one to a line",
        max_length=1000,
        is_formatted=False,
        help_text="A prepared place's title leads there.",
    )

    def clean_ways(self) -> list[str]:
        typed = filter(str.strip, self.cleaned_data["ways"].split("\n"))
        ways = list(dict.fromkeys(NameField(max_length=120).clean(way) for way in typed))
        if not 2 <= len(ways) <= MOST_WAYS:
            raise forms.ValidationError(f"A split has 2 to {MOST_WAYS} ways.")
        return ways

    def perform(self) -> None:
        rooms.offer_ways(self.quest, self.cleaned_data["ways"])


class Find(Tool):
    name, title, verb = "loot", "Loot", "They find it"
    about = "Any money is split among the heroes here. Items lie in the room for any of them to take."
    called = NameField(label="What it is", max_length=120, initial="A chest")
    rupees = forms.IntegerField(min_value=0, max_value=1_000_000, required=False)

    def set_up(self) -> None:
        self.rows = PartRows(self, "Item", self.items, 20, {})
        if not has_rupees(self.quest.game):
            del self.fields["rupees"]

    def perform(self) -> None:
        values, items = self.cleaned_data, list(self.rows.chosen().elements())
        loot.find(self.quest, self.seat.user, values["called"], values.get("rupees") or 0, items)


class Recruit(Tool):
    name, title, verb = "recruit", "Recruit", "It joins them"
    about = "It follows its hero into every battle until the quest ends, and that hero's player plays it."
    called = NameField(label="Its name", max_length=40, required=False)
    allow_more = forms.BooleanField(label="Allow a second recruit", required=False)

    def set_up(self) -> None:
        self.fields["leader"] = forms.ModelChoiceField(self.party, label="Won over by", empty_label=None)
        self.fields["creature"] = PickOne(self.enemies, empty_label=None)
        self.order_fields(["leader", "creature"])

    def perform(self) -> None:
        values = self.cleaned_data
        name = values["called"] or f"{values['leader'].name.split()[0]}'s {values['creature']}"[:40]
        recruits.win_over(self.quest, values["leader"], values["creature"], name, allow_more=values["allow_more"])


class Respawn(Tool):
    name, title, verb = "respawn", "Respawn", "They wake"

    def set_up(self) -> None:
        self.fields["at"] = forms.ModelChoiceField(
            self.quest.rooms.filter(is_scene=False),
            label="Where",
            required=False,
            empty_label="Here, after time has passed",
        )

    def perform(self) -> None:
        rooms.respawn(self.quest, self.cleaned_data["at"])


TOOLS: list[type[Tool]] = [Move, Scenery, Find, Split, Recruit, Respawn]
