"""This module plays what nobody taps: standing answers, the autopilot's moves, orders, and a job's closing."""

from django.db import transaction

from combat import closing, orders, outages
from combat.models import HERO, Battle
from combat.steps import Draft
from rules.commands import EndBattle
from rules.game import FOES, Viewer
from rules.refusal import Refusal
from tables import log
from tables.models import Seat

MOST_SKIPPED = 12  # moves for one tick, so that the table's lock is soon free again


def _carry_out(battle: Battle, order: orders.Order) -> None:
    """Plays the next step of the awaited foe's order, which reads in the log as if the DM had tapped it."""
    draft, command = Draft(battle), battle.rules.read_command(order.command)
    step = draft.rules.step_toward(draft.state, command)
    try:
        draft.apply(step, Viewer(dm=True))
    except Refusal as refusal:
        battle.orders[battle.waiting_for]["why_not"] = refusal.reason
        battle.save(update_fields=["orders"])
        log.invalidate_panels(battle.table)
        return
    if step == command:
        del battle.orders[battle.waiting_for]
    draft.record(None)


def _have_the_heroes_fled(draft: Draft) -> bool:
    """Ruling: in a job, companions do not fight on once every hero who could has escaped."""
    if not draft.battle.for_a_job:
        return False
    fighters = draft.rules.view(draft.state, Viewer(dm=True)).order
    standing = [each for each in fighters if each.id.startswith(HERO) and each.alive]
    return bool(standing) and not any(each.present for each in standing)


def _play_automatically(battle: Battle) -> None:
    draft, mover = Draft(battle), battle.played.get(battle.waiting_for)
    if _have_the_heroes_fled(draft):
        draft.apply(EndBattle(FOES), Viewer(dm=True))
        draft.record(None, aside="The companions slip away too.")
        return
    draft.play_automatically()
    is_standing_in = mover and (mover.is_hero or not battle.for_a_job)
    draft.record(None, aside=f"The autopilot plays for {mover.player}." if mover and is_standing_in else "")


@transaction.atomic
def tick(seat: Seat, battle_id: int, *, was_cut_off: bool = False, skips: bool = False) -> None:
    """Plays whatever answer, automatic move or order is due. Any page may ask, as often as it likes.

    A page `was_cut_off` if it could not get through when the time ran out. If no other did, nobody could answer.
    That is only the page's word, so it is taken once for each question.

    With `skips`, it does not wait out the autopilot's pauses. A spectator's page has no say in that.
    """
    clocks_count = not outages.watch.is_behind  # first, or the battle might be read just before they are restarted
    table = log.locked_table(seat.table_id)
    battle = table.battles.open().filter(pk=battle_id).first()
    if not (battle and table.in_play):
        return
    skips = skips and not seat.watching
    if (closes_in := battle.closes_in) is not None:
        if skips or closes_in == 0:
            closing.close(seat, battle.pk, battle.version)
    elif battle.asked_at:
        is_timed = clocks_count and not battle.paused and not battle.is_played_alone
        draft, time_is_up = Draft(battle), is_timed and battle.seconds_left <= 0
        if time_is_up and was_cut_off and not seat.watching and battle.extended_at != battle.version:
            table.battles.open().update(extended_at=battle.version)
            table.battles.open().restart_clocks()
            log.invalidate_panels(table)
        elif battle.waits_for_the_dms_word and not time_is_up:
            return
        elif draft.answer_in_advance(time_is_up):
            draft.record(None, aside="The minute is up." if time_is_up else "")
    elif battle.autopilot_waits is not None:
        for _ in range(MOST_SKIPPED if skips else 1):
            if not battle.asked_at and battle.autopilot_waits is not None and (skips or battle.pace_left == 0):
                _play_automatically(battle)
    elif (order := orders.due(battle)) and battle.pace_left == 0:
        _carry_out(battle, order)
