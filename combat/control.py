"""This module decides who plays which fighter: proxies (T7), companions, and standing answers."""

from collections.abc import Collection
from datetime import timedelta
from math import ceil

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from combat import ticking
from combat.models import TURN_TIME, Battle, Combatant, Sparrer
from rules.game import Viewer
from rules.refusal import Refusal, refuse_if
from rules.words import counted
from tables import absence, log
from tables.models import Seat, Table

_NOT_YOURS = "That is not yours to hand over."


def _end_standing_in(battle: Battle, fighters: Collection[str], is_back: bool = True) -> None:
    """Gives fighters back to their own player.

    One who is back only once the battle is over has still missed it (T7).
    """
    is_in_time = is_back and bool(battle.waiting_for)
    battle.combatants.filter(fighter__in=fighters).update(proxy=None, missed=not is_in_time)
    _take_off_autopilot(battle, fighters)


def _take_off_autopilot(battle: Battle, fighters: Collection[str]) -> None:
    battle.autopilot = [id for id in battle.autopilot if id not in fighters]
    battle.save(update_fields=["autopilot"])


def _open_battle(seat: Seat, battle_id: int) -> Battle:
    if not (battle := log.locked_table(seat.table_id).battles.open().filter(pk=battle_id).first()):
        raise Refusal("That battle is closed.")
    return battle


@transaction.atomic
def hand_over(seat: Seat, battle_id: int, fighter: str, name: str, to: User | None) -> None:
    """Hands a fighter to another player, or with None to the DM.

    A character goes to a proxy and stays its player's. Anything else changes hands.
    """
    battle = _open_battle(seat, battle_id)
    if to and fighter in battle.veiled:
        raise Refusal(f"{name} is veiled, and {to} would read its whole sheet. Unveil it first.")
    battle.steps.exclude(retractable_by=None).update(retractable_by=None)
    combatant, _ = battle.combatants.get_or_create(fighter=fighter)
    if combatant.character_id and (to or seat.user) == combatant.player:
        _end_standing_in(
            battle, [fighter] if combatant.proxy_id or combatant.missed or fighter in battle.autopilot else []
        )
    elif combatant.character_id:
        combatant.proxy = to or seat.user
        combatant.save()
    elif to:
        combatant.player = to
        combatant.save()
    else:
        combatant.delete()
    _take_off_autopilot(battle, [fighter])
    if to:
        battle.let_in(to.pk)
    told = f"The DM hands {name} to {to}." if to else f"The DM now plays {name}."
    log.note(battle.table, told, audience=battle.audience)


def _why_not_automate(seat: Seat, battle: Battle, fighter: str, on: bool) -> str | None:
    """Says why this seat may not switch the fighter's autopilot.

    A practice has no DM, so anyone in it may hand over whoever it waits for. A rival must be overdue.
    In a job's run, anyone may once that player is away.
    """
    combatant = battle.played.get(fighter)
    if seat.is_dm or (combatant and combatant.player_id == seat.user_id):
        return None
    if battle.for_a_job and on and combatant and combatant.user_id and fighter == battle.waiting_for:
        wait = absence.until_away(battle.table, combatant.user_id, since=battle.moved_at)
        return f"{combatant.player} still has time to move. Try again in {wait}." if wait else None
    sides = dict(Sparrer.objects.filter(practice__table=seat.table_id).values_list("user", "side"))
    if not (on and combatant and fighter == battle.waiting_for and seat.user_id in sides):
        return _NOT_YOURS
    left = max(battle.moved_at, battle.turn_since) + TURN_TIME - timezone.now()
    if left > timedelta() and sides[seat.user_id] != sides.get(combatant.player_id or 0):
        wait = counted(ceil(left / timedelta(minutes=1)), "minute")
        return f"{combatant.player} is your rival, and still has time to move. Try again in {wait}."
    return None


