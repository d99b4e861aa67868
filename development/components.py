"""Draws the examples in components.toml."""

import tomllib
from pathlib import Path
from xml.etree import ElementTree

from django.contrib import messages
from django.contrib.messages.storage.base import Message
from django.contrib.staticfiles import finders
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.template import engines
from django.utils import timezone

from accounts.forms import TimeZoneForm
from characters.models import Character
from compendium.models import Entry
from rules.games import GAMES
from rules.shown import Aim
from rules.skirmish.content.entries import FLOOR, FOE_START, PARTY_START, WALL, Map
from rules.sums import Budget, Part
from rules.zurpg.language.terms import AFFINITIES

EXAMPLES = Path(__file__).with_suffix(".toml")


def _icons() -> list[str]:
    sprite = ElementTree.parse(str(finders.find("icons.svg")))
    return [symbol.attrib["id"] for symbol in sprite.iterfind(".//*[@id]")]


def _one_of_each_kind(game: str) -> dict[str, object]:
    return {entry.kind: entry.content for entry in Entry.objects.offered(game).order_by("-id")}


def _names() -> dict[str, object]:
    """Returns what the examples are drawn with."""
    pages, spent = Paginator(range(3), 1), (Part(5, "power"), Part(3, "courage"), Part(4, "passives"))
    levels = (messages.SUCCESS, messages.INFO, messages.WARNING, messages.ERROR)
    rows = (PARTY_START + FLOOR * 5, FLOOR * 2 + WALL * 2 + FLOOR * 2, FLOOR * 5 + FOE_START)
    characters = Character.objects.with_sheets().order_by("id")
    return {
        "icons": _icons(),
        "every_message": [Message(level, messages.DEFAULT_TAGS[level].title()) for level in levels],
        "blank_form": TimeZoneForm(auto_id="blank_%s"),
        "refused_form": TimeZoneForm({"time_zone": "Hyrule"}, auto_id="refused_%s"),
        "first_page": pages.page(1),
        "middle_page": pages.page(2),
        "now": timezone.now(),
        "faces": [1, 4, 7, 9, 10],
        "budget": Budget(16, spent),
        "overspent_budget": Budget(10, spent),
        "aims": [Aim("Moblin", "one", hint="72% to hit"), Aim("Keese", "other", hint="35% to hit")],
        "affinities": AFFINITIES,
        "map": Map("Yard", rows),
        "heroes": {game: characters.filter(game=game).first() for game in GAMES},
        "entries": {game: _one_of_each_kind(game) for game in GAMES},
    }


def drawn(request: HttpRequest) -> dict[str, dict[str, list[tuple[str, str]]]]:
    """Returns each example's source and its HTML, by section and heading."""
    names = _names()

    def draw(source: str) -> tuple[str, str]:
        return source, engines["django"].from_string(source).render(names, request)

    return {
        section: {heading: [draw(source) for source in sources] for heading, sources in headings.items()}
        for section, headings in tomllib.loads(EXAMPLES.read_text(encoding="utf-8")).items()
    }
