from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.text import Truncator

from accounts.models import User
from characters.models import Character
from combat.battles import MAX_FOES
from combat.entrants import FIRST_FOE, Setting, fighter_id, thieves_of
from compendium.models import Entry
from compendium.pickers import FoesForm, PickOne, Shelf
from rules.game import FOES, PARTY
from rules.games import GAMES
from rules.words import listed, tallied
from ui.fields import TickedField

NOBODY = "nobody"
_TERMS = ("veiled", "unnoticed", "map", "surprise", "told_at_end")


def _surprise_field(*neither: tuple[str, str]) -> forms.ChoiceField:
    choices = [*neither, (PARTY, "The party"), (FOES, "The foes")]
    return forms.ChoiceField(label="A surprise round for", choices=choices, required=False)


def grid_fields(maps: Shelf, without: str, kept: Iterable[Entry] = ()) -> dict[str, forms.Field]:
    return {
        "map": PickOne(maps, kept, required=False, empty_label=without),
        "surprise": _surprise_field(("", "Nobody")),
        "told_at_end": forms.BooleanField(
            label="Tell it at the end", required=False, help_text="Or else players describe each action first."
        ),
    }


class StartForm(FoesForm):
    """How a battle opens, and how many of each enemy in the bestiary it has."""

    veiled = forms.BooleanField(
        label="Veil the foes", required=False, help_text="Players see none of their numbers, pools or dice."
    )

    def __init__(self, data: Any, game: str, dm: User, party: Sequence[Character]) -> None:
        super().__init__(data)
        heroes = [(fighter_id(hero.pk), hero.name) for hero in party]
        if GAMES[game].on_grid:
            self.fields |= grid_fields(Shelf("maps", dm, game), "The encounter's own, or open ground")
            self.fields["surprise"] = _surprise_field(("", "The encounter's own, or none"), (NOBODY, "Nobody"))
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
        self.offer_foes(Shelf("enemies", dm, game), MAX_FOES)

    def setting(self, prepared: Mapping[str, Any] | None = None) -> Setting:
        """What the DM has chosen here comes before what was prepared."""
        terms = {name: value for name, value in self.cleaned_data.items() if name in _TERMS}
        terms |= {name: value for name, value in (prepared or {}).items() if not terms.get(name)}
        if terms.get("surprise") == NOBODY:
            terms["surprise"] = ""
        return Setting(thieves=list(self.cleaned_data.get("thieves", ())), **terms)

    def title(self) -> str:
        thieves = dict.fromkeys(thief.possession.stolen_by for thief in self.setting().thieves)
        return Truncator(listed(tallied([*(foe.name for foe in self.foes()), *thieves]))).chars(120)
