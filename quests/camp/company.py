from collections.abc import Callable, Sequence
from random import SystemRandom

from accounts.models import User
from characters import locks
from characters.aftermath import write_aftermath
from characters.models import Character
from combat.entrants import fighter_id, heroes_as_entrants, recruits_as_entrants, recruits_of
from quests.models import Quest, Room
from rules.dice import RandomDice
from rules.game import Json
from rules.words import listed
from rules.zurpg.exploring.room import Outcome
from rules.zurpg.lingering import is_dead
from tables import log
from tables.models import Audience


def scene_of(quest: Quest) -> Room:
    return quest.rooms.get(is_scene=True)


def named(quest: Quest, heroes: Sequence[Character]) -> str:
    is_everyone = len(heroes) == quest.members.count() > 1
    return "the party" if is_everyone else listed(hero.name for hero in heroes)


def change_conditions(heroes: Sequence[Character], how: Callable[[Json], Json]) -> None:
    """Their recruits' too."""
    locks.change_conditions(heroes, how)
    for recruit in recruits_of(heroes):
        recruit.condition = how(recruit.condition)
        recruit.save(update_fields=["condition"])


class Company:
    """The heroes in one room and their recruits, as the rules take them."""

    def __init__(self, room: Room, *, to_change: bool = False) -> None:
        if to_change:
            locks.locked(room.members.values_list("character", flat=True))
        self.room, self.heroes = room, room.heroes()
        self.recruits = recruits_of(self.heroes)
        self.travellers = heroes_as_entrants(self.heroes) + recruits_as_entrants(self.recruits)
        self.dice = RandomDice(SystemRandom())

    @property
    def living(self) -> list[Character]:
        return [hero for hero in self.heroes if not is_dead(hero.condition)]

    @property
    def leaders(self) -> dict[str, Character]:
        """By traveller: the hero whose player plays it."""
        return {fighter_id(hero.pk): hero for hero in self.heroes} | {r.fighter: r.leader for r in self.recruits}

    def record(self, outcome: Outcome, by: User, audience: Audience = None) -> None:
        left, fallen = {each.fighter: each for each in outcome.left}, []
        for hero in self.heroes:
            after = left[fighter_id(hero.pk)]
            write_aftermath(hero, after, by=by, why="Between battles")
            fallen += [hero.name] * (is_dead(after.condition) and not is_dead(hero.condition))
        for recruit in self.recruits:
            recruit.condition = left[recruit.fighter].condition
            recruit.save(update_fields=["condition"])
        recap = f"{listed(fallen)} died." if fallen else ""
        log.tell(self.room.quest.table, outcome.told, outcome.told_to_dm, audience=audience, recap=recap)
