"""The DM's forms between battles."""

from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet

from accounts.fields import NameField, ProseField
from characters.models import Character, Entry, Possession
from quests.camp import checks, doings, loot, recruits, rooms
from quests.camp.company import Company, scene_of
from quests.check_terms import check_from
from quests.forms.checks import CheckFields
from quests.forms.fields import PartRows
from quests.models import Kind, Quest
from rules.zurpg.exploring.fate import Fate
from rules.zurpg.statuses import COMMON
from rules.zurpg.terms import ITEM_KINDS, STATS, label
from tables.models import Seat

MOST_WAYS = 6


class _Belonging(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        return f"{obj.character}'s {obj}" + (f", from {obj.stolen_by}" if obj.stolen_by else "")


class Tool(forms.Form):
    name: ClassVar[str]
    title: ClassVar[str]
    verb: ClassVar[str]
    about: ClassVar[str] = ""

    def __init__(self, data: Any, quest: Quest, seat: Seat) -> None:
        super().__init__(data, auto_id=f"{self.name}-%s")
        self.quest, self.seat = quest, seat
        self.set_up()

    def set_up(self) -> None:
        """Adds the fields that depend on the quest."""

    def perform(self) -> None:
        raise NotImplementedError

    @cached_property
    def company(self) -> Company:
        return Company(scene_of(self.quest))

    @property
    def party(self) -> QuerySet[Character]:
        return Character.objects.filter(memberships__quest=self.quest).order_by("memberships__id")

    @property
    def enemies(self) -> QuerySet[Entry]:
        return Entry.objects.enemies(self.quest.game, self.seat.user)

    @property
    def items(self) -> QuerySet[Entry]:
        return Entry.objects.items(self.quest.game, self.seat.user)

    @property
    def belongings(self) -> QuerySet[Possession]:
        items = Possession.objects.filter(character__in=self.party, entry__kind__in=ITEM_KINDS)
        return items.select_related("character", "entry").order_by("character", "entry__name")

    def heroes_field(self, ticked: list[Character]) -> forms.Field:
        return forms.ModelMultipleChoiceField(
            self.party,
            label="Who",
            initial=ticked,
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one hero."},
        )


class Ask(Tool, CheckFields):
    name, title, verb = "check", "Ask for a check", "Ask"

    def set_up(self) -> None:
        self.offer_opponents(self.enemies)
        self.fields["prize"] = forms.ModelChoiceField(
            self.items, label="To steal", required=False, empty_label="Nothing for the bag"
        )
        self.fields["who"] = self.heroes_field(self.company.living)
        self.order_fields(["who", "kind", "opponent", "number", "prize"])

    def perform(self) -> None:
        values = self.cleaned_data
        prize = values["prize"] if values["kind"] == "steal" else None
        checks.ask(
            self.quest, values["who"], check_from(self.terms(), values["opponent"]), values["private"], prize
        )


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
        self.order_fields(["who", "to"])

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["to"]) == bool(self.cleaned_data["called"]):
            raise forms.ValidationError("Choose where they go, or name a new room, but not both.")

    def perform(self) -> None:
        values = self.cleaned_data
        if place := self.places.get(values["to"]):
            room = rooms.room_for(place)
        else:
            room = self.rooms.get(values["to"]) or rooms.room_called(self.quest, values["called"], values["text"])
        rooms.move(self.quest, values["who"], room)


class Split(Tool):
    name, title, verb = "split", "Split the party", "Let them choose"
    about = "Each player picks a side, and whoever picks none is left behind."
    ways = ProseField(
        label="The ways, one to a line", max_length=1000, help_text="A prepared place's title leads there."
    )

    def clean_ways(self) -> list[str]:
        typed = filter(str.strip, self.cleaned_data["ways"].split("\n"))
        ways = list(dict.fromkeys(NameField(max_length=120).clean(way) for way in typed))
        if not 2 <= len(ways) <= MOST_WAYS:
            raise forms.ValidationError(f"A split has 2 to {MOST_WAYS} ways.")
        return ways

    def perform(self) -> None:
        rooms.offer_ways(self.quest, self.cleaned_data["ways"])


def _amount(name: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=name, min_value=1, max_value=999, required=False, help_text=help_text)


