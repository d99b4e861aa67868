"""Makes a dungeon's battles as strong as they are asked to be, with enemies of its own where it needs them."""

from math import exp
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct, structs

from rules.adventures.generating.orders import Order
from rules.adventures.generating.stock import Stock
from rules.adventures.generating.theme import theme_called
from rules.adventures.generating.wording import BOSS, outlined
from rules.adventures.model import Adventure, Battle, Thing
from rules.cards import Content
from rules.game import FOES, Entrant
from rules.games import GAMES

# A battle's rung is how many foes it has. Below 1 it has one weakling, with this share of its kind's numbers.
WEAKLINGS = {0: ("Lesser", 0.8), -1: ("Scrawny", 0.62), -2: ("Puny", 0.45), -3: ("Tiny", 0.3)}
LOWEST_RUNG = min(WEAKLINGS)


class Might(NamedTuple):
    """Holds a boss's numbers, as logarithms of their share of those of the enemy that it is like."""

    pools: float = 0
    skills: float = 0


def _changed(value: Any, path: list[str], change: Any) -> Any:
    """Returns a value with `change` applied at the path's end, in each member of any list on the way."""
    if not path:
        return change(value)
    if isinstance(value, tuple):
        return tuple(_changed(each, path, change) for each in value)
    name, *rest = path
    if isinstance(value, Struct):
        return structs.replace(value, **{name: _changed(getattr(value, name), rest, change)})
    return value | {name: _changed(value.get(name, 0), rest, change)}


class Foes:
    """Holds every enemy that has been made for one dungeon, and its game's own."""

    def __init__(self, order: Order, stock: Stock) -> None:
        self.game, self.stock, self.party_size = GAMES[order.game], stock, order.party_size
        outline = outlined(order, stock)
        self.boss = theme_called(outline.theme).premises[outline.premise].boss
        self.like = stock.themes[outline.theme].bosses[outline.premise].like
        self.entries: dict[str, Content] = dict(self.game.content.built_in())
        self.figures: dict[str, str] = {}  # of those that have been made

    def _scaled(self, key: str, pools: float, skills: float, **fields: Any) -> Content:
        enemy, scaling = self.game.content.built_in()[key], self.stock.scaling
        has = self.game.camp.pools_of(Entrant("", FOES, self.game.content.enemy_sheet(enemy)))
        for pool, path in scaling.pools.items():
            amount = max(1, round(has[pool][1] * pools))
            enemy = _changed(enemy, path.split("."), lambda _, amount=amount: amount)
        for path in scaling.skills:
            enemy = _changed(
                enemy, path.split("."), lambda n: n and min(max(1, round(n * skills)), scaling.most_skill)
            )
        return structs.replace(enemy, **fields)

    def _weakling(self, key: str, rung: int) -> str:
        word, share = WEAKLINGS[rung]
        enemy, made = self.entries[key], f"{word.lower()}-{key}"
        if made not in self.figures:
            self.entries[made] = self._scaled(key, share, share, name=f"{word} {enemy.name}")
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

    def finale(self, draft: Battle, might: Might) -> Battle:
        """Makes the boss, and returns its battle. A boss that must be gentle has weaklings for minions."""
        pools, skills, boss = exp(might.pools), exp(might.skills), self.boss
        self.entries[BOSS] = self._scaled(
            self.like, pools, skills, name=boss.name, text=boss.text, **self.stock.boss
        )
        self.figures[BOSS] = boss.figure
        rungs = [rung for rung, (_, share) in WEAKLINGS.items() if skills <= share]
        count = max(1, self.party_size // 2)
        phases = tuple(
            structs.replace(
                phase, add={self._weakling(key, min(rungs)) if rungs else key: count for key in phase.add}
            )
            for phase in draft.phases
        )
        return structs.replace(draft, phases=phases)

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
        named = {
            key for each in battles.values() for foes in (each.foes, *(p.add for p in each.phases)) for key in foes
        }
        entries = {key: self._written(key) for key in sorted(named & self.figures.keys())}
        return structs.replace(draft, rooms=rooms, entries=entries)
