"""Keeps track of who is in the encounter, and whose turn it is (S7, S14, S19)."""

from collections import Counter
from collections.abc import Sequence
from itertools import count, groupby

import msgspec

from rules.game import MAX_FIGHTERS, NOBODY, PARTY, Entrant
from rules.refusal import Refusal
from rules.skirmish.battle import grid
from rules.skirmish.battle.events import Fact, Happened, InitiativeRolled, RoundBegan
from rules.skirmish.battle.state import Battle, Fighter, Held, Play, Turn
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
        names = {fighter.name for fighter in battle.fighters.values()}
        is_alone = alike[sheet.name] == 1 and not {sheet.name, f"{sheet.name} 1"} & names
        numbered = (f"{sheet.name} {n}" for n in count(2 if sheet.name in names else 1))
        battle.cast[id] = sheet
        battle.fighters[id] = Fighter(
            id=id,
            name=sheet.name if is_alone else next(name for name in numbered if name not in names),
            side=entrant.side,
            at=entrant.at or free_square(battle, entrant.side),
            sp=sheet.current("sp", entrant.condition),
            wp=sheet.current("wp", entrant.condition),
            used=list(entrant.condition.get("spent", ())),
        )
        # How a scene sets up its fighters. No stored condition has this key.
        for status in msgspec.convert(entrant.condition.get("statuses", []), list[Status]):
            if battle.fighters[id].conscious:
                statuses.give(play, battle.fighters[id], Held(status, status.turns))
        if entrant.veiled:
            battle.veiled.append(id)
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


def end_encounter(play: Play, winner: str) -> None:
    battle = play.battle
    battle.winner, battle.turns, battle.delays, battle.strike = winner, [], [], None
    play.tell(Happened("ended", words=winner))


def _is_decided(play: Play) -> bool:
    sides = {fighter.side for fighter in play.battle.active}
    if len(sides) < 2 and not play.battle.winner:
        end_encounter(play, next(iter(sides), NOBODY))
    return bool(play.battle.winner)


def _count_down(play: Play, turn: Turn) -> None:
    fighter = play.battle.fighters[turn.fighter]
    lasting = play.battle.cast[fighter.id].drawbacks
    for each in [*lasting, *(held.status for held in fighter.statuses if held.name in turn.began_with)]:
        for pool, amount in (("sp", each.sp_a_turn), ("wp", each.wp_a_turn)):
            if amount and fighter.active:
                statuses.change_pool(play, fighter, pool, amount, each.name)
    for held in [held for held in fighter.statuses if held.name in turn.began_with]:
        held.turns -= 1
        if not held.turns:
            statuses.remove(play, fighter, held)


def _begin(play: Play, turn: Turn, fact: Fact) -> None:
    turn.began_with = [held.name for held in play.battle.fighters[turn.fighter].statuses]
    play.battle.turns.append(turn)
    play.battle.turns_begun += 1
    play.tell(Happened(fact, turn.fighter, words=turn.trigger))


def begin_turn_at(play: Play, place: int) -> None:
    """Gives the turn to the first who can act, from that place in the order on."""
    battle = play.battle
    while not _is_decided(play):
        if place == len(battle.order):
            place, battle.round = 0, battle.round + 1
            play.tell(RoundBegan(battle.round))
        fighter, place = battle.fighters[battle.order[place]], place + 1
        if lost := battle.delay_of(fighter):
            battle.delays.remove(lost)
            play.tell(Happened("delay_lost", fighter.id))
            _count_down(play, lost)
        if fighter.active and (battle.round or fighter.id in battle.ambushers):
            _begin(play, Turn(fighter.id), "turn")
            return


def _go_on(play: Play, after: Turn) -> None:
    battle = play.battle
    if _is_decided(play):
        return
    if not battle.turns:
        begin_turn_at(play, battle.order.index(after.fighter) + 1)
    elif battle.fighters[battle.turns[-1].fighter].active:
        battle.turns_begun += 1
        play.tell(Happened("goes_on", battle.turns[-1].fighter))
    else:
        _go_on(play, battle.turns.pop())


def end_turn(play: Play) -> None:
    turn = play.battle.turns.pop()
    _count_down(play, turn)
    _go_on(play, turn)


def settle(play: Play) -> None:
    """Ends the encounter if it is decided, or the turn if whoever was acting is out. It follows any change."""
    battle = play.battle
    if battle.strike and not (
        battle.fighters[battle.strike.by].active and battle.fighters[battle.strike.at].active
    ):
        battle.strike = None
    if not _is_decided(play) and not battle.fighters[battle.turns[-1].fighter].active:
        _go_on(play, battle.turns.pop())


def delay(play: Play, trigger: str) -> None:
    turn = play.battle.turns.pop()
    turn.trigger = trigger
    play.battle.delays.append(turn)
    play.tell(Happened("delays", turn.fighter, words=trigger))
    _go_on(play, turn)


def resume(play: Play, turn: Turn) -> None:
    battle = play.battle
    battle.delays.remove(turn)
    turn.left_place = battle.order.index(turn.fighter)
    battle.order.remove(turn.fighter)
    battle.order.insert(battle.order.index(battle.turns[-1].fighter), turn.fighter)
    _begin(play, turn, "interrupts")


def deny_trigger(play: Play) -> None:
    battle = play.battle
    turn = battle.turns[-1]
    if turn.left_place is None or turn.moved or turn.acted:
        raise Refusal("No delayed turn is just beginning. Rewind to undo one that has been played.")
    battle.order.remove(turn.fighter)
    battle.order.insert(turn.left_place, turn.fighter)
    turn.left_place = None
    battle.delays.append(battle.turns.pop())
    play.tell(Happened("denied", turn.fighter))
    _go_on(play, turn)
