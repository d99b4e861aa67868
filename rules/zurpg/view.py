"""What a viewer may see of a battle. Pages get this, never the state."""

from msgspec import Struct

from rules.sums import Sum
from rules.zurpg.entries import Entry
from rules.zurpg.state import Battle, Fighter
from rules.zurpg.telling import verdict
from rules.zurpg.terms import Stat

_SHOWN: tuple[Stat, ...] = ("power", "courage", "wisdom", "attack_dice", "defense_dice", "armor")


class FighterView(Struct, frozen=True):
    id: str
    name: str
    side: str
    alive: bool
    hearts: int
    max_hearts: int
    magic: int
    max_magic: int
    affinities: tuple[str, ...]
    stats: dict[Stat, int]


class SheetView(Struct, frozen=True):
    fighter: FighterView
    sums: dict[Stat, Sum]
    entries: list[tuple[Entry, int]]


class BattleView(Struct, frozen=True):
    round: int
    turn: FighterView | None
    order: list[FighterView]
    sides: list[tuple[str, list[FighterView]]]
    actions_left: int
    combat_left: bool
    verdict: str | None


def _fighter(fighter: Fighter) -> FighterView:
    return FighterView(
        id=fighter.id,
        name=fighter.name,
        side=fighter.side,
        alive=fighter.alive,
        hearts=fighter.hearts,
        max_hearts=fighter.stat("hearts").total,
        magic=fighter.magic,
        max_magic=fighter.stat("magic").total,
        affinities=fighter.sheet.affinities,
        stats={stat: fighter.stat(stat).total for stat in _SHOWN},
    )


def inspect(fighter: Fighter) -> SheetView:
    entries = [holding.entry for holding in fighter.working]
    once_each = [(entry, entries.count(entry)) for n, entry in enumerate(entries) if entry not in entries[:n]]
    return SheetView(_fighter(fighter), {stat: fighter.stat(stat) for stat in _SHOWN}, once_each)


def view(battle: Battle) -> BattleView:
    seen = {id: _fighter(fighter) for id, fighter in battle.fighters.items()}
    sides: dict[str, list[FighterView]] = {}
    for fighter in seen.values():
        sides.setdefault(fighter.side, []).append(fighter)
    return BattleView(
        round=battle.round,
        turn=seen[battle.turn] if battle.turn else None,
        order=[seen[id] for id in battle.order],
        sides=list(sides.items()),
        actions_left=battle.actions_left,
        combat_left=bool(battle.actions_left) and not battle.combat_used,
        verdict=verdict(battle.winner) if battle.winner else None,
    )
