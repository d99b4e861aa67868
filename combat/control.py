"""Who plays which fighter: proxies (T7), companions, and standing answers."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from combat import battles
from combat.models import Battle, Combatant, Practice, Step
from rules.game import Viewer
from rules.refusal import Refusal
from tables import log
from tables.models import Seat, Table


def _take_off_autopilot(battle: Battle, fighters: Collection[str]) -> None:
    battle.autopilot = [id for id in battle.autopilot if id not in fighters]
    battle.save(update_fields=["autopilot"])


@transaction.atomic
def hand_over(seat: Seat, battle_id: int, fighter: str, name: str, to: User | None) -> None:
    """A character goes to a proxy and stays its player's. Anything else changes hands; None is the DM."""
    table = log.locked_table(seat.table_id)
    Step.objects.filter(battle=battle_id).exclude(retractable_by=None).update(retractable_by=None)
    combatant, _ = Combatant.objects.get_or_create(battle_id=battle_id, fighter=fighter)
    if combatant.character_id:
        user = to or seat.user
        combatant.proxy = None if user == combatant.player else user
        combatant.save()
    elif to:
        combatant.player = to
        combatant.save()
    else:
        combatant.delete()
    _take_off_autopilot(table.battles.get(pk=battle_id), [fighter])
    log.note(table, f"The DM hands {name} to {to}." if to else f"The DM now plays {name}.")


@transaction.atomic
def set_autopilot(seat: Seat, battle_id: int, fighter: str, on: bool) -> None:
    """For the DM, any fighter, or with none named all the foes. For a player, their own.

    A practice has no DM, so its host may hand over any fighter. Only its player takes it back.
    """
    table = log.locked_table(seat.table_id)
    if not (battle := table.battles.open().filter(pk=battle_id).first()):
        raise Refusal("That battle is closed.")
    combatant, seen = battle.played.get(fighter), battle.rules.inspect(battle.load(), fighter, Viewer(dm=True))
    is_own = combatant and combatant.player_id == seat.user_id
    as_host = on and Practice.objects.filter(table=table, host=seat.user_id).exists()
    if (fighter and not seen) or not (seat.is_dm or is_own or as_host):
        raise Refusal("That is not yours to hand over.")
    if on == (battle.is_automatic(fighter) if fighter else battle.foes_on_autopilot):
        return
    if not combatant and not on and battle.foes_on_autopilot:  # one foe is taken back, or all of them
        others = [id for id in battle.cast if id not in battle.played] if fighter else []
        battle.autopilot = [id for id in battle.autopilot if id in battle.played] + others
    battle.foes_on_autopilot = battle.foes_on_autopilot if combatant or (fighter and on) else on
    battle.autopilot = [id for id in battle.autopilot if id != fighter] + [fighter] * bool(on and fighter)
    battle.moved_at = timezone.now()
    battle.save(update_fields=["autopilot", "foes_on_autopilot", "moved_at"])
    log.note(
        table,
        f"The autopilot {'now plays' if on else 'no longer plays'} {seen.fighter.name if seen else 'the foes'}.",
    )
    battles.tick(seat, battle_id)  # it may answer the question that is open now


@transaction.atomic
def reclaim(seat: Seat, battle_id: int) -> None:
    table = log.locked_table(seat.table_id)
    theirs = Combatant.objects.filter(battle=battle_id, battle__table=table, player=seat.user).exclude(proxy=None)
    if not (fighters := list(theirs.values_list("fighter", flat=True))):
        raise Refusal("Nobody else is playing your character.")
    theirs.update(proxy=None)
    _take_off_autopilot(table.battles.get(pk=battle_id), fighters)
    log.note(table, f"{seat.user} is back, and plays {seat.voice} again.")


def release(table: Table, user: User) -> None:
    """Someone has left the table: what they were playing for others goes back, and companions go to the DM."""
    combatants = Combatant.objects.filter(battle__in=table.battles.open())
    combatants.filter(proxy=user).update(proxy=None)
    combatants.filter(player=user, character=None).delete()


@transaction.atomic
def set_standing_answers(seat: Seat, battle_id: int, answers: dict[str, str]) -> None:
    log.locked_table(seat.table_id)
    Seat.objects.filter(pk=seat.pk).update(answers={**seat.answers, **answers})
    battles.tick(seat, battle_id)  # they may answer the question that is open now
