"""Plays the passing of time: turns, rounds and the end of a battle (T)."""

from collections.abc import Callable

from msgspec import structs

from rules.game import NOBODY, PARTY
from rules.zurpg import language
from rules.zurpg.battle.events import (
    AbilityUsed,
    BattleEnded,
    Noted,
    RoundStarted,
    Standing,
    StandingsShown,
    TurnStarted,
)
from rules.zurpg.battle.state import ACTIONS_PER_TURN, BASIC, Battle, Fighter
from rules.zurpg.battle.tasks import Apply, Frame, Moment, Pass, Passing
from rules.zurpg.engine import abilities, action_steps, numbers, roster, statuses, vitals
from rules.zurpg.engine.hooks import triggered
from rules.zurpg.engine.phases import Phases
from rules.zurpg.engine.play_context import Play
from rules.zurpg.engine.sources import sources, with_quirk
from rules.zurpg.outcome.carried_effects import HIDING

BONUS_TURN_FROM = 10


def _open_hook(play: Play, hook: language.Hook, fighter: Fighter) -> None:
    if fighter.standing:
        play.then(*triggered(play, hook, fighter, fighter, play.moment(Moment())))


def _battle_start(play: Play, task: Pass) -> None:
    fighter = play.battle.fighters[task.fighter]
    for source in sources(play.battle, fighter):
        if not source.held and not source.ref.startswith(BASIC) and (note := play.battle.entry(source.ref).note):
            play.events.append(Noted(fighter.id, source.name, note, standing=True))
    _open_hook(play, "battle_start", fighter)


def _open(play: Play, task: Pass) -> None:
    """Opens the battle with one fighter, who may sneak up before anyone rolls initiative (K4)."""
    battle = play.battle
    battle.phase, battle.turn, battle.actions_left, battle.combat_left = "opening", task.fighter, 1, 1
    if task.margin:  # the Sneak-Up was won outside battle, and is not rolled again
        battle.actions_left = battle.combat_left = 0
        frame = Frame(task.fighter, None, vitals.SNEAK_UP, moment=play.moment(Moment()))
        play.then(
            Apply((language.FollowUp(dice=task.margin, to="an_enemy"), language.Remove(HIDING, to="self")), frame)
        )
    play.tell("pounced" if task.margin else "opened", battle.fighters[task.fighter])


def _initiative(play: Play, task: Pass) -> None:
    battle = play.battle
    roster.roll_initiative(play)
    battle.phase, battle.turn = "turn", None
    battle.to_come = [
        fighter.id
        for fighter in battle.standing
        if fighter.initiative >= BONUS_TURN_FROM and not with_quirk(battle, fighter, "no_bonus_turn")
    ]
    play.then(Pass("next_turn"))


def _actions_of(fighter: Fighter) -> tuple[int, int]:
    """Returns the actions that a fighter's next turn has, and how many of them may be Combat."""
    return ACTIONS_PER_TURN + len(fighter.extra_actions), 1 + fighter.extra_actions.count(True)


def as_on_turn_of(battle: Battle, fighter: Fighter) -> Battle:
    """Returns the battle as if this fighter's next turn began now. Its parts are shared: only read it."""
    is_this_round = fighter.id in battle.to_come
    renewed = ("turn",) if is_this_round else ("turn", "round")
    actions, combat = _actions_of(fighter)
    return structs.replace(
        battle,
        phase="turn",
        turn=fighter.id,
        round=battle.round if is_this_round else battle.round + 1,
        actions_left=actions,
        combat_left=combat,
        counts={period: uses for period, uses in battle.counts.items() if period not in renewed},
        agenda=[],
        uses=[],
        moments=[],
        question=None,
    )


def _next_turn(play: Play, task: Pass) -> None:
    battle = play.battle
    if finish_if_decided(play):
        return
    battle.actions_left = battle.combat_left = 0
    if not battle.to_come:
        battle.phase, battle.turn = "round_end", None
        for fighter in battle.standing if battle.round else ():
            _open_hook(play, "round_end", fighter)
        play.then(Pass("end_round"), Pass("check"), Pass("start_round"))
        return
    fighter = battle.fighters[battle.to_come.pop(0)]
    battle.phase, battle.turn = "turn", fighter.id
    if not fighter.standing:  # its place still counts for durations, but is not a turn (T5, P6)
        play.then(Pass("expire", fighter.id), Pass("next_turn"))
        return
    battle.turns_begun += 1
    fighter.sat_out = False
    battle.actions_left, battle.combat_left = _actions_of(fighter)
    fighter.extra_actions = []
    battle.tried = []
    battle.counts.pop("turn", None)
    play.events.append(TurnStarted(fighter.id, bonus=battle.round == 0))
    _open_hook(play, "turn_start", fighter)


