"""This view shows the page "How to play", with a part for each game."""

from functools import cache
from typing import NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import convert, structs

from rules.games import GAMES
from rules.guide import Guide
from rules.record import read_toml


class Part(NamedTuple):
    game: str
    name: str
    guide: Guide


@cache
def _with_adventures(game: str) -> Guide:
    own, shared = GAMES[game].content.guide(), convert(read_toml("adventures/rulings.toml"), Guide)
    return structs.replace(own, topics=(*own.topics, *shared.topics))


@login_not_required
def show_rules(request: HttpRequest) -> HttpResponse:
    parts = [Part(key, game.name, _with_adventures(key)) for key, game in GAMES.items()]
    return render(request, "compendium/rules.html", {"parts": parts})
