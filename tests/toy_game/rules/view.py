"""What a viewer may see of a battle, in the shapes that `rules.shown` asks for."""

from msgspec import Struct

from rules.game import by_side, verdict
from rules.looks import Look


class FighterView(Struct, frozen=True):
    id: str
    name: str
    side: str
    alive: bool
    present: bool
    veiled: bool
    is_character: bool
    look: Look
    numbers: str | None
    chips: tuple = ()


class BattleView(Struct, frozen=True):
    round: int
    turn: FighterView | None
    order: list[FighterView]
    sides: list[tuple[str, list[FighterView]]]
    verdict: str | None
    question: None = None


def _fighter(battle, id, viewer):
    fighter = battle.fighters[id]
    is_hidden = id in viewer.kept_from(battle.veiled)
    return FighterView(
        id,
        fighter.name,
        fighter.side,
        alive=fighter.warmth > 0,
        present=fighter.present,
        veiled=id in battle.veiled,
        is_character=not id.startswith("f"),
        look=battle.cast[id].look,
        numbers=None if is_hidden else f"Warmth {fighter.warmth} of {battle.cast[id].warmth}",
    )


def view(battle, viewer):
    fighters = {id: _fighter(battle, id, viewer) for id in battle.order}
    order = list(fighters.values())
    if battle.winner:
        return BattleView(battle.round, None, order, by_side(order), verdict(battle.winner))
    return BattleView(battle.round, fighters.get(battle.turn), order, by_side(order), None)
