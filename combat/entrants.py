"""Turning characters, recruits and thieves at large into a battle's entrants."""

from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from characters.models import Character, Possession
from combat.models import HERO, Recruit, Thief
from compendium.models import Entry
from rules.game import FOES, PARTY, Entrant
from rules.games import GAMES

FIRST_FOE = "foe"


@dataclass(frozen=True)
class Setting:
    """How a battle opens. `unnoticed` is a hero's fighter id, or FIRST_FOE."""

    veiled: bool = False
    unnoticed: str = ""
    thieves: Sequence[Thief] = ()
    map: Entry | None = None
    surprise: str = ""
    told_at_end: bool = True


def fighter_id(character_id: int) -> str:
    return f"{HERO}{character_id}"


def heroes_as_entrants(heroes: Sequence[Character]) -> list[Entrant]:
    namesakes = Counter(hero.name for hero in heroes)
    for hero in heroes:
        if namesakes[hero.name] > 1:
            hero.name = f"{hero.name} ({hero.owner})"
    return [Entrant(fighter_id(hero.pk), PARTY, hero.fighter_sheet, hero.condition) for hero in heroes]


def trial_sheet(character: Character, possessions: Iterable[Possession]) -> Any:
    """Where nothing is at stake, Traits that wait for a DM count: a new character has no other attacks."""
    if not character.is_skirmish:
        return character.sheet_with(possessions)
    copies = list(map(copy, possessions))
    for each in copies:
        each.pending = each.pending and each.entry.kind != "trait"
    return character.skirmish_sheet_with(copies)


def recruits_of(heroes: Sequence[Character]) -> list[Recruit]:
    return list(Recruit.objects.filter(leader__in=heroes).select_related("leader__owner"))


def recruits_as_entrants(recruits: Sequence[Recruit]) -> list[Entrant]:
    return [Entrant(r.fighter, PARTY, GAMES[r.leader.game].load_sheet(r.sheet), r.condition) for r in recruits]


def thieves_of(party: Sequence[Character]) -> QuerySet[Thief]:
    at_large = Thief.objects.filter(possession__character__in=party).exclude(possession__stolen_by="")
    return at_large.select_related("possession__character", "possession__entry").order_by("id")


def thieves_as_entrants(thieves: Sequence[Thief], veiled: bool) -> list[Entrant]:
    """One fighter for each thief, however many things it took."""
    hauls: dict[tuple[int | None, str], list[Thief]] = {}
    for thief in thieves:
        hauls.setdefault((thief.battle_id, thief.possession.stolen_by), []).append(thief)
    return [
        Entrant(
            "",
            FOES,
            GAMES[haul[0].possession.character.game].load_sheet(haul[0].sheet),
            veiled=veiled,
            loot=tuple((fighter_id(each.possession.character_id), str(each.possession_id)) for each in haul),
        )
        for haul in hauls.values()
    ]
