"""Sets the strength of a dungeon's foes by playing it, so that the share of parties who finish lies in its band.

A few hundred battles must do, so they are spent where they tell the most:

1. Each lair is sized by the wounds that it deals, which vary far less than wins do.
2. Parties walk the whole way to the boss, with their wounds carried on. A lair that wipes too many is eased.
3. Those who arrive fight the boss again and again, and each result moves it toward the share that is wanted.

Work is counted in the commands of battles, never in time, so an order gives the same dungeon on any machine.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from msgspec import structs

from rules.adventures import route_finding, routes
from rules.adventures.generating.foes import LOWEST_RUNG, Foes, Might
from rules.adventures.generating.orders import BANDS, Order
from rules.adventures.generating.parties import dealt
from rules.adventures.generating.stock import Stock
from rules.adventures.model import Adventure, Battle, Thing
from rules.adventures.route_finding import Route, Step
from rules.dice import QuickDice
from rules.game import PARTY, Entrant

Party = Sequence[Entrant]
SIZING_STEPS = (1.2, 1.0, 0.7, 0.5, 0.4)  # the most rungs by which each try of a lair raises it
WALKING, ROUGH, FINE = 0.36, 0.14, 0.5  # the shares of the work that is left after that
MOST_WALKS, MOST_ROUGH, MOST_FINE = 120, 60, 300
# How fast the log of the odds of a win falls as a boss's might rises. They set only the size of the steps.
ROUGH_SLOPE, FINE_SLOPE = 7.0, 3.5
MIGHTS = (-3.0, 2.0)


class Tuned(NamedTuple):
    adventure: Adventure
    share: float  # of parties that finished, as tuning saw it
    walks: int
    boss_battles: int


def _log_odds(share: float) -> float:
    return log(share / (1 - share))


class _Search:
    """Finds the might at which a share of battles is won, by fitting a logistic curve to the results."""

    def __init__(self, guess: float, aim: float, slope: float, trust: float) -> None:
        self.best, self.aim, self.slope = guess, aim, slope
        self.results = [(guess, aim, trust)]  # each a might, a share of wins and a weight

    def _surplus(self, best: float) -> float:
        odds = _log_odds(self.aim)
        return sum(n * (won - 1 / (1 + exp(self.slope * (at - best) - odds))) for at, won, n in self.results)

    def note(self, has_won: bool) -> None:
        self.results.append((self.best, has_won, 1))
        low, high = MIGHTS
        for _ in range(12):
            middle = (low + high) / 2
            low, high = (middle, high) if self._surplus(middle) > 0 else (low, middle)
        self.best = round((low + high) / 2, 3)


class _Tuner:
    def __init__(self, order: Order, stock: Stock, draft: Adventure) -> None:
        self.order, self.stock, self.draft, self.band = order, stock, draft, BANDS[order.difficulty]
        self.foes, self.parties = Foes(order, stock), dealt(order, order.chance("parties"))
        self.dice, self.work = QuickDice(order.chance("dice")), 0
        self.drafts = {room: thing.battle for room, thing in draft.things() if thing.battle}
        self.boss_room = next(room for room, battle in self.drafts.items() if battle.phases)
        self.rungs = {room: order.party_size // 2 for room in self.drafts if room != self.boss_room}
        self.might = Might(log(order.party_size / 4) * 0.7, log(order.party_size / 4) * 0.35)

    def _battle(self, room: str) -> Battle:
        if room == self.boss_room:
            return self.foes.finale(self.drafts[room], self.might)
        return self.foes.lair(self.drafts[room], self.rungs[room])

    def armed(self) -> Adventure:
        return self.foes.put_in(self.draft, {room: self._battle(room) for room in self.drafts})

    def _count(self) -> bool:
        self.work += 1
        return True

    def _send(self, party: Party, steps: Route) -> routes.Travellers:
        """Sends a party along some steps of the route, against the foes as they now are."""
        route, named = Route(), set[str]()
        for room, what in steps:
            if isinstance(what, Thing) and what.battle:
                what = structs.replace(what, battle=(battle := self._battle(room)))
                named.update(
                    battle.foes, *(phase.add for phase in battle.phases), [battle.map] if battle.map else []
                )
            route.append(Step(room, what))
        entries = {key: self.foes.entries[key] for key in named}
        return routes.travelled(
            routes.journeys(self.foes.game, route, entries, [party])[0], self.dice, self._count
        )

    def _wounds(self, party: Party) -> float:
        pools = map(self.foes.game.camp.pools_of, party)
        return 1 - fmean(min(each[pool][0] / each[pool][1] for pool in self.stock.scaling.pools) for each in pools)

    def size(self, lair: Step) -> None:
        # A small party has nobody to stand in for one who is unlucky.
        wanted = self.band.wounds * min(1, 0.3 + 0.175 * self.order.party_size)
        rung = float(self.rungs[lair.room])
        for step in SIZING_STEPS:
            wounds = self._wounds(self._send(next(self.parties), [lair]).party)
            rung += step * max(-2, 1 - wounds / wanted)
            rung = min(max(rung, LOWEST_RUNG), self.order.party_size + 2)
            self.rungs[lair.room] = round(rung)

    def _tries(self, work: float, most: int) -> Iterator[int]:
        until, tries = self.work + work, 0
        while self.work < until and tries < most:
            yield (tries := tries + 1)

    def walk(self, approach: Route, work: float) -> tuple[list[Party], int]:
        """Returns the parties that reached the boss, and how many were wiped by lairs that have not been eased."""
        arrived: list[Party] = []
        wipes = 0
        for walks in self._tries(work, MOST_WALKS):
            travellers = self._send(next(self.parties), approach)
            if travellers.winner == PARTY:
                arrived.append(travellers.party)
            elif (
                wipes + 1 > walks * (1 - self.band.aim) / 4 and self.rungs.get(travellers.here, -99) > LOWEST_RUNG
            ):
                self.rungs[travellers.here] -= 1
            else:
                wipes += 1
        return arrived, wipes

    def set_boss(self, finale: Route, arrived: list[Party], aim: float, work: float) -> list[bool]:
        """Moves all the boss's numbers, and then only its pools, which are finer. Returns the results of that."""
        parties, rough_aim = cycle(arrived), min(max(aim, 0.3), 0.75)  # a rare result tells little
        search = _Search(self.might.pools, rough_aim, ROUGH_SLOPE, trust=0.7)
        for _ in self._tries(work * ROUGH, MOST_ROUGH):
            self.might = Might(search.best, search.best / 2)
            search.note(self._send(next(parties), finale).winner == PARTY)
        pools = search.best - (_log_odds(aim) - _log_odds(rough_aim)) / ROUGH_SLOPE
        self.might, search, results = Might(pools, pools / 2), _Search(pools, aim, FINE_SLOPE, trust=8), []
        for _ in self._tries(work * FINE, MOST_FINE):
            results.append(self._send(next(parties), finale).winner == PARTY)
            search.note(results[-1])
            self.might = self.might._replace(pools=search.best)
        return results

    def tune(self, work: int) -> Tuned:
        route = route_finding.everything(self.draft)
        battles = [n for n, (_, what) in enumerate(route) if isinstance(what, Thing) and what.battle]
        for lair in battles[:-1]:
            self.size(route[lair])
        work = max(work - self.work, work // 2)
        arrived, wipes = self.walk(route[: battles[-1]], work * WALKING)
        walks = len(arrived) + wipes
        # Few walks may have missed a rare wipe, or met more than their share.
        arriving = 1 - (wipes + 0.25) / (walks + 10)
        aim = min(self.band.aim / arriving, 0.985)
        results = self.set_boss(route[battles[-1] :], arrived or [next(self.parties)], aim, work)
        return Tuned(self.armed(), arriving * fmean(results), walks, len(results))


def untuned(order: Order, stock: Stock, draft: Adventure) -> Adventure:
    """Returns the draft with the foes that tuning starts from."""
    return _Tuner(order, stock, draft).armed()


def tuned(order: Order, stock: Stock, draft: Adventure, work: int) -> Tuned:
    return _Tuner(order, stock, draft).tune(work)
