"""This module picks the parties that the bench sends into an adventure."""

from collections.abc import Callable
from itertools import cycle, islice
from random import Random

from adventures.models import Adventure
from compendium.models import Entry
from rules.game import PARTY, Entrant
from rules.games import GAMES

DRAWS = 20
# Each returns the heroes who play an adventure, rested, if it knows of any. An app above this one adds its own.
SUPPLIERS: list[Callable[[Adventure], list[Entrant]]] = []


def own_party(adventure: Adventure) -> list[Entrant]:
    return [each for supply in SUPPLIERS for each in supply(adventure)]


def ready_made(game: str, size: int) -> list[list[Entrant]]:
    """Returns the same parties of ready-made heroes each time. A hero comes twice only if there are too few."""
    sheets = [GAMES[game].content.hero_sheet(each.content) for each in Entry.objects.heroes(game).order_by("id")]
    chance = Random(0)
    drawn = (islice(cycle(chance.sample(sheets, len(sheets))), size) for _ in range(DRAWS))
    return [[Entrant(f"c{n}", PARTY, sheet) for n, sheet in enumerate(party)] for party in drawn]
