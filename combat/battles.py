"""Starting a battle, playing a command, and closing it."""

from collections import Counter
from collections.abc import Sequence
from random import SystemRandom

import msgspec
from django.db import transaction
from django.utils import timezone

from characters import ledger, locks
from characters.models import Character, Currency, Entry
from combat.models import Battle, Combatant
from rules.dice import RandomDice
from rules.game import FOES, PARTY, Entrant
from rules.games import GAMES
from rules.refusal import Refusal
from rules.words import listed
from tables import log
from tables.models import Seat, Table

MAX_FOES = 30


def _table_in_play(seat: Seat) -> Table:
    table = log.locked_table(seat.table_id)
    if not table.in_play:
        raise Refusal("No session is open. Play goes on from here when the DM opens the next one.")
    return table


def _entrants(heroes: Sequence[Character], foes: Sequence[Entry]) -> list[Entrant]:
    """Namesakes are told apart: heroes by their players, foes by number."""
    uses = Counter(each.name for group in (heroes, foes) for each in group)
    entrants = []
    for hero in heroes:
        if uses[hero.name] > 1:
            hero.name = f"{hero.name} ({hero.owner})"
        entrants.append(Entrant(f"c{hero.pk}", PARTY, hero.sheet, hero.condition))
    seen: Counter[str] = Counter()
    for number, foe in enumerate(foes, 1):
        seen[foe.name] += 1
        name = f"{foe.name} {seen[foe.name]}" if uses[foe.name] > 1 else foe.name
        entrants.append(Entrant(f"f{number}", FOES, foe.as_foe(name)))
    return entrants


def _record(battle: Battle, table: Table, seat: Seat, command: object, dice: RandomDice, events: object) -> None:
    battle.steps.create(
        number=battle.version,
        line=log.write(table, "battle", {}, author=seat.user, restage=True),
        format=battle.format,
        command=msgspec.to_builtins(command),
        dice=msgspec.to_builtins(dice.throws),
        events=msgspec.to_builtins(events),
        state=battle.state,
    )


@transaction.atomic
def start(seat: Seat, *, game: str, title: str, party: Sequence[int], foes: Sequence[Entry]) -> Battle:
    table = _table_in_play(seat)
    if table.battles.open().exists():
        raise Refusal("A battle is already under way.")
    if not 1 <= len(foes) <= MAX_FOES:
        raise Refusal(f"A battle starts with 1 to {MAX_FOES} foes.")
    heroes = locks.enter_battle(party)
    if not heroes:
        raise Refusal("Nobody is in the party.")
    rules, dice, entrants = GAMES[game], RandomDice(SystemRandom()), _entrants(heroes, foes)
    state, events = rules.start(entrants, dice)
    saved = rules.save(state)
    battle = table.battles.create(
        game=game,
        title=title,
        cast=saved.cast,
        state=saved.state,
        format=rules.format,
        waiting_for=rules.waiting_for(state) or "",
    )
    Combatant.objects.bulk_create(
        Combatant(battle=battle, fighter=entrant.id, character=hero, player=hero.owner)
        for hero, entrant in zip(heroes, entrants, strict=False)
    )
    log.note(table, f"Battle: {title}", heading=True)
    _record(battle, table, seat, None, dice, events)
    return battle


def _as_seen(seat: Seat, battle_id: int, version: int) -> Battle:
    battle = Battle.objects.open().filter(pk=battle_id, table=seat.table_id, version=version).first()
    if battle is None:
        raise Refusal("The battle had already moved on, so that was not played.")
    return battle


@transaction.atomic
def play(seat: Seat, battle_id: int, *, version: int, text: str) -> None:
    # Under the table's lock, the version that was checked is the version that is written over.
    table = _table_in_play(seat)
    battle = _as_seen(seat, battle_id, version)
    rules, state, dice = battle.rules, battle.load(), RandomDice(SystemRandom())
    command = rules.read_command(text)
    events = rules.apply(state, command, battle.viewer(seat), dice)
    battle.state, battle.waiting_for = rules.save(state).state, rules.waiting_for(state) or ""
    battle.version += 1
    battle.save(update_fields=["state", "waiting_for", "version"])
    _record(battle, table, seat, command, dice, events)


@transaction.atomic
def close(seat: Seat, battle_id: int, *, version: int) -> None:
    """Only now does the battle reach the sheets and the ledger."""
    table = log.locked_table(seat.table_id)
    battle = _as_seen(seat, battle_id, version)
    if battle.waiting_for:
        raise Refusal("The battle is not over. End it first.")
    battle.closed_at = timezone.now()
    battle.save(update_fields=["closed_at"])
    characters = {each.fighter: each.character for each in battle.combatants.select_related("character")}
    paid = []
    for left in battle.rules.aftermath(battle.load()):
        if character := characters.get(left.fighter):
            locks.leave_battle(character, left.condition, left.used_up)
            ledger.record(character, Currency.RUPEES, left.rupees, by=seat.user, why=f"Won in {battle}")
            paid += [f"{left.rupees:,} Rupees to {character}"] if left.rupees else []
    log.note(table, f"The spoils: {listed(paid)}." if paid else "The battle is closed.")
