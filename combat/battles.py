"""Starting a battle, playing a command, adding to it, and closing it."""

from collections.abc import Collection, Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from characters import locks
from characters.aftermath import possessions, write_aftermath
from characters.models import Character, Entry
from combat.entrants import FIRST_FOE, Setting, fighter_id, heroes_as_entrants, thieves_as_entrants
from combat.models import Battle, Thief
from combat.steps import Draft, as_seen, table_in_play
from rules.game import FOES, Entrant, Opening
from rules.games import GAMES
from rules.refusal import Refusal
from tables import log
from tables.models import Seat

MAX_FOES = 30


def _seat_heroes(battle: Battle, heroes: Sequence[Character]) -> None:
    for hero in heroes:
        battle.combatants.get_or_create(
            fighter=fighter_id(hero.pk), defaults={"character": hero, "player": hero.owner}
        )


@transaction.atomic
def start(
    seat: Seat, *, game: str, title: str, party: Sequence[int], foes: Sequence[Entry], setting: Setting
) -> Battle:
    table = table_in_play(seat)
    if table.battles.open().exists():
        raise Refusal("A battle is already under way.")
    if not 1 <= len(foes) + len(setting.thieves) <= MAX_FOES:
        raise Refusal(f"A battle starts with 1 to {MAX_FOES} foes.")
    heroes = locks.enter_battle(party)
    entrants = heroes_as_entrants(heroes)
    entrants += [Entrant("", FOES, foe.sheet, veiled=setting.veiled) for foe in foes]
    entrants += thieves_as_entrants(setting.thieves, setting.veiled)
    places = {FIRST_FOE: len(heroes), **{fighter_id(hero.pk): place for place, hero in enumerate(heroes)}}
    battle = table.battles.create(game=game, title=title, format=GAMES[game].format)
    _seat_heroes(battle, heroes)
    draft = Draft(battle)
    draft.state, draft.events = draft.rules.start(entrants, draft.dice, Opening(places.get(setting.unnoticed)))
    if not draft.rules.waiting_for(draft.state):
        raise Refusal("Nobody in the party is standing. Call a rest to bring them back.")
    log.note(table, f"Battle: {title}", heading=True)
    draft.record(seat.user)
    return battle


@transaction.atomic
def play(seat: Seat, battle_id: int, version: int, command: Any) -> None:
    """`command` is one of the game's, or its text."""
    battle = as_seen(table_in_play(seat), battle_id, version)
    draft = Draft(battle)
    command = draft.rules.read_command(command) if isinstance(command, str) else command
    draft.apply(command, battle.viewer(seat))
    mover = battle.played.get(getattr(command, "by", ""))
    aside = ""
    if mover and mover.player_id != seat.user_id:
        aside = f"{'The DM' if seat.is_dm else seat.user} plays for {mover.player}."
    elif mover and not mover.took_part:
        battle.combatants.filter(pk=mover.pk).update(took_part=True)
    draft.record(seat.user, aside=aside, own_move=bool(mover and mover.user_id == seat.user_id))


@transaction.atomic
def add_fighters(
    seat: Seat, battle_id: int, version: int, entrants: Sequence[Entrant], player: User | None
) -> None:
    """With a `player`, they are that player's companions."""
    battle = as_seen(table_in_play(seat), battle_id, version)
    draft = Draft(battle)
    ids, draft.events = draft.rules.join(draft.state, entrants, draft.dice)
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
    _seat_heroes(battle, heroes)
    add_fighters(seat, battle_id, version, heroes_as_entrants(heroes), None)


@transaction.atomic
def tick(seat: Seat, battle_id: int) -> None:
    """Takes whatever answer is due. Any page may ask for this, at any time and as often as it likes."""
    table = log.locked_table(seat.table_id)
    battle = table.battles.open().filter(pk=battle_id).exclude(asked_at=None).first()
    if battle and table.in_play:
        draft, time_is_up = Draft(battle), not battle.paused and battle.seconds_left <= 0
        if draft.answer_in_advance(time_is_up):
            draft.record(None, aside="The minute is up." if time_is_up else "")


@transaction.atomic
def set_paused(seat: Seat, battle_id: int, paused: bool) -> None:
    table = log.locked_table(seat.table_id)
    battle = table.battles.open().filter(pk=battle_id)
    if battle.exclude(paused=paused).update(paused=paused):
        battle.restart_clocks()
        log.note(table, f"The DM {'pauses' if paused else 'restarts'} the clock.")


@transaction.atomic
def close(seat: Seat, battle_id: int, version: int, absent: Collection[str] = ()) -> None:
    """Only now does the battle reach the sheets and the ledger. The `absent` take no share of it."""
    table = log.locked_table(seat.table_id)
    battle = as_seen(table, battle_id, version)
    if battle.waiting_for:
        raise Refusal("The battle is not over. End it first.")
    battle.closed_at = timezone.now()
    battle.save(update_fields=["closed_at"])
    characters = {id: each.character for id, each in battle.played.items() if each.character}
    locks.leave_battle(character.pk for character in characters.values())
    state, news = battle.load(), []
    for left in battle.rules.aftermath(state, absent):
        if character := characters.get(left.fighter):
            news += write_aftermath(character, left, dm=seat.user, battle=battle.title)
            for theft in left.stolen:
                for item in possessions(character, [theft.holding]):
                    Thief.objects.update_or_create(
                        possession=item, defaults={"battle": battle, "sheet": theft.thief_sheet}
                    )
    if dropped := battle.rules.drops(state):
        news.append(f"dropped, for the DM to hand out: {', '.join(dropped)}")
    text = f"After the battle: {'; '.join(news)}." if news else "The battle is closed."
    log.note(table, text, link=("Replay it", battle.get_absolute_url()))
