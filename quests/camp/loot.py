"""This module hands out what the party finds, in chests and elsewhere (C12)."""

from collections.abc import Sequence

from django.db import transaction
from msgspec import to_builtins

from accounts.models import User
from characters import belongings, judging, ledger
from characters.models import Currency
from compendium.models import Entry
from quests.camp.company import Company, named, scene_of
from quests.locking import between_battles
from quests.models import Loot, Quest
from rules.games import GAMES
from rules.looks import Look
from rules.refusal import Refusal
from rules.rewards import shares
from rules.words import counted, listed, sentence, tallied
from tables import log
from tables.models import Seat

MOST_LYING = 100
MOST_HELD_UP = 4


@transaction.atomic
def find(quest: Quest, dm: User, title: str, rupees: int, items: Sequence[Entry]) -> None:
    """Gives a find to those in the scene.

    Ruling: Rupees are split among the living in the room, and items lie there for any of them to take.
    """
    quest = between_battles(quest)
    company = Company(scene_of(quest), to_change=True)
    if not (finders := company.living):
        raise Refusal("Nobody here is on their feet to find it.")
    if company.room.loot.count() + len(items) > MOST_LYING:
        raise Refusal(f"At most {MOST_LYING} things lie in one room.")
    parts = list(zip(finders, shares(rupees, len(finders)), strict=True))
    for hero, part in parts:
        ledger.record(hero, Currency.RUPEES, part, by=dm, why=judging.marked(dm, hero, f"Found: {title}"))
    Loot.objects.bulk_create(Loot(room=company.room, entry=entry) for entry in items)
    things = [counted(rupees, "Rupee")] if rupees else []
    things += tallied(entry.name for entry in items)
    split = f" {listed(f'{hero} gets {part:,}' for hero, part in parts)}." if rupees and finders[1:] else ""
    found = listed(things) or "nothing"
    looks = [entry.look for entry in dict.fromkeys(items)][:MOST_HELD_UP]
    if rupees:
        looks.append(Look("rupees"))
    page = {"label": "Found", "title": title, "text": sentence(found) + split, "things": to_builtins(looks)}
    recap = sentence(f"{named(quest, finders)} found {found}")
    log.write(quest.table, "page", {**page, "recap": recap}, redraws=log.Redraws.EVERYTHING)


def _lying(quest: Quest, loot_id: int) -> Loot:
    if not (loot := Loot.objects.filter(pk=loot_id, room__quest=quest).first()):
        raise Refusal("That has already been taken.")
    return loot


@transaction.atomic
def take(quest: Quest, seat: Seat, loot_id: int) -> None:
    quest = between_battles(quest)
    loot = _lying(quest, loot_id)
    member = loot.room.members.filter(player=seat.user).first()
    if not member or GAMES[quest.game].camp.is_down(member.character.condition):
        raise Refusal("Only a hero who is on their feet in that room can take it.")
    loot.delete()
    belongings.receive(member.character, loot.entry, by=seat.user, why=f"Found {loot}")
    log.note(quest.table, f"{member.character} takes {loot}.")


@transaction.atomic
def remove(quest: Quest, loot_id: int) -> None:
    quest = between_battles(quest)
    loot = _lying(quest, loot_id)
    loot.delete()
    log.note(quest.table, f"The DM takes {loot} away.")
