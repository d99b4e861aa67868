"""Sends parties along a route, with the autopilot in each battle and their wounds carried on.

It plays checks, harm, battles and rests by the game's own rules. Riddles are answered at once, and nobody shops,
uses loot, or heals between battles.
"""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct, structs

from rules.adventures import phases
from rules.adventures.model import Battle, Check, Door, Thing
from rules.adventures.play import MOST_FAILURES
from rules.adventures.route_finding import Route
from rules.cards import Content
from rules.dice import Dice, QuickDice
from rules.game import NOBODY, PARTY, Aftermath, Entrant, Game, Json, Opening
from rules.refusal import Refusal
from rules.simulation import Matchup, Result, Stop, Tally, fight


class Journey(Struct, frozen=True):
    game: Game[Any, Any, Any]
    route: Route
    party: Sequence[Entrant]
    known: Mapping[str, Any]  # by key, each enemy's sheet and each map


def journeys(
    game: Game[Any, Any, Any], route: Route, entries: Mapping[str, Content], parties: Sequence[Sequence[Entrant]]
) -> list[Journey]:
    """Returns a journey for each party. `entries` has those that the adventure names, by key."""
    content = game.content
    known = {key: content.enemy_sheet(each) for key, each in entries.items() if content.kind_of(each) == "enemy"}
    known |= {key: each for key, each in entries.items() if content.kind_of(each) == "map"}
    return [Journey(game, route, party, known) for party in parties]


class Travellers:
    """Holds one party on its way."""

    def __init__(self, journey: Journey, dice: Dice, go_on: Callable[[], bool] | None) -> None:
        self.game, self.camp, self.known = journey.game, journey.game.camp, journey.known
        self.party, self.dice, self.go_on = list(journey.party), dice, go_on
        self.rounds, self.had_a_death = 0, False
        self.here, self.refusal = "", ""
        self.winner: str | None = PARTY  # for as long as it goes on. None is a battle that was not decided.

    @property
    def living(self) -> list[str]:
        return [each.id for each in self.party if not self.camp.is_down(each.condition)]

    def _change(self, how: Callable[[Json], Json]) -> None:
        self.party = [structs.replace(each, condition=how(each.condition)) for each in self.party]

    def _carry(self, aftermath: Sequence[Aftermath]) -> None:
        left = {each.fighter: each for each in aftermath}
        self.party = [self.camp.after(each, left[each.id]) if each.id in left else each for each in self.party]
        self.had_a_death = self.had_a_death or len(self.living) < len(self.party)

    def _help_up(self) -> None:
        """Does what the game presses on those who stand, such as rousing the others."""
        for _ in range(len(self.party) - len(self.living)):
            for who in self.living[:1]:
                for _, using in self.camp.pressing(self.party, who)[:1]:
                    self._carry(self.camp.use(self.party, using, self.dice).left)

    def _arrive(self, stop: Stop) -> None:
        stop.arrived += 1
        stop.down += len(self.party) - len(self.living)
        pools = [self.camp.pools_of(each) for each in self.party]
        for name in pools[0]:
            left, most = map(sum, zip(*(each[name] for each in pools), strict=True))
            stop.left[name] = stop.left.get(name, 0) + (left / most if most else 1)

    def _roll(self, thing: Thing, who: str, terms: Json) -> bool:
        if self.camp.checks.odds(self.party, who, terms).why_not:
            return False
        outcome = self.camp.checks.attempt(self.party, who, terms, self.dice, tried=False, private=False)
        self._carry(outcome.left)
        if outcome.succeeded is False and thing.harm and who in self.living:
            self._carry(self.camp.harm(self.party, who, thing.name, thing.harm, self.dice).left)
        return outcome.succeeded is not False

    def _check(self, thing: Thing, check: Check) -> bool:
        """Rolls a check as a table would, and tries again if the way depends on it (V20)."""
        checks, failures = self.camp.checks, 0
        terms, is_needed = checks.terms(check, self.known.get(check.opponent)), bool(thing.gives or thing.ends)
        rollers = self.living if thing.on_entry or thing.dm_only else []
        while self.living and failures < (MOST_FAILURES if is_needed else 1):
            rollers = rollers or [max(self.living, key=lambda id: checks.odds(self.party, id, terms).chance or 0)]
            passes = [self._roll(thing, who, terms) for who in rollers if who in self.living]
            if any(passes):
                return True
            failures, rollers = failures + len(passes), []
        return is_needed

    def _fight(self, battle: Battle, stop: Stop) -> str | None:
        sheet_of = self.known.__getitem__
        script, foes = phases.script_of(battle, sheet_of), phases.foes_of(battle, sheet_of, battle.veiled)
        opening = Opening(map=self.known.get(battle.map), surprise=battle.surprise, script=script)
        result = fight(self.game, Matchup(self.game, [*self.party, *foes], opening), self.dice, go_on=self.go_on)
        self.rounds, self.had_a_death = self.rounds + result.rounds, self.had_a_death or result.had_a_death
        for number in result.battle.course.begun if script else ():
            stop.phases[number] = stop.phases.get(number, 0) + 1
        self._carry(self.game.aftermath(result.battle))
        return result.winner

    def _do(self, thing: Thing, stop: Stop) -> str | None:
        """Does a thing, and returns PARTY if the party goes on. None is a battle that was not decided."""
        self._arrive(stop)
        winner = self._fight(thing.battle, stop) if thing.battle else PARTY
        has_passed = not thing.check or self._check(thing, thing.check)
        if not self.living:
            winner = NOBODY
        if winner == PARTY:
            self._help_up()
            if thing.rest and has_passed:
                self._change(self.camp.rested)
        elif winner:
            stop.lost += 1
        return winner

    def follow(self, route: Route, stops: dict[int, Stop]) -> None:
        for place, (room, what) in enumerate(route):
            if room != self.here or isinstance(what, Door):
                self._change(self.camp.moved_on)
            self.here = room
            if isinstance(what, Thing) and (what.battle or what.check or what.rest):
                is_in_time = not self.go_on or self.go_on()
                self.winner = self._do(what, stops.setdefault(place, Stop())) if is_in_time else None
                if self.winner != PARTY:
                    break


def travelled(
    journey: Journey, dice: Dice, go_on: Callable[[], bool] | None = None, stops: dict[int, Stop] | None = None
) -> Travellers:
    """Sends one party, and returns it as it was where it stopped."""
    travellers = Travellers(journey, dice, go_on)
    try:
        travellers.follow(journey.route, {} if stops is None else stops)
    except Refusal as refusal:  # abilities that set each other off without end, or a map with no room
        travellers.winner, travellers.had_a_death, travellers.refusal = None, False, refusal.reason
    return travellers


def add(tally: Tally, journeys: Sequence[Journey], seed: int = 0, go_on: Callable[[], bool] | None = None) -> None:
    """Sends one more party, taking the journeys in turn. A route counts as one of the tally's battles."""
    journey, dice = journeys[tally.battles % len(journeys)], QuickDice(Random(seed * 1_000_003 + tally.battles))
    travellers = travelled(journey, dice, go_on, tally.stops)
    tally.count(Result(travellers.winner, travellers.rounds, travellers.had_a_death))
    tally.refusal = travellers.refusal or tally.refusal


def run(journeys: Sequence[Journey], parties: int, seed: int = 0) -> Tally:
    tally = Tally()
    for _ in range(parties):
        add(tally, journeys, seed)
    return tally
