"""Holds the DM's forms for a Skirmish encounter. Each becomes a command, which the rules check."""

from collections.abc import Iterable, Iterator

from django import forms
from msgspec import structs

from combat.tools.base import Tool, number_field, standing
from combat.tools.shared import Reinforcement
from compendium import authoring
from compendium.models import Entry
from compendium.pickers import PickOne, Shelf
from rules.passages import Passage
from rules.refusal import Refusal
from rules.skirmish.battle import commands
from rules.skirmish.content.entries import Enemy, Item, Status, Trait
from rules.skirmish.sheets.sheet import POOLS, Sheet, enemy_sheet
from rules.skirmish.text.describe import effect_of
from tables import log
from tables.models import THE_DM
from ui.fields import NameField

MOST_ITEMS = 50
OF_A_TRAIT = {True: "the Trait's Boon", False: "the Trait's Condition"}


def _statuses_of(entry: Entry) -> Iterator[tuple[Status, bool]]:
    """Yields each status that the entry gives or inflicts, with whether it is a Boon."""
    content = entry.content
    if isinstance(content, Item) and content.gives:
        yield content.gives, content.used_on != "enemy"
    if isinstance(content, Trait) and content.inflicts:
        yield content.inflicts, False
    if isinstance(content, Trait) and content.boost and content.boost.gives:
        yield content.boost.gives, True


def _shelf(tool: Tool, name: str) -> Shelf:
    return Shelf(name, tool.seat.user, tool.battle.game)


class Pools(Tool):
    name, title, verb, about_a_fighter = "vitals", "Set SP or WP", "Set", True

    def set_up(self) -> None:
        for pool in POOLS:
            self.fields[pool] = number_field(0, 9999, getattr(self.fighter.numbers, pool), label=pool.upper())

    def command(self) -> commands.SetPools:
        return commands.SetPools(self.fighter.id, **self.cleaned_data)


class GiveStatus(Tool):
    name, title, verb, about_a_fighter = "status", "Add a Boon or Condition", "Add it", True

    def _on_offer(self, entries: Iterable[Entry]) -> dict[str, tuple[Status, bool]]:
        """Returns the entries' statuses by name, each kind once.

        Where two share a name, the later also says whose it is.
        """
        offered: dict[str, tuple[Status, bool]] = {}
        for entry in sorted(entries, key=lambda entry: entry.pk):
            for status, is_boon in _statuses_of(entry):
                if not any(status.is_like(each) and is_boon == boon for each, boon in offered.values()):
                    whose = f"{status.name}, the {'Boon' if is_boon else 'Condition'} of {entry}"
                    offered.setdefault(whose if status.name in offered else status.name, (status, is_boon))
        return offered

    def set_up(self) -> None:
        traits = PickOne(_shelf(self, "traits"), label="Of another Trait", required=False, empty_label="None")
        self.statuses = self._on_offer(
            [*traits.shelf.first(traits.most), *_shelf(self, "items").first(MOST_ITEMS)]
        )
        choices = []
        for title, is_boon in (("Condition", False), ("Boon", True)):
            group = [
                (name, f"{name}: {effect_of(each)}")
                for name, (each, boon) in self.statuses.items()
                if boon == is_boon
            ]
            others = (
                [(OF_A_TRAIT[is_boon], f"The {title} of another Trait, chosen below")]
                if traits.search_address
                else []
            )
            choices.append((f"{title}s", [*sorted(group), *others]))
        self.fields["status"] = forms.ChoiceField(label="Which", choices=choices)
        if traits.search_address:
            self.fields["trait"] = traits
        self.fields["turns"] = number_field(1, 99, "as usual")
        self.fields["giver"] = forms.ChoiceField(
            label="From", choices=[("", "Nobody"), *standing(self)], required=False
        )

    def _chosen(self) -> tuple[Status, bool]:
        which, trait = self.cleaned_data["status"], self.cleaned_data.get("trait")
        if which in self.statuses:
            return self.statuses[which]
        if not trait:
            raise Refusal("Choose the Trait too.")
        for status, is_boon in _statuses_of(trait):
            if OF_A_TRAIT[is_boon] == which:
                return status, is_boon
        raise Refusal(f"{trait} gives no {'Boon' if which == OF_A_TRAIT[True] else 'Condition'}.")

    def command(self) -> commands.AddStatus:
        values, (status, is_boon) = self.cleaned_data, self._chosen()
        lasting = structs.replace(status, turns=values["turns"] or status.turns)
        return commands.AddStatus(self.fighter.id, lasting, is_boon, values["giver"] or None)


class Improvise(Tool):
    name, title, verb = "attack", "Improvise an attack", "Roll it"
    rank = forms.IntegerField(min_value=0, max_value=50, initial=1, help_text="It takes no action, at any range.")

    def set_up(self) -> None:
        self.fields["by"] = forms.ChoiceField(choices=standing(self), initial=self.view.turn and self.view.turn.id)
        self.fields["at"] = forms.ChoiceField(choices=standing(self))
        self.fields["trait"] = PickOne(_shelf(self, "traits"), required=False, empty_label="A plain blow")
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
        self.order_fields(["enemy", "count", "called", "side", "player", "max_sp", "max_wp"])

    def sheet(self) -> Sheet:
        values = self.cleaned_data
        tweaks = {"name": values["called"], "max_sp": values["max_sp"], "max_wp": values["max_wp"]}
        enemy = structs.replace(
            values["enemy"].read(Enemy), **{key: value for key, value in tweaks.items() if value}
        )
        return structs.replace(enemy_sheet(enemy), look=values["enemy"].look)


class SaveMap(Tool):
    name, title, verb = "map", "Save this map", "Save"
    called = NameField(label="Its name", max_length=60, help_text="It goes into your compendium, walls and all.")

    def perform(self, version: int) -> None:
        table = log.locked_table(self.battle.table_id)
        saved = authoring.write(self.seat.user, structs.replace(self.view.map, name=self.cleaned_data["called"]))
        said = [Passage(f"The map is saved in your compendium as {saved}. Choose it when an encounter starts.")]
        log.tell(table, said, said, audience=[THE_DM])


TOOLS: list[type[Tool]] = [Pools, GiveStatus, Improvise, AddFighters, SaveMap]
