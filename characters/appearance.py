"""This module reads and sets `Character.appearance`: the colours that a player picks, and perhaps the figure."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db import transaction

from characters.locks import announce, locked_one
from characters.models import Character
from rules.looks import PLAIN_HERO
from ui.art.costumes import COLOURS
from ui.art.fields import DrawingField
from ui.versions import VersionField, use_up_version

FIGURE_GROUPS = ("race", "person")  # those that take colours and hold a weapon


def known_colours(claimed: Mapping[str, str]) -> dict[str, str]:
    """Returns those of a file's colours that the site has."""
    return {part: colour for part, colour in claimed.items() if colour in COLOURS.get(part, ())}


class ColourField(forms.ChoiceField):
    """Takes the name of one part's colour, or a blank; see `templates/characters/colours.html`."""

    def __init__(self, part: str) -> None:
        self.paints = {"": "", **COLOURS[part]}
        super().__init__(choices=[(name, name) for name in self.paints], required=False)


class AppearanceForm(forms.Form):
    """Asks how a character looks. A game's builder subclasses it, and adds the rest."""

    clothes = ColourField("clothes")
    hair = ColourField("hair")
    skin = ColourField("skin")
    version = VersionField()

    def offer_appearance(self, saved: Character | None, *, has_races: bool) -> None:
        """Starts from the saved appearance. A character with no race to give it a figure picks one."""
        self.initial.update(dict.fromkeys(COLOURS, ""))
        if not has_races:
            self.fields["figure"] = DrawingField("figures", groups=FIGURE_GROUPS)
            self.fields["figure"].required = False
            self.initial["figure"] = PLAIN_HERO
        if saved:
            self.initial.update(saved.appearance, version=saved.version)

    @property
    def colour_fields(self) -> list[forms.BoundField]:
        return [self[part] for part in COLOURS]

    @property
    def appearance(self) -> dict[str, str]:
        """Returns what is picked, as far as the form can be read."""
        values: Mapping[str, Any] = getattr(self, "cleaned_data", self.initial)
        return {name: values[name] for name in ("figure", *COLOURS) if values.get(name)}


@transaction.atomic
def set_appearance(character: Character, version: int, appearance: dict[str, str]) -> None:
    """Changes no number, so it is allowed even in a battle, which keeps the look that it began with."""
    use_up_version(character, version, f"{character}'s sheet", appearance=appearance)
    announce([locked_one(character.pk)])
