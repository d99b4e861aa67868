"""This module hands out what the party finds, in chests and elsewhere (C12)."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.utils.text import capfirst
from msgspec import to_builtins

from accounts.models import User
from characters import belongings, judging, ledger, locks
from characters.models import Character, Currency
from compendium.models import Entry
from quests.camp.company import Company, audience_of, named, note
from quests.jobs import purse
from quests.models import Loot, Quest, Room
from rules.adventures.looks import token_look
from rules.adventures.model import Token
from rules.games import GAMES
from rules.looks import Look
from rules.refusal import Refusal
from rules.rewards import shares
from rules.words import counted, listed, sentence, tallied
from tables import log
from tables.models import Seat

MOST_LYING = 100
MOST_HELD_UP = 4


class Find(NamedTuple):
    title: str  # with none, what is found stands in its place
    rupees: int = 0
    items: Sequence[Entry] = ()
    heart_containers: int = 0
    tokens: Sequence[Token] = ()  # that the party has just been given


def _pay(finders: Sequence[Character], found: Find, dm: User) -> list[tuple[Character, int]]:
    for hero in finders if found.heart_containers else ():
        locks.pin_condition(hero)
    parts = list(zip(finders, shares(found.rupees, len(finders)), strict=True))
    for hero, rupees in parts:
        why = judging.marked(dm, hero, f"Found: on {hero.quest_title}")  # anyone can read a ledger
        ledger.record(hero, Currency.RUPEES, rupees, by=dm, why=why)
        ledger.record(hero, Currency.HEART_CONTAINERS, found.heart_containers, by=dm, why=why)
    return parts


def _pocket(quest: Quest, hero: Character, loot: Loot, by: User) -> None:
    loot.delete()
    belongings.receive(hero, loot.entry, by=by, why=f"Found {loot}", issued=bool(quest.job_id))


def give(room: Room, dm: User | None, found: Find) -> None:
    """Gives a find to those in a room.

    Ruling: Rupees are split among the living there, and each of them gets any Heart Container. Items lie there
    for any of them to take. In a job's run all but the items goes in the purse, and a lone hero picks those up.
    """
    company = Company(room, to_change=True)
    finders = company.living or company.heroes
    quest, parts = room.quest, []
    if quest.job_id:
        containers = {Currency.HEART_CONTAINERS.value: found.heart_containers}
        purse.add(quest, to_split={Currency.RUPEES.value: found.rupees}, for_each=containers)
    elif dm:
        parts = _pay(finders, found, dm)
    Loot.objects.bulk_create(Loot(room=room, entry=entry) for entry in found.items)
    if quest.job_id and len(company.heroes) == 1:
        with suppress(Refusal), transaction.atomic():  # their bag is full
            for each in room.loot.select_related("entry"):
                _pocket(quest, finders[0], each, finders[0].owner)
    things = tallied(token.name for token in found.tokens) + tallied(entry.name for entry in found.items)
    looks = [*map(token_look, dict.fromkeys(found.tokens)), *(entry.look for entry in dict.fromkeys(found.items))]
    del looks[MOST_HELD_UP:]
    if found.heart_containers:
        things.append(counted(found.heart_containers, "Heart Container") + (" each" if finders[1:] else ""))
        looks.append(Look("heart"))
    split = ""
    if found.rupees:
        things.insert(0, counted(found.rupees, "Rupee"))
        looks.append(Look("rupees"))
        split = f" {listed(f'{hero} gets {part:,}' for hero, part in parts)}." if parts[1:] else ""
    words = listed(things) or "nothing"
    page = {
        "label": "Found",
        "title": found.title or capfirst(words),
        "text": (sentence(words) + split if found.title else split).strip(),
        "things": to_builtins(looks),
        "recap": sentence(f"{named(room.quest, finders)} found {words}"),
    }
    log.write(room.quest.table, "page", page, redraws=log.Redraws.EVERYTHING, audience=audience_of(room))


def improvise(scene: Room, dm: User, found: Find) -> None:
    if not Company(scene).living:
        raise Refusal("Nobody here is on their feet to find it.")
    if scene.loot.count() + len(found.items) > MOST_LYING:
        raise Refusal(f"At most {MOST_LYING} things lie in one room.")
    give(scene, dm, found)


def _lying(quest: Quest, loot_id: int) -> Loot:
    if not (loot := Loot.objects.filter(pk=loot_id, room__quest=quest).first()):
        raise Refusal("That has already been taken.")
    return loot


def take(quest: Quest, seat: Seat, loot_id: int) -> None:
    loot = _lying(quest, loot_id)
    member = loot.room.members.filter(player=seat.user).first()
    if not member or GAMES[quest.game].camp.is_down(member.character.condition):
        raise Refusal("Only a hero who is on their feet in that room can take it.")
    _pocket(quest, member.character, loot, seat.user)
    note(loot.room, f"{member.character} takes {loot}.")


def remove(quest: Quest, loot_id: int) -> None:
    loot = _lying(quest, loot_id)
    loot.delete()
    note(loot.room, f"The DM takes {loot} away.")
