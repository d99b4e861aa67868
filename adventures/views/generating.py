"""This view generates a dungeon for a DM, and opens it in the editor."""

import secrets
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from msgspec import structs

from accounts.requests import asked_game, dm_of, posted
from accounts.submissions import attempt
from adventures import generating, library
from rules.adventures.generating import orders
from rules.games import GAMES, game_choices
from rules.refusal import Refusal
from ui.fields import Stepper


def _games() -> list[tuple[str, str]]:
    return [(key, name) for key, name in game_choices() if orders.themes_of(key)]


def _themes() -> list[tuple[str, str]]:
    themes = {key: name for game in GAMES for key, name in orders.themes_of(game).items()}
    return [("", "Any"), *themes.items()]


class OrderForm(forms.Form):
    game = forms.ChoiceField(choices=_games)
    theme = forms.ChoiceField(choices=_themes, required=False)
    rooms = forms.IntegerField(
        min_value=orders.FEWEST_ROOMS, max_value=orders.MOST_ROOMS, initial=12, widget=Stepper
    )
    party_size = forms.IntegerField(
        label="Heroes in the party", min_value=1, max_value=orders.LARGEST_PARTY, initial=4, widget=Stepper
    )
    difficulty = forms.ChoiceField(
        choices=[(key, f"{key.capitalize()}: {band} win") for key, band in orders.BANDS.items()],
        initial="fair",
        help_text="By how many parties of ready-made heroes finish with no wipe.",
    )
    seed = forms.IntegerField(
        min_value=0,
        max_value=orders.LARGEST_SEED,
        required=False,
        help_text="The same seed and choices give the same dungeon. Leave it blank for a surprise.",
    )

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if not self.errors:
            if values["seed"] is None:
                values["seed"] = secrets.randbelow(1_000_000)
            try:
                values["dungeon"] = generating.generated(orders.Order(**values))
            except Refusal as refusal:
                raise forms.ValidationError(refusal.reason) from None
        return values


def generate_dungeon(request: HttpRequest) -> HttpResponse:
    dm, form = dm_of(request), OrderForm(posted(request), initial={"game": asked_game(request)})
    if form.is_valid():
        dungeon = form.cleaned_data["dungeon"]
        with attempt(request, form) as done:
            adventure = generating.store(
                dm, structs.replace(dungeon, title=library.unused_title(dm, dungeon.title))
            )
            told = f"{adventure} is in your library. Its notes say how parties fared in it."
            return done(reverse("edit_adventure", args=[adventure.pk]), told, made=adventure)
    return render(request, "adventures/shelf/generate.html", {"form": form})
