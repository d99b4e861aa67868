"""Makes the dungeon that an order asks for. The same order always gives the same one."""

from typing import Any

from msgspec import structs

from rules.adventures.files.printing import printed
from rules.adventures.files.reading import Reading
from rules.adventures.generating import tuning
from rules.adventures.generating.orders import BANDS, Order, refuse_if_unfit
from rules.adventures.generating.pacing import paced
from rules.adventures.generating.stock import Stock, stock_of
from rules.adventures.generating.wording import Outline, outlined, worded
from rules.adventures.model import Adventure
from rules.game import Game
from rules.games import GAMES


def _stock_for(order: Order) -> Stock:
    refuse_if_unfit(order)
    stock = stock_of(order.game)
    assert stock
    return stock


def _draft(order: Order, stock: Stock) -> Adventure:
    return worded(order, stock, paced(order.rooms, order.chance("plan")))


def outline(order: Order) -> Outline:
    """Returns at once the title, story and scenery that the dungeon will have."""
    return outlined(order, _stock_for(order))


def untuned(order: Order) -> Adventure:
    """Returns the dungeon at once, with foes that nobody has tried."""
    stock = _stock_for(order)
    return tuning.untuned(order, stock, _draft(order, stock))


def generate(order: Order) -> Adventure:
    """Returns the dungeon with its own `entries`, as a file has them. It takes some seconds."""
    stock = _stock_for(order)
    tuned = tuning.tuned(order, stock, _draft(order, stock))
    notes = (
        f"Generated from the seed {order.seed}: {order.rooms} rooms, the theme {outline(order).theme}, "
        f"{order.difficulty}, for a party of {order.party_size}.\n\n"
        f"While it was tuned, about {tuned.share:.0%} of parties of ready-made heroes finished with no wipe, "
        f"going by {tuned.walks} walks to the boss and {tuned.boss_battles} last battles with it. "
        f"The band for {order.difficulty} is {BANDS[order.difficulty]}. "
        "They were on autopilot and used no loot. If you change the foes, try it on the bench."
    )
    return structs.replace(tuned.adventure, notes=notes)


def generate_for(game: Game[Any, Any, Any], order: Order) -> Adventure:
    """Generates in a process that has not started the site, and so must be handed the game's rules."""
    GAMES.setdefault(order.game, game)
    return generate(order)


def file_of(dungeon: Adventure) -> str:
    return printed(Reading(dungeon))
