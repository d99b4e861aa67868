"""Initiative, turns, rounds and the end of a battle (T1, T2, T8)."""

from rules.game import NOBODY, PARTY
from rules.zurpg import vitals
from rules.zurpg.events import BattleEnded, InitiativeRoll, InitiativeRolled, RoundStarted, TurnStarted
from rules.zurpg.play import Play
from rules.zurpg.state import ACTIONS_PER_TURN, Fighter

BONUS_TURN_FROM = 10


def begin(play: Play) -> None:
    battle = play.battle
    rolls: list[InitiativeRoll] = []
    battle.order = _ranked(play, list(battle.fighters.values()), rolls)
    battle.bonus_turns = [f.id for f in battle.standing if f.initiative >= BONUS_TURN_FROM]
    play.events.append(InitiativeRolled(tuple(rolls), tuple(battle.order)))
    next_turn(play)


def _ranked(play: Play, fighters: list[Fighter], rolls: list[InitiativeRoll], tie: bool = False) -> list[str]:
    by_result: dict[int, list[Fighter]] = {}
    for fighter in fighters:
        dice = fighter.sheet.initiative
        faces = play.dice.roll(dice.count, dice.sides, who=fighter.id, why="initiative")
        rolls.append(InitiativeRoll(fighter.id, dice, faces, tie))
        by_result.setdefault(sum(faces), []).append(fighter)
        if not tie:  # an extra roll settles the order only, and earns no Bonus Turn
            fighter.initiative = sum(faces)
    order = []
    for _, equal in sorted(by_result.items(), reverse=True):
        order += _ranked(play, equal, rolls, tie=True) if len(equal) > 1 else [equal[0].id]
    return order


def next_turn(play: Play) -> None:
    battle = play.battle
    while not ends_here(play):
        if battle.bonus_turns:
            battle.turn = battle.bonus_turns.pop(0)
        elif battle.round == 0 or battle.turn is None or battle.turn == battle.order[-1]:
            battle.round += 1
            battle.turn = battle.order[0]
            play.events.append(RoundStarted(battle.round))
        else:
            battle.turn = battle.order[battle.order.index(battle.turn) + 1]
        if battle.fighters[battle.turn].alive:
            battle.actions_left, battle.combat_used = ACTIONS_PER_TURN, False
            play.events.append(TurnStarted(battle.turn, bonus=battle.round == 0))
            return


def ends_here(play: Play) -> bool:
    sides = {fighter.side for fighter in play.battle.standing}
    if len(sides) <= 1:
        finish(play, sides.pop() if sides else NOBODY)
    return play.battle.winner is not None


def finish(play: Play, winner: str, by_dm: bool = False) -> None:
    battle = play.battle
    battle.winner, battle.turn = winner, None
    play.events.append(BattleEnded(winner, by_dm))
    if winner == PARTY:
        for fighter in battle.in_order:
            if fighter.side == PARTY and not fighter.alive:
                vitals.revive(play, fighter, 1)
