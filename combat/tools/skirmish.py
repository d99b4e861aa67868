"""Skirmish's forms over an encounter. Each becomes a command, which the rules check."""

from django import forms
from django.db.models import QuerySet
from msgspec import structs

from characters import authoring
from characters.models import Entry
from combat.tools.base import Reinforcement, Tool, number_field, standing
from common.fields import NameField
from rules.skirmish import commands
from rules.skirmish.describe import effect_of
from rules.skirmish.entries import Enemy, Status, Trait
from rules.skirmish.sheet import POOLS, Sheet, enemy_sheet


def _traits(tool: Tool) -> QuerySet[Entry]:
    return Entry.objects.known_to(tool.seat.user).filter(game=tool.battle.game, kind="trait", retired=False)


class Pools(Tool):
    name, title, verb, about_a_fighter = "vitals", "Set SP or WP", "Set", True

    def set_up(self) -> None:
        for pool in POOLS:
            self.fields[pool] = number_field(0, 9999, getattr(self.fighter.numbers, pool), label=pool.upper())

    def command(self) -> commands.SetPools:
        return commands.SetPools(self.fighter.id, **self.cleaned_data)


class GiveStatus(Tool):
    name, title, verb, about_a_fighter = "status", "Add a Boon or Condition", "Add it", True

    def set_up(self) -> None:
        self.statuses: dict[str, tuple[Status, bool]] = {}
        for trait in (entry.read(Trait) for entry in _traits(self)):
            for status, is_boon in ((trait.inflicts, False), (trait.boost and trait.boost.gives, True)):
                self.statuses |= {status.name: (status, is_boon)} if status else {}
        choices = [
            (
                title,
                [
                    (name, f"{name}: {effect_of(each)}")
                    for name, (each, boon) in sorted(self.statuses.items())
                    if boon == is_boon
                ],
            )
            for title, is_boon in (("Conditions", False), ("Boons", True))
        ]
        self.fields["status"] = forms.ChoiceField(label="Which", choices=choices)
        self.fields["turns"] = number_field(1, 99, "as usual")
        self.fields["giver"] = forms.ChoiceField(
            label="From", choices=[("", "Nobody"), *standing(self)], required=False
        )

    def command(self) -> commands.AddStatus:
        values = self.cleaned_data
        status, is_boon = self.statuses[values["status"]]
        lasting = structs.replace(status, turns=values["turns"] or status.turns)
        return commands.AddStatus(self.fighter.id, lasting, is_boon, values["giver"] or None)


class Improvise(Tool):
    name, title, verb = "attack", "Improvise an attack", "Roll it"
    rank = forms.IntegerField(min_value=0, max_value=50, initial=1, help_text="It takes no action, at any range.")

    def set_up(self) -> None:
        self.fields["by"] = forms.ChoiceField(choices=standing(self), initial=self.view.turn and self.view.turn.id)
        self.fields["at"] = forms.ChoiceField(choices=standing(self))
        self.fields["trait"] = forms.ModelChoiceField(_traits(self), required=False, empty_label="A plain blow")
        self.order_fields(["by", "at", "trait"])

    def command(self) -> commands.Improvise:
        values = self.cleaned_data
        trait = values["trait"].read(Trait) if values["trait"] else Trait("blow")
        return commands.Improvise(values["by"], trait, values["rank"], values["at"])


class AddFighters(Reinforcement):
    max_sp = number_field(1, 9999, "as listed", label="SP")
    max_wp = number_field(1, 9999, "as listed", label="WP")

    def set_up(self) -> None:
        super().set_up()
        self.fields["enemy"] = forms.ModelChoiceField(
            Entry.objects.enemies(self.battle.game, self.seat.user), empty_label=None
        )
        self.order_fields(["enemy", "count", "called", "side", "player", "max_sp", "max_wp"])

    def sheet(self) -> Sheet:
        values = self.cleaned_data
        tweaks = {"name": values["called"], "max_sp": values["max_sp"], "max_wp": values["max_wp"]}
        return enemy_sheet(
            structs.replace(values["enemy"].read(Enemy), **{key: value for key, value in tweaks.items() if value})
        )


class SaveMap(Tool):
    name, title, verb = "map", "Save this map", "Save"
    called = NameField(label="Its name", max_length=60, help_text="It goes into your compendium, walls and all.")

    def perform(self, version: int) -> None:
        authoring.write(self.seat.user, structs.replace(self.view.map, name=self.cleaned_data["called"]))


TOOLS: list[type[Tool]] = [Pools, GiveStatus, Improvise, AddFighters, SaveMap]