class Befall(Tool):
    name, title, verb = "fate", "Hurt or heal", "Make it so"
    cause = NameField(label="Because of", max_length=60, help_text="A dart trap, a fairy spring.")
    damage = _amount("Damage")
    healing = _amount("Hearts restored", "This revives, too.")
    magic = forms.IntegerField(label="Magic, up or down", min_value=-999, max_value=999, required=False)
    status = forms.ChoiceField(
        label="Effect",
        choices=[("", "None"), *sorted((key, each.name) for key, each in COMMON.items() if not each.field)],
        required=False,
    )
    stat = forms.ChoiceField(
        label="Bonus to",
        choices=[("", "Nothing"), *((stat, label(stat)) for stat in STATS if stat != "initiative")],
        required=False,
    )
    amount = forms.IntegerField(label="Bonus", min_value=-999, max_value=999, required=False)
    meets_armor = forms.BooleanField(label="Armor counts", required=False)
    cleanses = forms.BooleanField(label="End their effects", required=False)

    def set_up(self) -> None:
        self.fields["who"] = forms.MultipleChoiceField(
            choices=[(each.id, each.sheet.name) for each in self.company.travellers],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one."},
        )
        self.order_fields(["who", "cause", "magic", "damage", "healing", "stat", "amount"])

    def clean(self) -> None:
        values = self.cleaned_data
        if not self.errors and values["damage"] and values["healing"]:
            raise forms.ValidationError("Give damage or healing, not both at once.")
        if not self.errors and bool(values["stat"]) != bool(values["amount"]):
            raise forms.ValidationError("A Bonus needs both a stat and an amount.")

    def perform(self) -> None:
        values = self.cleaned_data
        fate = Fate(
            cause=values["cause"].rstrip("."),
            hearts=values["healing"] or -(values["damage"] or 0),
            magic=values["magic"] or 0,
            bonus=(values["stat"], values["amount"]) if values["stat"] else None,
            **{name: values[name] for name in ("status", "meets_armor", "cleanses")},
        )
        doings.befall(self.quest, self.seat, values["who"], fate)


class Find(Tool):
    name, title, verb = "loot", "Loot", "They find it"
    about = "Rupees are split among the living heroes here. Items lie in the room for any of them to take."
    called = NameField(label="What it is", max_length=120, initial="A chest")
    rupees = forms.IntegerField(min_value=0, max_value=1_000_000, required=False)

    def set_up(self) -> None:
        self.rows = PartRows(self, "Item", self.items, 20, {})

    def perform(self) -> None:
        values, items = self.cleaned_data, list(self.rows.chosen().elements())
        loot.find(self.quest, self.seat.user, values["called"], values["rupees"] or 0, items)


class Recruit(Tool):
    name, title, verb = "recruit", "Recruit", "It joins them"
    about = "It follows its hero into every battle until the quest ends, and that hero's player plays it."
    called = NameField(label="Its name", max_length=40, required=False)
    allow_more = forms.BooleanField(label="Allow a second recruit", required=False)

    def set_up(self) -> None:
        self.fields["leader"] = forms.ModelChoiceField(self.party, label="Won over by", empty_label=None)
        moblin = self.enemies.filter(key="moblin").first()
        self.fields["creature"] = forms.ModelChoiceField(self.enemies, empty_label=None, initial=moblin)
        self.order_fields(["leader", "creature"])

    def perform(self) -> None:
        values = self.cleaned_data
        name = values["called"] or f"{values['leader'].name.split()[0]}'s {values['creature']}"[:40]
        recruits.win_over(self.quest, values["leader"], values["creature"], name, allow_more=values["allow_more"])


class Theft(Tool):
    name, title, verb = "theft", "Theft", "It is stolen"
    about = "You can bring the thief into any later battle, where defeating it returns the item."
    called = NameField(label="The thief's name", max_length=40, required=False)

    def set_up(self) -> None:
        self.fields["item"] = _Belonging(self.belongings.filter(stolen_by=""), empty_label="Choose")
        self.fields["thief"] = forms.ModelChoiceField(self.enemies, empty_label="Choose")
        self.order_fields(["item", "thief"])

    def perform(self) -> None:
        values = self.cleaned_data
        loot.steal(self.quest, values["item"], values["thief"], values["called"] or values["thief"].name)


class GiveBack(Tool):
    name, title, verb = "return", "Return a stolen item", "Give it back"
    about = "For an item that the party gets back without a fight."

    def set_up(self) -> None:
        stolen = self.belongings.exclude(stolen_by="")
        self.fields["item"] = _Belonging(stolen, empty_label=None if stolen else "Nothing is stolen")

    def perform(self) -> None:
        loot.give_back(self.quest, self.cleaned_data["item"])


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


TOOLS: dict[str, type[Tool]] = {
    tool.name: tool for tool in (Ask, Move, Befall, Find, Split, Recruit, Theft, GiveBack, Respawn)
}
