"""Keeps track of whose turn it is, and of the encounter's end (S7, S14, S19)."""

from rules.adventures.phases import present_form
from rules.game import NOBODY
from rules.refusal import Refusal
from rules.skirmish.battle.events import Fact, Happened, RoundBegan
from rules.skirmish.battle.state import Play, Turn
from rules.skirmish.engine import limits, phases, statuses


def end_encounter(play: Play, winner: str) -> None:
    battle = play.battle
    battle.winner, battle.turns, battle.delays, battle.strike = winner, [], [], None
    play.tell(Happened("ended", words=winner))


def _is_decided(play: Play) -> bool:
    sides = {fighter.side for fighter in play.battle.active}
    if len(sides) < 2 and not play.battle.winner and not (play.battle.course and phases.Phases(play).due()):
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
            phases.begin_due(play)
        fighter, place = battle.fighters[battle.order[place]], place + 1
        if lost := battle.delay_of(fighter):
            battle.delays.remove(lost)
            play.tell(Happened("delay_lost", fighter.id))
            _count_down(play, lost)
            phases.begin_due(play)
            fighter = battle.fighters[present_form(battle, fighter.id)]
            place = battle.order.index(fighter.id) + 1
        if fighter.active and (battle.round or fighter.id in battle.ambushers):
            _begin(play, Turn(fighter.id), "turn")
            return


def _go_on(play: Play, after: Turn) -> None:
    battle = play.battle
    phases.begin_due(play)
    if _is_decided(play):
        return
    if not battle.turns:
        begin_turn_at(play, battle.order.index(present_form(battle, after.fighter)) + 1)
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
    phases.begin_due(play)
    if not _is_decided(play) and not battle.fighters[battle.turns[-1].fighter].active:
        _go_on(play, battle.turns.pop())


def delay(play: Play, trigger: str, until_in_reach: bool) -> None:
    turn = play.battle.turns.pop()
    turn.trigger, turn.until_in_reach = trigger, until_in_reach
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


def resume_if_in_reach(play: Play) -> None:
    """Takes a turn that was delayed until an enemy came within reach, if one has. Several go one after another."""
    battle = play.battle
    if not battle.delays or battle.strike or battle.turns[-1].left_place is not None:
        return
    for turn in battle.delays:
        if turn.until_in_reach and limits.has_an_enemy_in_reach(battle, battle.fighters[turn.fighter]):
            resume(play, turn)
            return


def deny_trigger(play: Play) -> None:
    battle = play.battle
    turn = battle.turns[-1]
    if turn.left_place is None or turn.moved or turn.acted:
        raise Refusal("No delayed turn is just beginning. Rewind to undo one that has been played.")
    battle.order.remove(turn.fighter)
    battle.order.insert(turn.left_place, turn.fighter)
    turn.left_place, turn.until_in_reach = None, False
    battle.delays.append(battle.turns.pop())
    play.tell(Happened("denied", turn.fighter))
    _go_on(play, turn)
