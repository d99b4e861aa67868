"""Who plays which fighter: proxies (T7), companions, and standing answers."""

from django.db import transaction

from accounts.models import User
from combat import battles
from combat.models import Combatant, Step
from rules.refusal import Refusal
from tables import log
from tables.models import Seat, Table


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
    log.note(table, f"The DM hands {name} to {to}." if to else f"The DM now plays {name}.")


@transaction.atomic
def reclaim(seat: Seat, battle_id: int) -> None:
    table = log.locked_table(seat.table_id)
    theirs = Combatant.objects.filter(battle=battle_id, battle__table=table, player=seat.user).exclude(proxy=None)
    if not theirs.update(proxy=None):
        raise Refusal("Nobody else is playing your character.")
    log.note(table, f"{seat.user} is back, and plays {seat.voice} again.")


def release(table: Table, user: User) -> None:
    """Someone has left the table: what they were playing for others goes back, and companions go to the DM."""
    combatants = Combatant.objects.filter(battle__in=table.battles.open())
    combatants.filter(proxy=user).update(proxy=None)
    combatants.filter(player=user, character=None).delete()


@transaction.atomic
def set_standing_answers(seat: Seat, battle_id: int, answers: dict[str, str]) -> None:
    Seat.objects.filter(pk=seat.pk).update(answers={**seat.answers, **answers})
    battles.tick(seat, battle_id)  # they may answer the question that is open now
