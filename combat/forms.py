from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.functional import lazy
from django.utils.text import Truncator

from accounts.models import User
from characters.models import Character, Entry
from combat.battles import MAX_FOES
from combat.entrants import FIRST_FOE, Setting, fighter_id, thieves_of
from common.fields import Stepper, TickedField
from rules.game import FOES, PARTY
from rules.games import GAMES
from rules.words import listed, tallied

_summary = lazy(attrgetter("summary"), str)  # most are never drawn


def grid_fields(maps: QuerySet[Entry], without: str) -> dict[str, forms.Field]:
    return {
        "map": forms.ModelChoiceField(maps, required=False, empty_label=without),
        "surprise": forms.ChoiceField(
            label="A surprise round for",
            choices=[("", "Nobody"), (PARTY, "The party"), (FOES, "The foes")],
            required=False,
        ),
        "told_at_end": forms.BooleanField(
            label="Tell it at the end", required=False, help_text="Or else players describe each action first."
        ),
    }


class FoesForm(forms.Form):
    """How many of each enemy."""

    def offer_foes(self, enemies: Iterable[Entry], most: int) -> None:
        self.enemies = {f"foe_{enemy.pk}": enemy for enemy in enemies}
        for name, enemy in self.enemies.items():
            self.fields[name] = forms.IntegerField(
                label=enemy.name,
                help_text=_summary(enemy),
                min_value=0,
                max_value=most,
                initial=0,
                required=False,
                widget=Stepper,
            )

    @property
    def foe_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.enemies]

    @property
    def bestiary(self) -> str:
        """Changes whenever the unfilled `foe_fields` would be drawn differently."""
        return " ".join(f"{enemy.pk}.{enemy.version}" for enemy in self.enemies.values())

    def foes(self) -> list[Entry]:
        return [enemy for name, enemy in self.enemies.items() for _ in range(self.cleaned_data[name] or 0)]


class StartForm(FoesForm):
    """How a battle opens, and how many of each enemy in the bestiary it has."""

    veiled = forms.BooleanField(
        label="Veil the foes", required=False, help_text="Players see none of their numbers, pools or dice."
    )

    def __init__(self, data: Any, game: str, dm: User, party: Sequence[Character]) -> None:
        super().__init__(data)
        heroes = [(fighter_id(hero.pk), hero.name) for hero in party]
        if GAMES[game].on_grid:
            self.fields |= grid_fields(Entry.objects.maps(game, dm), "The encounter's own, or open ground")
        else:
            self.fields["unnoticed"] = forms.ChoiceField(
                label="Sneaking up",
                choices=[("", "Nobody"), *heroes, (FIRST_FOE, "The first foe")],
                required=False,
                help_text="Someone whom the other side has not noticed. They try a Sneak-Up before initiative.",
            )
        self.thefts = thieves_of(party)
        if self.thefts:
            self.fields["thieves"] = TickedField(self.thefts, label="Bring a thief", required=False)
        self.setting_fields = list(self)
        self.offer_foes(Entry.objects.enemies(game, dm), MAX_FOES)

    def setting(self) -> Setting:
        values = self.cleaned_data
        terms = {name: values[name] for name in ("unnoticed", "map", "surprise", "told_at_end") if name in values}
        return Setting(values["veiled"], thieves=list(values.get("thieves", ())), **terms)

    def title(self) -> str:
        thieves = dict.fromkeys(thief.possession.stolen_by for thief in self.setting().thieves)
        return Truncator(listed(tallied([*(foe.name for foe in self.foes()), *thieves]))).chars(120)
