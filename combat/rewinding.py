"""This module rewinds a battle (Q5).

A rewind is one more step, so the version only rises and nothing is erased.
"""

from django.db import transaction

from combat import orders
from combat.models import Battle, Step
from combat.steps import Draft, as_seen, table_in_play
from rules.refusal import Refusal
from tables import log
from tables.models import Seat


def _go_back(battle: Battle, seat: Seat, to: Step, aside: str) -> None:
    follows = dict(battle.steps.played().values_list("number", "follows"))
    standing, number = set(), to.number
    while number:
        standing.add(number)
        number = follows[number]
    draft, veiled_before = Draft(battle), set(battle.veiled)
    draft.state = to.load()
    past_orders = orders.past(battle)
    step = draft.record(seat.user, aside=aside, rewinds_to=to.number, holds_autopilot=seat.is_dm)
    if past_orders:  # so that Undo can go on back through an order that is now the last thing played
        battle.orders = past_orders
        battle.save(update_fields=["orders"])
    # A foe that is veiled again may have been handed to a player meanwhile.
    if battle.combatants.filter(fighter__in=set(battle.veiled) - veiled_before).delete()[0]:
        log.note(battle.table, "A companion is veiled again, so the DM plays it.", audience=battle.audience)
    steps = battle.steps.played()
    for changed, undone in (
        (steps.filter(undone=False).exclude(number__in=standing), True),
        (steps.filter(undone=True, number__in=standing), False),
    ):
        log.revise(changed.values_list("line", flat=True), because_of=step.line)
        changed.update(undone=undone)


@transaction.atomic
def rewind(seat: Seat, battle_id: int, version: int, number: int) -> None:
    """Rewinds the battle to just after any step, even one that an earlier rewind undid."""
    battle = as_seen(table_in_play(seat), battle_id, version)
    to = battle.steps.played().filter(number=number).exclude(number=battle.head).first()
    if to is None:
        raise Refusal("There is no such step to go back to.")
    battle.steps.update(retractable_by=None)  # nobody steps back past the DM's choice
    _go_back(battle, seat, to, f"The DM rewinds the battle to step {number}.")


@transaction.atomic
def take_back(seat: Seat, battle_id: int, version: int) -> None:
    battle = as_seen(table_in_play(seat), battle_id, version)
    last = battle.steps.get(number=battle.head)
    if last.retractable_by_id != seat.user_id:
        raise Refusal(
            "You can take back only your own last step, and only if it rolled no dice and revealed nothing."
        )
    _go_back(battle, seat, battle.steps.get(number=last.follows), f"{seat.voice} takes that back.")
