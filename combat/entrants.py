"""This module turns characters and their recruits into a battle's entrants."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from characters.models import Character
from combat.models import HERO, Recruit
from compendium.models import Entry
from rules.game import PARTY, Entrant, Script
from tables.models import Audience

FIRST_FOE = "foe"


@dataclass(frozen=True)
class Setting:
    """Describes how a battle opens. `unnoticed` is a hero's fighter id, or FIRST_FOE."""

    veiled: bool = False
    scenery: str = ""
    unnoticed: str = ""
    more_foes: Sequence[Entrant] = ()  # beside those from the bestiary
    map: Entry | None = None
    surprise: str = ""
    told_at_end: bool = True
    script: Script[Any] | None = None  # an adventure's phases
    foe_keys: Sequence[str] = ()  # by which they name the first foes
    foes_left: float = 1  # the share of their strength that the first foes begin with
    away: Sequence[int] = ()  # the characters who begin on autopilot
    thing: str = ""  # these four are the battle's columns
    audience: Audience = None
    for_a_job: bool = False
    foes_on_autopilot: bool = False


def fighter_id(character_id: int) -> str:
    return f"{HERO}{character_id}"


def heroes_as_entrants(heroes: Sequence[Character]) -> list[Entrant]:
    namesakes = Counter(hero.name for hero in heroes)
    for hero in heroes:
        if namesakes[hero.name] > 1:
            hero.name = f"{hero.name} ({hero.owner})"
    return [Entrant(fighter_id(hero.pk), PARTY, hero.fighter_sheet, hero.condition) for hero in heroes]


def recruits_of(heroes: Sequence[Character]) -> list[Recruit]:
    leaders = {hero.pk: hero for hero in heroes}
    recruits = list(Recruit.objects.filter(leader__in=leaders))
    for recruit in recruits:
        recruit.leader = leaders[recruit.leader_id]
    return recruits


def recruits_as_entrants(recruits: Sequence[Recruit]) -> list[Entrant]:
    return [recruit.entrant for recruit in recruits]
