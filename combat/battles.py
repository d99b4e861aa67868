"""This module starts a battle, plays the commands that people send, and adds fighters to it."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Any

from django.db import transaction

from accounts.models import User
from characters import locks
from characters.models import Character
from combat import orders
from combat.entrants import (
    FIRST_FOE,
    Setting,
    fighter_id,
    heroes_as_entrants,
    recruits_as_entrants,
    recruits_of,
)
from combat.models import Battle, Combatant
from combat.steps import Draft, as_seen, table_in_play
from compendium.models import Entry
from rules.commands import Answer, SetVeil
from rules.game import FOES, MAX_FOES, Entrant, Opening
from rules.games import GAMES
from rules.refusal import Refusal
from tables import log
from tables.models import Seat

NO_VEILED_COMPANION = "A companion cannot be veiled: its player needs its numbers."


def _seat_party(battle: Battle, heroes: Sequence[Character]) -> list[Entrant]:
    """Records who plays the heroes and their recruits, and returns them as entrants, the heroes first."""
    recruits = recruits_of(heroes)
    seated = [Combatant(battle=battle, fighter=each.fighter, player=each.leader.owner) for each in recruits]
    seated += [Combatant(battle=battle, fighter=fighter_id(h.pk), character=h, player=h.owner) for h in heroes]
    Combatant.objects.bulk_create(seated, ignore_conflicts=True)  # one who comes back is there already
    battle.autopilot += [each.fighter for each in recruits if each.on_autopilot]
    return heroes_as_entrants(heroes) + recruits_as_entrants(recruits)


@transaction.atomic
def start(
    seat: Seat, *, game: str, title: str, party: Sequence[int], foes: Sequence[Entry], setting: Setting
) -> Battle:
    table = table_in_play(seat)
    if table.battles.open().exists():
        raise Refusal("A battle is already under way.")
    if not 1 <= len(foes) + len(setting.more_foes) <= MAX_FOES:
        raise Refusal(f"A battle starts with 1 to {MAX_FOES} foes.")
    heroes = locks.enter_battle(party)
    battle = table.battles.create(
        game=game,
        title=title,
        scenery=setting.scenery,
        format=GAMES[game].format,
        thing=setting.thing,
        audience=setting.audience,
        for_a_job=setting.for_a_job,
        foes_on_autopilot=setting.foes_on_autopilot,
    )
    battle.autopilot = [fighter_id(pk) for pk in setting.away]
    entrants = _seat_party(battle, heroes)
    places = {FIRST_FOE: len(entrants), **{each.id: place for place, each in enumerate(entrants)}}
    keyed = zip(foes, chain(setting.foe_keys, repeat("")), strict=False)
    for foe, key in keyed:
        wounds = GAMES[game].camp.worn_down(foe.sheet, setting.foes_left) if setting.foes_left < 1 else {}
        entrants.append(Entrant("", FOES, foe.sheet, wounds, veiled=setting.veiled, key=key))
    entrants += setting.more_foes
    draft = Draft(battle)
    opening = Opening(
        places.get(setting.unnoticed),
        map=setting.map.content if setting.map else None,
        surprise=setting.surprise,
        told_at_end=setting.told_at_end,
        script=setting.script,
    )
    draft.state, draft.events = draft.rules.start(entrants, draft.dice, opening)
    if not draft.rules.waiting_for(draft.state):
        raise Refusal("Nobody in the party is standing. Respawn them first.")
    log.note(table, f"Battle: {title}", heading=True, audience=battle.audience)
    draft.record(seat.user)
    return battle


@transaction.atomic
def play(seat: Seat, battle_id: int, version: int, command: Any, together: bool = False) -> None:
    """Plays one command as a new step. `command` is one of the game's, or its text.

    With `together`, the DM gives it as an order to the like foes too.
    """
    battle = as_seen(table_in_play(seat), battle_id, version)
    draft = Draft(battle)
    command = draft.rules.read_command(command) if isinstance(command, str) else command
    if together and seat.is_dm:
        command = orders.give(battle, draft.state, command)
    draft.apply(command, battle.viewer(seat))
    if not isinstance(command, Answer):  # a foe that the DM plays by hand has no more use for its order
        battle.orders.pop(getattr(command, "by", ""), None)
    if isinstance(command, SetVeil) and command.veiled and command.fighter in battle.played:
        raise Refusal(NO_VEILED_COMPANION)
    mover = battle.played.get(getattr(command, "by", ""))
    aside = ""
    if mover and mover.player_id != seat.user_id:
        aside = f"{'The DM' if seat.is_dm else seat.user} plays for {mover.player}."
    elif mover and not mover.took_part:
        battle.combatants.filter(pk=mover.pk).update(took_part=True)
    own_move = bool(mover and mover.user_id == seat.user_id)
    draft.record(seat.user, aside=aside, own_move=own_move)


@transaction.atomic
def add_fighters(
    seat: Seat, battle_id: int, version: int, entrants: Sequence[Entrant], player: User | None
) -> None:
    """Adds fighters to an open battle. With a `player`, they are that player's companions."""
    battle = as_seen(table_in_play(seat), battle_id, version)
    draft = Draft(battle)
    ids, draft.events = draft.rules.join(draft.state, entrants, draft.dice)
    if player:
        battle.let_in(player.pk)
    for id in ids if player else ():
        battle.combatants.create(fighter=id, player=player)
    draft.record(
        seat.user, aside=f"The DM adds a companion for {player}." if player else "The DM adds to the battle."
    )


@transaction.atomic
def add_hero(seat: Seat, battle_id: int, version: int, character: Character) -> None:
    battle = as_seen(table_in_play(seat), battle_id, version)
    # One whose joining was rewound is still held by this battle.
    was_in = battle.combatants.filter(character=character).exists()
    heroes = (locks.locked if was_in else locks.enter_battle)([character.pk])
    battle.let_in(character.owner_id)
    add_fighters(seat, battle_id, version, _seat_party(battle, heroes), None)


@transaction.atomic
def set_paused(seat: Seat, battle_id: int, paused: bool) -> None:
    table = log.locked_table(seat.table_id)
    battle = table.battles.open().filter(pk=battle_id)
    if battle.exclude(paused=paused).update(paused=paused):
        battle.restart_clocks()
        log.note(table, f"The DM {'pauses' if paused else 'restarts'} the clock.", audience=battle.get().audience)


@transaction.atomic
def set_scenery(seat: Seat, battle_id: int, scenery: str) -> None:
    """Changes an open battle's scenery. It is no step, so nobody's move goes stale and a rewind leaves it."""
    table = log.locked_table(seat.table_id)
    if table.battles.open().filter(pk=battle_id).update(scenery=scenery):
        log.invalidate_panels(table)
