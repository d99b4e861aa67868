"""Deals parties of ready-made heroes, and measures how many of them finish a dungeon."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from rules.adventures import route_finding, routes
from rules.adventures.generating.orders import Order
from rules.adventures.model import Adventure
from rules.adventures.names import entries_named
from rules.game import PARTY, Entrant
from rules.games import GAMES


def dealt(order: Order, chance: Random) -> Iterator[list[Entrant]]:
    """Yields random parties for ever. Whoever has come least comes next, so that few make a fair sample."""
    content = GAMES[order.game].content
    sheets = [content.hero_sheet(each) for each in content.built_in().values() if content.kind_of(each) == "hero"]
    outings = [0] * len(sheets)
    while True:
        party = []
        queue = sorted(chance.sample(range(len(sheets)), len(sheets)), key=outings.__getitem__)
        for seat in range(order.party_size):
            hero = queue[seat % len(queue)]  # twice only if there are too few
            outings[hero] += 1
            party.append(Entrant(f"c{seat}", PARTY, sheets[hero]))
        yield party


def wins(adventure: Adventure, order: Order, parties: int, seed: int) -> float:
    """Returns the share of parties that do everything in a dungeon with no wipe. Tuning never used these dice."""
    game, entries = GAMES[order.game], dict(GAMES[order.game].content.built_in())
    for key, data in adventure.entries.items():
        entries[key] = game.content.read(
            data["kind"], {k: v for k, v in data.items() if k not in ("kind", "figure")}
        )
    named = {key: entries[key] for key in entries_named(adventure)}
    sent = list(islice(dealt(order, Random(seed)), parties))
    journeys = routes.journeys(game, route_finding.everything(adventure), named, sent)
    return routes.run(journeys, parties, seed).wins / parties
