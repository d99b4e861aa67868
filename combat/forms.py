"""This module holds the form that starts a battle."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.text import Truncator

from accounts.models import User
from characters.models import Character
from combat.entrants import Setting
from compendium.pickers import FoesForm, Shelf
from rules.game import MAX_FOES
from rules.words import listed, tallied


class StartForm(FoesForm):
    """Asks how a battle opens, and how many of each enemy in the bestiary it has. A game's subclass adds to it."""

    veiled = forms.BooleanField(
        label="Veil the foes", required=False, help_text="Players see none of their numbers, pools or dice."
    )

    is_unfolded = False  # whether it has something that the DM should see without opening it

    def __init__(self, data: Any, game: str, dm: User, party: Sequence[Character]) -> None:
        super().__init__(data)
        self.game, self.dm, self.party = game, dm, party
        self.set_up()
        self.setting_fields = list(self)
        self.offer_foes(Shelf("enemies", dm, game), MAX_FOES)

    def set_up(self) -> None:
        """Adds the game's own fields. One that is named like a field of `Setting` fills that in."""

    def setting(self, written: Mapping[str, Any] | None = None) -> Setting:
        """Returns how the battle opens. What the DM has chosen here comes before what its adventure says."""
        names = {field.name for field in dataclasses.fields(Setting)}
        terms = {name: value for name, value in self.cleaned_data.items() if name in names}
        terms |= {name: value for name, value in (written or {}).items() if not terms.get(name)}
        return Setting(**terms)

    def foe_names(self) -> list[str]:
        return [foe.name for foe in self.foes()]

    def title(self) -> str:
        return Truncator(listed(tallied(self.foe_names()))).chars(120)
