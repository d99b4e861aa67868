"""Defines what a dungeon is asked for with, and the limits of that."""

from random import Random
from typing import NamedTuple

from rules.adventures.generating.stock import stock_of
from rules.adventures.generating.theme import theme_called
from rules.games import GAMES
from rules.record import Record
from rules.refusal import Refusal
from rules.words import listed

FEWEST_ROOMS, MOST_ROOMS = 6, 30
LARGEST_PARTY = 6
LARGEST_SEED = 2**63 - 1


class Band(NamedTuple):
    """Holds the shares of parties that finish with no wipe, and the share that tuning aims at."""

    least: float
    most: float
    aim: float
    wounds: float  # the share of its health that an ordinary battle should cost a party

    def holds(self, share: float) -> bool:
        return self.least <= share <= self.most

    def __str__(self) -> str:
        return f"{self.least * 100:.0f} to {self.most:.0%}"


BANDS = {
    "easy": Band(0.85, 1.0, aim=0.96, wounds=0.08),
    "fair": Band(0.6, 0.9, aim=0.76, wounds=0.11),
    "hard": Band(0.35, 0.7, aim=0.53, wounds=0.13),
    "deadly": Band(0.1, 0.45, aim=0.27, wounds=0.15),
}


class Order(Record):
    game: str
    seed: int
    rooms: int = 12
    theme: str = ""  # blank for the seed's
    difficulty: str = "fair"
    party_size: int = 4

    def chance(self, purpose: str) -> Random:
        """Returns dice of its own for each step, so that what one step draws does not change another."""
        return Random(f"{self.seed} {purpose}")


def themes_of(game: str) -> dict[str, str]:
    """Returns the names of a game's themes by key. A game with none has no generator."""
    stock = stock_of(game)
    return {key: theme_called(key).name for key in sorted(stock.themes)} if stock else {}


def _why_not(order: Order) -> str | None:
    if order.game not in GAMES:
        return f"This site has no game “{order.game}”. It has {listed(GAMES)}."
    stock = stock_of(order.game)
    if not (stock and stock.themes):
        return f"{GAMES[order.game].name} has no themes to make a dungeon from."
    if order.theme and order.theme not in stock.themes:
        return f"{GAMES[order.game].name} has no theme “{order.theme}”. It has {listed(sorted(stock.themes))}."
    if order.difficulty not in BANDS:
        return f"There is no difficulty “{order.difficulty}”. Choose {listed(BANDS, 'or')}."
    if not FEWEST_ROOMS <= order.rooms <= MOST_ROOMS:
        return f"A generated dungeon has {FEWEST_ROOMS} to {MOST_ROOMS} rooms."
    if not 1 <= order.party_size <= LARGEST_PARTY:
        return f"A generated dungeon is for a party of 1 to {LARGEST_PARTY}."
    if not 0 <= order.seed <= LARGEST_SEED:
        return f"A seed is a whole number from 0 to {LARGEST_SEED}."
    return None


def refuse_if_unfit(order: Order) -> None:
    if reason := _why_not(order):
        raise Refusal(reason)
