"""Turns a plan into an adventure, in a theme's words. Nothing of the theme is used twice, but the small locks.

Each battle gets two kinds of foe, one of each. `foes` makes a real company of those.
"""

from collections.abc import Iterator, Sequence
from itertools import cycle
from random import Random
from typing import Any, NamedTuple, TypeVar

from msgspec import structs

from rules.adventures.files.printing import key_from
from rules.adventures.generating.orders import Order
from rules.adventures.generating.plan import Extra, Gate, Plan, Spot, Way
from rules.adventures.generating.stock import Stock
from rules.adventures.generating.theme import Barrier, Deed, Place, Trap, Trial, theme_called
from rules.adventures.model import Adventure, Battle, Door, Loot, Phase, Room, Thing, Token

T = TypeVar("T")
BOSS, PATRON = "boss", "patron"  # the keys of an entry and of a person
_TOKENS = {"small_key": "small-key", "big_key": "big-key", "item": "item"}  # by the gates that they open
RALLIES_AT, RAGES_AT = 0.65, 0.3


class Outline(NamedTuple):
    title: str
    story: str
    scenery: str
    theme: str  # its key
    premise: str


def outlined(order: Order, stock: Stock) -> Outline:
    key = order.theme or order.chance("theme").choice(sorted(stock.themes))
    theme, chance = theme_called(key), order.chance("premise")
    premise = chance.choice(sorted(stock.themes[key].bosses))
    told = theme.premises[premise]
    return Outline(chance.choice(told.titles), told.story, theme.scenery, key, premise)


def _thing(deed: Deed, **fields: Any) -> Thing:
    return Thing(deed.name, deed.text, figure=deed.figure, **fields)


def _giving(thing: Thing, key: Gate | None, words: str) -> Thing:
    """Has a thing give a key, if there is one, which the theme's words know nothing of."""
    return structs.replace(thing, text=f"{thing.text} {words}", gives=(_TOKENS[key],)) if key else thing


def _deck(cards: Sequence[T], chance: Random) -> Iterator[T]:
    return iter(chance.sample(cards, len(cards)))


