"""Sets the strength of a dungeon's foes by playing it, so that the share of parties who finish lies in its band.

A couple of hundred battles must do, so they are spent where they tell the most:

1. Each lair is sized by the wounds that it deals, which vary far less than wins do.
2. Parties walk the whole way to the boss, with their wounds carried on. A lair that wipes too many is eased.
3. New parties, of heroes as they arrived, fight the boss. Each result moves it toward the share that is wanted.

Work is counted in the commands of battles, never in time, so an order gives the same dungeon on any machine.
"""

from collections.abc import Iterator, Sequence
from math import exp, log
from statistics import fmean
from typing import NamedTuple

from msgspec import structs

from rules.adventures import route_finding, routes
from rules.adventures.generating.foes import LOWEST_RUNG, Foes, Might, entries_in
from rules.adventures.generating.orders import BANDS, Order
from rules.adventures.generating.parties import dealt
from rules.adventures.generating.stock import Stock
from rules.adventures.model import Adventure, Battle, Thing
from rules.adventures.route_finding import Route, Step
from rules.dice import QuickDice
from rules.game import PARTY, Entrant

Party = Sequence[Entrant]
SIZING_STEPS = (1.0, 0.8, 0.6, 0.4)  # the most rungs by which each try of a lair raises it
WALKING, ROUGH, FINE = 0.2, 0.42, 0.38  # the shares of the work that sizing leaves
MOST_WALKS, MOST_ROUGH, MOST_FINE = 100, 100, 150
# How fast the log of the odds of a win falls as a boss's might rises. They set only the size of the steps.
ROUGH_SLOPE, FINE_SLOPE = 6.0, 3.0
ROUGH_AIM = 0.8  # at most, since a rare result tells little
MIGHTS = (-2.5, 2.0)


class Tuned(NamedTuple):
    adventure: Adventure
    share: float  # of parties that finished, as tuning saw it
    walks: int
    boss_battles: int


def _log_odds(share: float) -> float:
    return log(share / (1 - share))


def _all_round(might: float) -> Might:
    return Might(pools=might * 0.4, skills=might)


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
        self.chance = order.chance("dice")
        self.dice, self.work = QuickDice(self.chance), 0
        self.drafts = {room: thing.battle for room, thing in draft.things() if thing.battle}
        self.boss_room = next(room for room, battle in self.drafts.items() if battle.phases)
        self.rungs = {room: order.party_size // 2 for room in self.drafts if room != self.boss_room}
        self.might = _all_round(
            0.6 - _log_odds(min(self.band.aim, ROUGH_AIM)) / ROUGH_SLOPE + 0.5 * log(order.party_size / 4)
        )
        self.arrivals: dict[str, list[Entrant]] = {}  # at the boss, by the hero's name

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
        route = Route()
        for room, what in steps:
            if isinstance(what, Thing) and what.battle:
                what = structs.replace(what, battle=self._battle(room))
            route.append(Step(room, what))
        battles = [what.battle for _, what in route if isinstance(what, Thing) and what.battle]
        entries = {key: self.foes.entries[key] for key in entries_in(battles)}
        journey = routes.journeys(self.foes.game, route, entries, [party])[0]
        return routes.travelled(journey, self.dice, self._count)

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
            rung = min(max(rung, LOWEST_RUNG), self.order.party_size + 1)
            self.rungs[lair.room] = round(rung)

    def _tries(self, work: float, most: int) -> Iterator[int]:
        until, tries = self.work + work, 0
        while self.work < until and tries < most:
            yield (tries := tries + 1)

    def walk(self, approach: Route, work: float) -> tuple[int, int]:
        """Returns how many parties reached the boss, and how many were wiped by lairs that have not been eased."""
        arrived = wipes = 0
        for walks in self._tries(work, MOST_WALKS):
            travellers = self._send(next(self.parties), approach)
            is_one_too_many = wipes + 1 > walks * (1 - self.band.aim) / 4
            if travellers.winner == PARTY:
                arrived += 1
                for hero in travellers.party:
                    self.arrivals.setdefault(hero.sheet.name, []).append(hero)
            elif is_one_too_many and self.rungs.get(travellers.here, LOWEST_RUNG) > LOWEST_RUNG:
                self.rungs[travellers.here] -= 1
            else:
                wipes += 1
        return arrived, wipes

    def _beats_the_boss(self, finale: Route) -> bool:
        party = [
            structs.replace(self.chance.choice(self.arrivals.get(hero.sheet.name, [hero])), id=hero.id)
            for hero in next(self.parties)
        ]
        return self._send(party, finale).winner == PARTY

    def set_boss(self, finale: Route, aim: float, work: float) -> list[bool]:
        """Moves all the boss's numbers, and then only its pools, which are finer. Returns the results of that."""
        rough_aim = min(aim, ROUGH_AIM)
        search = _Search(self.might.skills, rough_aim, ROUGH_SLOPE, trust=0.7)
        for _ in self._tries(work * ROUGH, MOST_ROUGH):
            self.might = _all_round(search.best)
            search.note(self._beats_the_boss(finale))
        self.might = _all_round(search.best - (_log_odds(aim) - _log_odds(rough_aim)) / ROUGH_SLOPE)
        search, results = _Search(self.might.pools, aim, FINE_SLOPE, trust=len(search.results) / 2), []
        for _ in self._tries(work * FINE, MOST_FINE):
            results.append(self._beats_the_boss(finale))
            search.note(results[-1])
            self.might = self.might._replace(pools=search.best)
        return results

    def tune(self, work: int) -> Tuned:
        route = route_finding.everything(self.draft)
        battles = [n for n, (_, what) in enumerate(route) if isinstance(what, Thing) and what.battle]
        for lair in battles[:-1]:
            self.size(route[lair])
        work = max(work - self.work, work * 2 // 3)
        arrived, wipes = self.walk(route[: battles[-1]], work * WALKING)
        walks = arrived + wipes
        # Few walks may have missed a rare wipe, or met more than their share.
        arriving = 1 - (wipes + 0.1) / (walks + 10)
        aim = min(self.band.aim / arriving, 0.985)
        results = self.set_boss(route[battles[-1] :], aim, work)
        return Tuned(self.armed(), arriving * fmean(results), walks, len(results))


def untuned(order: Order, stock: Stock, draft: Adventure) -> Adventure:
    """Returns the draft with the foes that tuning starts from."""
    return _Tuner(order, stock, draft).armed()


def tuned(order: Order, stock: Stock, draft: Adventure) -> Tuned:
    return _Tuner(order, stock, draft).tune(stock.work)
