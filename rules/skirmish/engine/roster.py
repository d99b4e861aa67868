"""Keeps track of who is in the encounter, where they come in, and their initiative (S7)."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, groupby

import msgspec

from rules.game import MAX_FIGHTERS, PARTY, Entrant
from rules.refusal import Refusal
from rules.skirmish.battle import grid
from rules.skirmish.battle.events import Happened, InitiativeRolled
from rules.skirmish.battle.state import Battle, Fighter, Held, Play
from rules.skirmish.content.entries import FLOOR, FOE_START, PARTY_START, Status
from rules.skirmish.engine import statuses
from rules.skirmish.sheets.sheet import Sheet

PER_SPEED = 100


def free_square(battle: Battle, side: str) -> grid.Square:
    """Returns a free starting square of the side, or else the nearest to those that can be walked to."""
    rows, taken = battle.rows, battle.occupied()
    floor = grid.marked(rows, FLOOR + PARTY_START + FOE_START)
    starts = grid.marked(rows, PARTY_START if side == PARTY else FOE_START) or (
        floor[:1] if side == PARTY else floor[-1:]
    )
    if free := next((square for square in starts if square not in taken), None):
        return free
    near = grid.paths(rows, starts[0], len(floor), ()) if starts else {}
    if free := next((square for square in (*near, *floor) if square not in taken), None):
        return free
    raise Refusal("The map has no free square left.")


def free_name(battle: Battle, name: str, is_one_of_many: bool = False) -> str:
    names = {fighter.name for fighter in battle.fighters.values()}
    if not is_one_of_many and not {name, f"{name} 1"} & names:
        return name
    return next(each for n in count(2 if name in names else 1) if (each := f"{name} {n}") not in names)


def stand(battle: Battle, entrant: Entrant, id: str, name: str, at: grid.Square) -> Fighter:
    sheet: Sheet = entrant.sheet
    battle.cast[id] = sheet
    battle.fighters[id] = Fighter(
        id=id,
        name=name,
        side=entrant.side,
        at=at,
        sp=sheet.current("sp", entrant.condition),
        wp=sheet.current("wp", entrant.condition),
        used=list(entrant.condition.get("spent", ())),
    )
    if entrant.veiled and id not in battle.veiled:
        battle.veiled.append(id)
    return battle.fighters[id]


def place(play: Play, entrants: Sequence[Entrant]) -> list[Fighter]:
    battle = play.battle
    if len(battle.fighters) + len(entrants) > MAX_FIGHTERS:
        raise Refusal(f"An encounter holds at most {MAX_FIGHTERS} fighters.")
    alike, placed = Counter(entrant.sheet.name for entrant in entrants), []
    for entrant in entrants:
        sheet: Sheet = entrant.sheet
        id = entrant.id or next(f"f{n}" for n in count(1) if f"f{n}" not in battle.cast)
        if id in battle.fighters:
            raise Refusal(f"{sheet.name} is already in the encounter.")
        if entrant.at and (entrant.at in battle.occupied() or not grid.is_floor(battle.rows, entrant.at)):
            raise Refusal(f"{sheet.name} cannot stand there.")
        name = free_name(battle, sheet.name, is_one_of_many=alike[sheet.name] > 1)
        stand(battle, entrant, id, name, entrant.at or free_square(battle, entrant.side))
        # How a scene sets up its fighters. No stored condition has this key.
        for status in msgspec.convert(entrant.condition.get("statuses", []), list[Status]):
            if battle.fighters[id].conscious:
                statuses.give(play, battle.fighters[id], Held(status, status.turns))
        placed.append(battle.fighters[id])
    return placed


def _d100(play: Play, fighter: Fighter) -> int:
    return play.dice.roll(1, 100, who=fighter.id, why="initiative")[0]


def _ranked(play: Play, scores: list[tuple[int, Fighter]], ties: list[tuple[str, int]]) -> list[Fighter]:
    ranked = []
    for _, group in groupby(sorted(scores, key=lambda each: -each[0]), key=lambda each: each[0]):
        tied = [fighter for _, fighter in group]
        if len(tied) > 1:
            again = [(_d100(play, fighter), fighter) for fighter in tied]
            ties += [(fighter.id, die) for die, fighter in again]
            tied = _ranked(play, again, ties)
        ranked += tied
    return ranked


def roll_initiative(play: Play, fighters: Sequence[Fighter]) -> None:
    """Rolls initiative, and puts the fighters in the turn order.

    Ruling: a latecomer goes before the first fighter with a lower total, and acts when that place comes.
    """
    battle, dice = play.battle, {fighter.id: _d100(play, fighter) for fighter in fighters}
    ties: list[tuple[str, int]] = []
    for fighter in fighters:
        fighter.initiative = dice[fighter.id] + PER_SPEED * battle.cast[fighter.id].speed
    ranked = _ranked(play, [(fighter.initiative, fighter) for fighter in fighters], ties)
    for fighter in ranked:
        slower = (n for n, id in enumerate(battle.order) if battle.fighters[id].initiative < fighter.initiative)
        battle.order.insert(next(slower, len(battle.order)), fighter.id)
    play.tell(InitiativeRolled(tuple((f.id, dice[f.id], battle.cast[f.id].speed) for f in ranked), tuple(ties)))


def join(play: Play, entrants: Sequence[Entrant]) -> list[Fighter]:
    fighters = place(play, entrants)
    play.events += [Happened("joins", each.id, words=grid.square_name(each.at)) for each in fighters]
    roll_initiative(play, fighters)
    return fighters
