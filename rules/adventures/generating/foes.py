"""Makes a dungeon's battles as strong as they are asked to be, with enemies of its own where it needs them."""

from collections.abc import Callable, Iterable, Mapping
from math import exp, log
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, structs

from rules.adventures.generating.orders import Order
from rules.adventures.generating.stock import Stock
from rules.adventures.generating.theme import theme_called
from rules.adventures.generating.wording import BOSS, outlined
from rules.adventures.model import Adventure, Battle, Phase, Thing
from rules.cards import Content
from rules.game import FOES, Entrant
from rules.games import GAMES

# A battle's rung is how many foes it has. Below 1 it has one weakling, with this share of its kind's numbers.
WEAKLINGS = {0: ("Lesser", 0.8), -1: ("Scrawny", 0.62), -2: ("Puny", 0.45), -3: ("Tiny", 0.3)}
LOWEST_RUNG = min(WEAKLINGS)


class Might(NamedTuple):
    """Holds a boss's numbers, as logarithms of their share of the usual."""

    pools: float
    skills: float


def _found(value: Any, path: list[str]) -> list[int]:
    """Returns the numbers at the path's end, in each member of any list on the way."""
    if not path:
        return [value]
    if isinstance(value, tuple):
        return [number for each in value for number in _found(each, path)]
    return _found(getattr(value, path[0]) if isinstance(value, Struct) else value.get(path[0], 0), path[1:])


def _changed(value: Any, path: list[str], change: Callable[[int], int]) -> Any:
    """Returns a value with `change` applied to each of those numbers."""
    if not path:
        return change(value)
    if isinstance(value, tuple):
        return tuple(_changed(each, path, change) for each in value)
    name, *rest = path
    if isinstance(value, Struct):
        return structs.replace(value, **{name: _changed(getattr(value, name), rest, change)})
    return value | {name: _changed(value.get(name, 0), rest, change)}


def _with(value: Any, path: str, number: int) -> Any:
    return _changed(value, path.split("."), lambda _: number)


def entries_in(battles: Iterable[Battle]) -> list[str]:
    named: set[str] = set()
    for battle in battles:
        named.update(battle.foes, [battle.map], *(phase.add for phase in battle.phases))
    return sorted(named - {""})


class Foes:
    """Holds every enemy that has been made for one dungeon, and its game's own."""

    def __init__(self, order: Order, stock: Stock) -> None:
        self.game, self.stock, self.party_size = GAMES[order.game], stock, order.party_size
        outline = outlined(order, stock)
        self.boss = theme_called(outline.theme).premises[outline.premise].boss
        supply = stock.themes[outline.theme]
        self.like, self.guard = supply.bosses[outline.premise].like, supply.foes[-1]
        self.entries: dict[str, Content] = dict(self.game.content.built_in())
        self.figures: dict[str, str] = {}  # of those that have been made

    def _scaled(self, enemy: Content, pools: Mapping[str, float], skills: float) -> Content:
        """Returns the enemy with these pools, and with its skills multiplied."""

        def scaled(skill: int) -> int:
            return skill and max(1, round(skill * skills))

        for name, pool in self.stock.scaling.pools.items():
            enemy = _with(enemy, pool.path, max(1, round(pools[name])))
        for path in self.stock.scaling.skills:
            enemy = _changed(enemy, path.split("."), scaled)
        return enemy

    def _weakling(self, key: str, rung: int) -> str:
        word, share = WEAKLINGS[rung]
        enemy, made = self.entries[key], f"{word.lower()}-{key}"
        if made not in self.figures:
            has = self.game.camp.pools_of(Entrant("", FOES, self.game.content.enemy_sheet(enemy)))
            weak = self._scaled(enemy, {pool: most * share for pool, (_, most) in has.items()}, share)
            self.entries[made] = structs.replace(weak, name=f"{word} {enemy.name}")
            self.figures[made] = self.game.content.look(enemy).figure
        return made

    def lair(self, draft: Battle, rung: int) -> Battle:
        """Returns the battle with as many foes as its rung, of which a third are of the leader's kind."""
        leader, follower = next(iter(draft.foes)), next(reversed(draft.foes))
        if rung < 1:
            return structs.replace(draft, foes={self._weakling(leader, rung): 1})
        foes = {leader: (rung + 2) // 3}
        if followers := rung - foes[leader]:
            foes[follower] = foes.get(follower, 0) + followers
        return structs.replace(draft, foes=foes)

    def _make_the_boss(self, might: Might, left_over: float) -> None:
        scaling, enemy = self.stock.scaling, self.entries[self.like]
        pools = {
            name: each.for_each_hero * self.party_size * exp(might.pools) for name, each in scaling.pools.items()
        }
        best = max(skill for path in scaling.skills for skill in _found(enemy, path.split(".")))
        enemy = self._scaled(enemy, pools, scaling.usual_skill * exp(might.skills - left_over) / max(1, best))
        for path, bonus in scaling.bonuses.items():
            if added := round(bonus * left_over):
                enemy = _with(enemy, path, _found(enemy, path.split("."))[0] + added)
        self.entries[BOSS] = structs.replace(enemy, name=self.boss.name, text=self.boss.text, **self.stock.boss)
        self.figures[BOSS] = self.boss.figure

    def finale(self, draft: Battle, might: Might) -> Battle:
        """Makes the boss and its battle. A gentle one's minions are weaklings, and a mighty one has guards."""
        scaling = self.stock.scaling
        left_over = max(0, might.skills - log(scaling.most_skill / scaling.usual_skill))
        self._make_the_boss(might, left_over)
        rungs = [rung for rung, (_, share) in WEAKLINGS.items() if exp(might.skills) <= share]
        count, foes = max(1, self.party_size // 2), {BOSS: 1}
        if guards := int(self.party_size * scaling.guards * left_over):
            foes[self.guard] = guards

        def joined(phase: Phase) -> Phase:
            keys = (self._weakling(key, min(rungs)) if rungs else key for key in phase.add)
            return structs.replace(phase, add=dict.fromkeys(keys, count))

        return structs.replace(draft, foes=foes, phases=tuple(map(joined, draft.phases)))

    def _written(self, key: str) -> dict[str, Any]:
        fields = msgspec.json.decode(msgspec.json.encode(self.entries[key]))
        return {"name": "", "kind": "enemy", "figure": self.figures[key], **fields}

    def put_in(self, draft: Adventure, battles: dict[str, Battle]) -> Adventure:
        """Returns the adventure with these battles, by room, and with the entries that they need."""

        def armed(room: str, thing: Thing) -> Thing:
            return structs.replace(thing, battle=battles[room]) if thing.battle else thing

        rooms = {
            key: structs.replace(room, things=tuple(armed(key, thing) for thing in room.things))
            for key, room in draft.rooms.items()
        }
        entries = {key: self._written(key) for key in entries_in(battles.values()) if key in self.figures}
        return structs.replace(draft, rooms=rooms, entries=entries)
