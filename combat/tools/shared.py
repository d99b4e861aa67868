"""These are the tools that every game has."""

from typing import Any

from django import forms
from msgspec import structs

from combat import battles, control
from combat.entrants import fighter_id
from combat.steps import ASK_FOR_VEILED, standing_answers
from combat.tools.base import Tool
from compendium.pickers import PickOne, Shelf
from rules import commands
from rules.game import FOES, MAX_FOES, PARTY, Entrant
from rules.refusal import Refusal
from ui.art.catalogue import PLAIN_SCENERY
from ui.art.fields import DrawingField
from ui.fields import NameField


class StandingAnswers(Tool):
    name, title, verb, for_dm = "answers", "Standing answers", "Save", False

    def set_up(self) -> None:
        self.initial = dict(standing_answers(self.battle, self.seat, for_foes=self.seat.is_dm))
        for each in self.battle.rules.standing_answers:
            self.fields[each.kind] = forms.ChoiceField(label=each.label, choices=each.choices, help_text=each.help)
        if self.seat.is_dm:
            self.fields[ASK_FOR_VEILED] = forms.BooleanField(
                label="Ask me for veiled foes too",
                help_text="The pause hints that it has something to spend. Unticked, “Ask me” means “Always”.",
                required=False,
                initial=self.seat.answers.get(ASK_FOR_VEILED),
            )

    def perform(self, version: int) -> None:
        control.set_standing_answers(self.seat, self.battle.pk, self.cleaned_data)


class HandOver(Tool):
    name, title, verb, about_a_fighter = "player", "Who plays it", "Hand over", True

    def set_up(self) -> None:
        combatant = self.battle.played.get(self.fighter.id)
        is_character = bool(combatant and combatant.character_id)
        help_text = "Its own player takes it back with one tap." if is_character else "It becomes their companion."
        if self.fighter.veiled:
            help_text = "Unveil it first: its player would read its whole sheet."
        self.fields["to"] = self.players_field("Played by", help_text)
        self.initial = {"to": combatant.user_id if combatant else None}

    def perform(self, version: int) -> None:
        control.hand_over(self.seat, self.battle.pk, self.fighter.id, self.fighter.name, self.cleaned_data["to"])


class Reinforcement(Tool):
    """Lets the DM add fighters from the bestiary.

    A game may subclass it, to let the DM tweak the enemy's sheet.
    """

    name, title, verb = "add", "Add fighters", "Add"
    count = forms.IntegerField(label="How many", min_value=1, max_value=MAX_FOES, initial=1)
    called = NameField(label="Name", max_length=40, required=False)
    side = NameField(max_length=30, required=False, help_text=f"Blank is {FOES}, or {PARTY} for a companion.")
    veiled = forms.BooleanField(required=False)

    def set_up(self) -> None:
        self.fields["player"] = self.players_field("Played by", "")
        self.fields["enemy"] = PickOne(Shelf("enemies", self.seat.user, self.battle.game), empty_label=None)
        self.order_fields(["enemy"])

    def sheet(self) -> Any:
        sheet = self.cleaned_data["enemy"].sheet
        return structs.replace(sheet, name=self.cleaned_data["called"] or sheet.name)

    def perform(self, version: int) -> None:
        values = self.cleaned_data
        if values["veiled"] and values["player"]:
            raise Refusal(battles.NO_VEILED_COMPANION)
        side = commands.side_named(values["side"] or (PARTY if values["player"] else FOES))
        entrants = [Entrant("", side, self.sheet(), veiled=values["veiled"])] * values["count"]
        battles.add_fighters(self.seat, self.battle.pk, version, entrants, values["player"])


class Latecomer(Tool):
    name, title, verb = "latecomer", "Bring in a hero", "Bring in"

    def set_up(self) -> None:
        fighting = {fighter.id for fighter in self.view.order}
        seats = self.seat.table.seats.select_related("character")
        self.waiting = {
            str(s.character.pk): s.character
            for s in seats
            if s.character and fighter_id(s.character.pk) not in fighting
        }
        self.fields["hero"] = forms.ChoiceField(
            choices=[(id, hero.name) for id, hero in self.waiting.items()],
            help_text="They roll initiative, and act when their place comes."
            if self.waiting
            else "Everyone in the party is already in this battle. A new player joins on the quest's page first.",
        )

    def perform(self, version: int) -> None:
        battles.add_hero(self.seat, self.battle.pk, version, self.waiting[self.cleaned_data["hero"]])


class Place(Tool):
    name, title, verb, about_a_fighter = "place", "Move in the order", "Move", True

    def set_up(self) -> None:
        others = [(f.id, f"Before {f.name}") for f in self.view.order if f.id != self.fighter.id]
        self.fields["before"] = forms.ChoiceField(label="Place", choices=[*others, ("", "Last")], required=False)

    def command(self) -> commands.SetPlace:
        return commands.SetPlace(self.fighter.id, self.cleaned_data["before"] or None)


class Side(Tool):
    name, title, verb, about_a_fighter = "side", "Change sides", "Change", True
    side = NameField(max_length=30, help_text=f"{PARTY}, {FOES}, or the name of another side.")

    def set_up(self) -> None:
        self.initial = {"side": FOES if self.fighter.side == PARTY else PARTY}

    def command(self) -> commands.SetSide:
        return commands.SetSide(self.fighter.id, self.cleaned_data["side"])


class Scenery(Tool):
    name, title, verb = "scenery", "Change the scenery", "Change it"
    scenery = DrawingField("scenery", help_text="It is for this battle and its replay, and changes no rule.")

    def set_up(self) -> None:
        self.initial = {"scenery": self.battle.scenery or PLAIN_SCENERY}

    def perform(self, version: int) -> None:
        battles.set_scenery(self.seat, self.battle.pk, self.cleaned_data["scenery"])


class End(Tool):
    name, title, verb = "end", "End the battle", "End it"

    def set_up(self) -> None:
        sides = [(side, f"The {side}") for side, _ in self.view.sides]
        help_text = "If the party wins, it gets what the fallen foes drop, and passes whatever they guarded."
        self.fields["winner"] = forms.ChoiceField(
            choices=[("", "Nobody"), *sides], required=False, help_text=help_text
        )

    def command(self) -> commands.EndBattle:
        return commands.EndBattle(self.cleaned_data["winner"] or None)


TOOLS: list[type[Tool]] = [Place, Side, HandOver, Reinforcement, Latecomer, StandingAnswers, Scenery, End]