class _Writer:
    def __init__(self, order: Order, stock: Stock, plan: Plan) -> None:
        self.outline, self.stock, self.plan = outlined(order, stock), stock, plan
        self.theme = theme = theme_called(self.outline.theme)
        self.chance = chance = order.chance("words")
        self.premise, self.supply = theme.premises[self.outline.premise], stock.themes[self.outline.theme]
        self.item = chance.choice(theme.items)
        self.lairs, self.halls = _deck(theme.lairs, chance), _deck(theme.halls, chance)
        self.puzzles, self.trials = _deck(theme.puzzles, chance), _deck(theme.trials, chance)
        self.rests, self.traps = _deck(theme.rests, chance), _deck(theme.traps, chance)
        self.secrets, self.caches = _deck(theme.secrets, chance), _deck(theme.caches, chance)
        self.obstacles, self.short_cuts = _deck(self.item.obstacles, chance), _deck(theme.short_cuts, chance)
        self.locks, self.goods = cycle(_deck(theme.locks, chance)), cycle(_deck(self.supply.loot, chance))
        self.treasures = cycle(_deck(self.supply.treasures, chance))
        self.maps = cycle(_deck(self.supply.maps or ("",), chance))
        self.last_leader = ""
        self.tokens = {
            "small-key": Token(theme.small_key, figure="key"),
            "big-key": Token(theme.big_key, figure="big-key"),
            "item": Token(self.item.name, figure=self.item.figure),
            "prize": self.premise.prize,
        }
        self.gates: dict[int, tuple[str, str]] = {}  # by spot, the text and the mark of the door that it opens
        self.hints: dict[int, str] = {}  # by the secret spot
        self.rooms: list[Room] = []

    def _mark(self, name: str) -> str:
        key = key_from(name, "done", set(self.tokens))
        self.tokens[key] = Token()
        return key

    def _loot(self) -> Loot:
        if self.stock.rupees and self.chance.random() < 0.5:
            return Loot(rupees=5 * round(self.stock.rupees * self.chance.uniform(0.5, 1.5) / 5))
        return Loot(items={next(self.goods): 1})

    def _reward(self, spot: Spot) -> dict[str, Any]:
        """Returns the fields by which a thing yields what its spot holds, or else some loot."""
        return {"gives": (_TOKENS[spot.holds],)} if spot.holds else {"loot": self._loot()}

    def _reward_or_gate(self, n: int, deed: Deed, gate: str) -> dict[str, Any]:
        if self.plan.spots[n].holds not in ("puzzle", "trial"):
            return self._reward(self.plan.spots[n])
        self.gates[n] = gate, (mark := self._mark(deed.name))
        return {"gives": (mark,)}

    def _checked(self, trial: Trial | Trap) -> dict[str, Any]:
        check = structs.replace(self.stock.checks[trial.tries], reason=trial.reason)
        return {"check": check, "failure": trial.failure, "harm": self.stock.harm}

    def _battle(self, n: int) -> Battle:
        """Ruling: the deeper a lair is, the stronger the kind that leads it, and the strongest guard the item."""
        foes = self.supply.foes
        depth = n / sum(not spot.is_optional for spot in self.plan.spots)
        middle = len(foes) - 1 if self.plan.spots[n].holds == "item" else depth * len(foes) - 0.5
        others = [each for each in foes if each != self.last_leader] or foes
        leader = min(others, key=lambda each: abs(foes.index(each) - middle + self.chance.uniform(-1, 1)))
        self.last_leader = leader
        follower = self.chance.choice(foes[: min(foes.index(leader), len(foes) // 2) + 1])
        return Battle({leader: 1, follower: 1}, map=next(self.maps))

    def _lair(self, n: int) -> tuple[Place, list[Thing]]:
        lair, holds = next(self.lairs), self.plan.spots[n].holds
        fight = _thing(lair.fight, on_entry=True, battle=self._battle(n))
        if holds == "item":
            won = (self._mark("item unguarded"),)
            return lair, [structs.replace(fight, gives=won), _thing(self.item.find, needs=won, gives=("item",))]
        return lair, [_giving(fight, holds, "Something was dropped in the fight.")]

    def _entrance(self, spot: Spot) -> list[Thing]:
        premise = self.premise
        return [
            _giving(_thing(premise.ask, voice=PATRON), spot.holds, "You had better take this."),
            _thing(premise.thanks, voice=PATRON, needs=("prize",), ends=premise.ends),
        ]

    def _boss(self) -> list[Thing]:
        boss, supply = self.premise.boss, self.supply.bosses[self.outline.premise]
        phases = (
            Phase(BOSS, RALLIES_AT, text=boss.rallies, add={supply.minion: 1}),
            Phase(BOSS, RAGES_AT, text=boss.rages, status=supply.status, field=supply.field),
        )
        battle, won = Battle({BOSS: 1}, phases, map=next(self.maps)), (self._mark("boss beaten"),)
        return [
            _thing(boss.fight, on_entry=True, battle=battle, gives=won),
            _thing(self.premise.take, needs=won, gives=("prize",)),
        ]

    def _furnished(self, n: int, spot: Spot) -> tuple[Place, list[Thing]]:
        match spot.role:
            case "entrance":
                return self.premise.entrance, self._entrance(spot)
            case "boss":
                return self.premise.boss.room, self._boss()
            case "lair":
                return self._lair(n)
            case "rest":
                rest = next(self.rests)
                return rest, [_thing(rest.deed, rest=True, again=True)]
            case "puzzle":
                puzzle = next(self.puzzles)
                reward = self._reward_or_gate(n, puzzle.deed, puzzle.gate)
                return puzzle, [_thing(puzzle.deed, riddle=puzzle.riddle, **reward)]
            case "trial":
                trial = next(self.trials)
                reward = self._reward_or_gate(n, trial.deed, trial.gate)
                return trial, [_thing(trial.deed, **self._checked(trial), **reward)]
            case "secret":
                secret = next(self.secrets)
                self.hints[n] = secret.hint
                loot = Loot(items={next(self.treasures): 1}, keepsake=secret.keepsake)
                return secret, [_thing(secret.find, loot=loot)]
            case _:
                hall = next(self.halls)
                return hall, [_thing(hall.find, **self._reward(spot))]

    def _extra(self, extra: Extra) -> tuple[str, Thing]:
        """Returns what it adds to its room's text, and its thing."""
        match extra:
            case "rest":
                rest = next(self.rests)
                return rest.sight, _thing(rest.deed, rest=True, again=True)
            case "puzzle":
                puzzle = next(self.puzzles)
                return puzzle.sight, _thing(puzzle.deed, riddle=puzzle.riddle, loot=self._loot())
            case "trial":
                trial = next(self.trials)
                return trial.sight, _thing(trial.deed, **self._checked(trial), loot=self._loot())
            case "trap":
                trap = next(self.traps)
                return "", _thing(trap, on_entry=True, **self._checked(trap))
            case "cache":
                cache = next(self.caches)
                return "", _thing(cache, hint=cache.hint, loot=self._loot())
            case "stash":
                return self.item.stash.sight, _thing(self.item.stash, needs=("item",), loot=self._loot())

    def _room(self, n: int, spot: Spot) -> Room:
        place, things = self._furnished(n, spot)
        extras = [self._extra(each) for each in spot.extras]
        text = " ".join([place.text, *(sight for sight, _ in extras if sight)])
        things += [thing for _, thing in extras]
        return Room(place.name, spot.at, text=text, scenery=place.scenery, things=tuple(things))

    def _barred(self, door: Door, barrier: Barrier, opened_in: int, needs: tuple[str, ...] = ()) -> Door:
        room, mark = self.rooms[opened_in], (self._mark(barrier.deed.name),)
        deed = _thing(barrier.deed, needs=needs, gives=mark)
        self.rooms[opened_in] = structs.replace(room, things=(*room.things, deed))
        return structs.replace(door, text=barrier.text, needs=mark)

    def _door(self, way: Way, keys: Sequence[str]) -> Door:
        door = Door((keys[way.near], keys[way.far]))
        match way.gate:
            case "open":
                return door
            case "small_key":
                return structs.replace(door, text=next(self.locks), spends=("small-key",))
            case "big_key":
                return structs.replace(door, text=self.premise.boss.door, spends=("big-key",))
            case "item":
                return self._barred(door, next(self.obstacles), way.near, needs=("item",))
            case "short_cut":
                return self._barred(door, next(self.short_cuts), way.far)
            case "secret":
                return structs.replace(door, hint=self.hints[way.far])
            case "puzzle" | "trial":
                text, mark = self.gates[way.near]
                return structs.replace(door, text=text, needs=(mark,))

    def write(self, game: str) -> Adventure:
        self.rooms = [self._room(n, spot) for n, spot in enumerate(self.plan.spots)]
        taken: set[str] = set()
        keys = [key_from(room.name, "room", taken) for room in self.rooms]
        ways = sorted(self.plan.ways, key=lambda way: not self.plan.spots[way.far].is_optional)
        doors = tuple(self._door(way, keys) for way in ways)
        return Adventure(
            format=1,
            game=game,
            title=self.outline.title,
            story=self.outline.story,
            start=keys[0],
            scenery=self.outline.scenery,
            tokens=self.tokens,
            people={PATRON: self.premise.patron},
            rooms=dict(zip(keys, self.rooms, strict=True)),
            doors=doors,
        )


def worded(order: Order, stock: Stock, plan: Plan) -> Adventure:
    return _Writer(order, stock, plan).write(order.game)
