"""This view shows the page "How to play", with a part for each game."""

from typing import NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.games import GAMES
from rules.guide import Guide


class Part(NamedTuple):
    game: str
    name: str
    guide: Guide


@login_not_required
def show_rules(request: HttpRequest) -> HttpResponse:
    parts = [Part(key, game.name, game.content.guide()) for key, game in GAMES.items()]
    return render(request, "compendium/rules.html", {"parts": parts})