@transaction.atomic
def set_autopilot(seat: Seat, battle_id: int, fighter: str, on: bool) -> None:
    """Turns a fighter's autopilot on or off.

    The DM may name any fighter, or none for all the foes. A player may name their own.
    """
    battle = _open_battle(seat, battle_id)
    combatant, seen = battle.played.get(fighter), battle.rules.inspect(battle.load(), fighter, Viewer(dm=True))
    refuse_if(_NOT_YOURS if fighter and not seen else _why_not_automate(seat, battle, fighter, on))
    if battle.autopilot_held and (fighter == battle.waiting_for or not fighter):
        battle.autopilot_held = False
        battle.save(update_fields=["autopilot_held"])
        log.invalidate_panels(battle.table)
    if on == (battle.is_automatic(fighter) if fighter else battle.foes_on_autopilot):
        ticking.tick(seat, battle_id)
        return
    if combatant and not on and not combatant.proxy_id:
        _end_standing_in(battle, [fighter], is_back=combatant.player_id == seat.user_id)
    if not combatant and not on and battle.foes_on_autopilot:  # one foe is taken back, or all of them
        others = [id for id in battle.load().cast if id not in battle.played] if fighter else []
        battle.autopilot = [id for id in battle.autopilot if id in battle.played] + others
    battle.foes_on_autopilot = battle.foes_on_autopilot if combatant or (fighter and on) else on
    battle.autopilot = [id for id in battle.autopilot if id != fighter]
    if on and fighter:
        battle.autopilot.append(fighter)
    battle.moved_at = timezone.now()
    battle.save(update_fields=["autopilot", "foes_on_autopilot", "moved_at"])
    log.note(
        battle.table,
        f"The autopilot {'now plays' if on else 'no longer plays'} {seen.fighter.name if seen else 'the foes'}.",
        audience=battle.audience,
    )
    ticking.tick(seat, battle_id)  # it may answer the question that is open now


@transaction.atomic
def cancel_orders(seat: Seat, battle_id: int, fighters: Collection[str]) -> None:
    battle = _open_battle(seat, battle_id)
    battle.orders = {id: order for id, order in battle.orders.items() if id not in fighters}
    battle.save(update_fields=["orders"])
    log.invalidate_panels(battle.table)


@transaction.atomic
def reclaim(seat: Seat, battle_id: int) -> None:
    """Gives a player back whatever of theirs a proxy or the autopilot has, or had while they were away."""
    battle = _open_battle(seat, battle_id)
    theirs = battle.own_combatants(seat.user_id)
    fighters = [
        each.fighter for each in theirs if each.proxy_id or each.missed or each.fighter in battle.autopilot
    ]
    if not fighters:
        raise Refusal("Nobody else is playing your character.")
    _end_standing_in(battle, fighters)
    log.note(battle.table, f"{seat.user} is back, and plays {seat.voice} again.", audience=battle.audience)


def release(table: Table, user: User) -> None:
    """Frees the fighters of someone who has left the table.

    What they were playing for others goes back, and their companions go to the DM.
    """
    combatants = Combatant.objects.filter(battle__in=table.battles.open())
    combatants.filter(proxy=user).update(proxy=None, missed=True)
    combatants.filter(player=user, character=None).delete()


def leave_to_the_autopilot(table: Table, dm: User) -> None:
    """Lets an open battle go on without a DM who is leaving the table."""
    battles = table.battles.open()
    for combatant in Combatant.objects.filter(battle__in=battles, proxy=dm):
        _end_standing_in(combatant.battle, [combatant.fighter])
    battles.update(foes_on_autopilot=True, autopilot_held=False, paused=False, orders={})
    battles.restart_clocks()


@transaction.atomic
def set_standing_answers(seat: Seat, battle_id: int, answers: dict[str, str]) -> None:
    log.locked_table(seat.table_id)
    Seat.objects.filter(pk=seat.pk).update(answers={**seat.answers, **answers})
    ticking.tick(seat, battle_id)  # they may answer the question that is open now
