"""This module closes a battle. Only then does it reach the sheets and the ledger."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from msgspec import structs

from accounts.models import User
from characters import locks
from characters.aftermath import write_aftermath
from characters.models import Character
from combat.entrants import fighter_id
from combat.models import Battle, Combatant
from combat.payouts import PayoutForm
from combat.per_game import GAME_BATTLES
from combat.steps import as_seen
from rules.game import PARTY, Aftermath
from rules.refusal import Refusal
from tables import log
from tables.models import Seat, Table
from tables.protocols import provider_for

# Sent with the `battle`, the `seat` that closed it and `is_won`, inside the transaction and after the payout.
closed = Signal()


@transaction.atomic
def set_absent(seat: Seat, battle_id: int, fighter: str, absent: bool) -> None:
    """Records whether the DM counts a fighter as absent, and so without a share of the payout (T7)."""
    table = log.locked_table(seat.table_id)
    Combatant.objects.filter(battle__in=table.battles.open().filter(pk=battle_id), fighter=fighter).update(
        absent=absent
    )
    log.invalidate_panels(table)


def _for_the_ledger(battle: Battle) -> str:
    """Names a battle for a ledger. Anyone can read one, so it keeps an adventure's or a split's battle unnamed."""
    hero = next(iter(battle.heroes.values()), None)
    return f"Battle: on {hero.quest_title}" if hero and (battle.thing or battle.audience) else f"Battle: {battle}"


def _without_gains(left: Aftermath) -> Aftermath:
    """Leaves only what a battle has cost. A job's gains go by its purse, or an Escape would farm them."""
    return structs.replace(left, gained=(), balances={name: n for name, n in left.balances.items() if n < 0})


def _write_sheets(battle: Battle, heroes: Mapping[str, Character], by: User) -> list[str]:
    locks.hold(hero.pk for hero in heroes.values())
    locks.leave_battle(hero.pk for hero in heroes.values())
    recruits = {recruit.fighter: recruit for recruit in battle.table.recruits.filter(leader__in=heroes.values())}
    news = []
    for left in battle.rules.aftermath(battle.load()):
        if recruit := recruits.get(left.fighter):
            recruit.carry(left)
        elif hero := heroes.get(left.fighter):
            left = _without_gains(left) if battle.for_a_job else left
            news += write_aftermath(hero, left, by=by, why=_for_the_ledger(battle))
            GAME_BATTLES[battle.game].record_aftermath(battle, hero, left)
    return news


def _close(battle: Battle, by: User) -> list[str]:
    battle.closed_at, battle.waiting_for, battle.asked_at = timezone.now(), "", None
    battle.save(update_fields=["closed_at", "waiting_for", "asked_at"])
    games_news = GAME_BATTLES[battle.game].close(battle)
    return _write_sheets(battle, battle.heroes, by) + games_news


@transaction.atomic
def close(seat: Seat, battle_id: int, version: int, changes: Mapping[str, Any] | None = None) -> None:
    """Closes a battle that is over, and pays the heroes. `changes` are the DM's, to the payout."""
    table = log.locked_table(seat.table_id)
    battle = as_seen(table, battle_id, version)
    if battle.waiting_for:
        raise Refusal("The battle is not over. End it first.")
    state, news = battle.load(), _close(battle, seat.user)
    if not battle.for_a_job:
        own = provider_for(table).own_items() if (payout := battle.payout(state)).drops else ()
        paid = PayoutForm(changes or {}, payout, battle.heroes).pay(seat.user, _for_the_ledger(battle), own)
        news = [*(f"{things} to {hero}" for hero, things in paid.items()), *news]
    text = f"After the battle: {'; '.join(news)}." if news else "The battle is closed."
    recap = f"Battle: {battle}. {battle.rules.verdict(state)}"
    log.note(table, text, link=("Replay it", battle.get_absolute_url()), recap=recap, audience=battle.audience)
    closed.send(Battle, battle=battle, seat=seat, is_won=battle.rules.progress(state).winner == PARTY)


def break_off(table: Table, by: User) -> None:
    """Closes the table's open battle with no payout; what has been used stays used. It needs the table's lock."""
    for battle in table.battles.open():
        _close(battle, by)


def withdraw(table: Table, hero: Character, by: User) -> bool:
    """Writes a leaving hero's sheet as it stands in the open battle, and says whether they were in one.

    The DM then plays their fighter. It needs the table's lock.
    """
    battle = table.battles.open().filter(combatants__character=hero).first()
    if battle:
        _write_sheets(battle, {fighter_id(hero.pk): hero}, by)
        battle.combatants.filter(character=hero).delete()
    return battle is not None