def _end_turn(play: Play, task: Pass) -> None:
    if finish_if_decided(play):
        return
    if play.battle.phase == "opening":
        play.then(Pass("initiative"))
        return
    fighter = play.battle.fighters[task.fighter]
    if (before := task.unless_beyond) and fighter.standing:
        now = abilities.means_of(play.battle, fighter)
        if now.actions > before.actions or not set(now.free) <= set(before.free):
            play.tell("turn_goes_on", fighter)
            return
    _open_hook(play, "turn_end", fighter)
    play.then(Pass("delayed"), Pass("expire", task.fighter), Pass("next_turn"))


def _delayed(play: Play, task: Pass) -> None:
    battle = play.battle
    use = next((use for use in battle.delayed if use.due <= battle.turns_begun), None)
    if use:
        battle.delayed.remove(use)
        play.tell("resumed", battle.fighters[use.user], name=use.action.name)
        action_steps.begin(play, use, "act")
        play.then(Pass("check"), task)


def _end_round(play: Play, task: Pass) -> None:
    if play.battle.round:
        statuses.expire(play, None)
        for fighter in play.battle.fighters.values():
            fighter.temporary_points = 0


def _start_round(play: Play, task: Pass) -> None:
    battle = play.battle
    battle.round += 1
    battle.phase, battle.to_come = "round_start", list(battle.order)
    battle.counts.pop("round", None)
    battle.counts.pop("turn", None)
    play.events.append(RoundStarted(battle.round))
    for fighter in battle.standing:
        play.then(Pass("regen", fighter.id), Pass("magic_regen", fighter.id))
        play.then(
            *(Pass("upkeep", fighter.id, held.key) for held in fighter.statuses if battle.status(held).upkeep)
        )
        _open_hook(play, "round_start", fighter)
    play.then(Pass("standings"), Pass("next_turn"))


def _regen(play: Play, task: Pass) -> None:
    """Plays a round's Regen or Bleeding, of Hearts or of Magic (B2)."""
    is_magic = task.what == "magic_regen"
    amount = numbers.stat(play.battle, play.battle.fighters[task.fighter], "magic_regen" if is_magic else "regen")
    if amount:
        effects: dict[str, language.Effect] = {
            "Regen": language.Heal(hearts=amount),
            "Bleeding": language.Damage(-amount),
            "Magic Regen": language.Heal(magic=amount),
            "Magic Bleeding": language.Drain(-amount),
        }
        name = "Regen" if amount > 0 else "Bleeding"
        if is_magic:
            name = f"Magic {name}"
        play.then(Apply((effects[name],), Frame(task.fighter, task.fighter, name, hook="round_start")))


def _upkeep(play: Play, task: Pass) -> None:
    """Pays for a mode at the start of a round, or ends it if the fighter cannot pay (C8)."""
    battle, fighter = play.battle, play.battle.fighters[task.fighter]
    if held := fighter.held(task.status):
        status = battle.status(held)
        cost = numbers.magic_cost(battle, fighter, status.upkeep, ref=held.ref, name=status.name)
        if cost > fighter.magic:
            statuses.remove(play, fighter, held.key)
        else:
            play.events.append(AbilityUsed(fighter.id, status.name, (), cost, fighter.magic - cost, upkeep=True))
            vitals.spend_magic(play, fighter, cost, Moment(ref=held.ref, name=status.name))


def _standings(play: Play, task: Pass) -> None:
    battle = play.battle

    def standing(fighter: Fighter) -> Standing:
        covering = (f"Covering {battle.fighters[id].name}" for id in fighter.covers)
        notes = (*(battle.status(held).name for held in fighter.statuses if not held.secret), *covering)
        return Standing(fighter.id, fighter.hearts, fighter.magic, notes)

    play.events.append(StandingsShown(tuple(map(standing, battle.standing))))


def finish_if_decided(play: Play) -> bool:
    sides = {fighter.side for fighter in play.battle.standing}
    if len(sides) <= 1 and not play.battle.winner and not (play.battle.course and Phases(play).due()):
        finish(play, sides.pop() if sides else NOBODY)
    return play.battle.winner is not None


def finish(play: Play, winner: str, by_dm: bool = False) -> None:
    battle = play.battle
    battle.winner, battle.turn, battle.field, battle.question = winner, None, None, None
    battle.agenda, battle.to_come, play.next = [], [], []
    play.events.append(BattleEnded(winner, by_dm))
    for fighter in battle.in_order:
        vitals.clear_gains(play, fighter)
        if winner == PARTY == fighter.side and fighter.present and not fighter.alive:
            vitals.revive(play, fighter, 1)


_PASSINGS: dict[Passing, Callable[[Play, Pass], object]] = {
    "battle_start": _battle_start,
    "open": _open,
    "initiative": _initiative,
    "next_turn": _next_turn,
    "end_turn": _end_turn,
    "delayed": _delayed,
    "expire": lambda play, task: statuses.expire(play, task.fighter),
    "end_round": _end_round,
    "start_round": _start_round,
    "regen": _regen,
    "magic_regen": _regen,
    "upkeep": _upkeep,
    "standings": _standings,
    "check": lambda play, task: finish_if_decided(play),
}


def pass_time(play: Play, task: Pass) -> None:
    _PASSINGS[task.what](play, task)
