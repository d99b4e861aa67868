"""This module puts a route, and how parties fared along it, into what the bench's page shows."""

from itertools import groupby
from typing import NamedTuple

from adventures.models import Adventure
from rules.adventures.model import Door, Thing
from rules.adventures.route_finding import Route
from rules.simulation import Stop, Tally


class ShownStop(NamedTuple):
    thing: Thing
    room: str
    reached: float  # these two are shares of all the parties
    lost: float
    left: dict[str, float]  # the rest are of those that reached it
    down: float
    phases: list[tuple[str, float]]


def in_words(adventure: Adventure, route: Route) -> list[tuple[str, list[str]]]:
    """Returns each room that a route comes to, in turn, with what is done there."""
    visits: list[tuple[str, str]] = []
    for room, what in route:
        visits += [(room, ""), (what.beyond(room), "")] if isinstance(what, Door) else [(room, what.name)]
    rooms = adventure.content.rooms
    return [(rooms[key].name, [name for _, name in done if name]) for key, done in groupby(visits, lambda v: v[0])]


def stops(adventure: Adventure, route: Route, tally: Tally) -> list[ShownStop]:
    """Returns the route's battles and rests, and any check at which a party was lost."""
    shown, parties = [], max(1, tally.battles)
    for place, (room, thing) in enumerate(route):
        stop = tally.stops.get(place) or Stop()
        if isinstance(thing, Door) or not (thing.battle or thing.rest or stop.lost):
            continue
        arrived, written = max(1, stop.arrived), thing.battle.phases if thing.battle else ()
        left = {pool: total / arrived for pool, total in stop.left.items()}
        phases = [(adventure.describer.phase(p), stop.phases.get(n, 0) / arrived) for n, p in enumerate(written)]
        name = adventure.content.rooms[room].name
        shown.append(
            ShownStop(thing, name, stop.arrived / parties, stop.lost / parties, left, stop.down / arrived, phases)
        )
    return shown
