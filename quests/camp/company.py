"""This module finds who is in a room, and writes down what happens to them there."""

from collections.abc import Callable, Sequence

from accounts.models import User
from characters import locks
from characters.aftermath import write_aftermath
from characters.models import Character
from combat.entrants import fighter_id, heroes_as_entrants, recruits_as_entrants, recruits_of
from quests.models import Quest, Room
from rules.camp import Outcome
from rules.dice import RandomDice
from rules.game import Json
from rules.games import GAMES
from rules.words import listed
from tables import chance, log
from tables.models import APART, THE_DM, Audience


def scene_of(quest: Quest) -> Room:
    return quest.rooms.get(is_scene=True)


def audience_of(room: Room) -> Audience:
    """Returns who learns what happens in a room: everyone, unless the party is split.

    Spectators hear every group.
    """
    members = list(room.quest.members.values_list("player", "room"))
    here = [player for player, room_id in members if room_id == room.pk]
    if len(here) == len(members):
        return None
    return [APART, THE_DM, *here, *room.quest.table.seats.filter(watching=True).values_list("user", flat=True)]


def note(room: Room, text: str, recap: str = "") -> None:
    """Tells those who are in a room something, in the site's own voice."""
    log.note(room.quest.table, text, recap=recap, audience=audience_of(room))


def room_of(quest: Quest, hero: Character) -> Room:
    return quest.rooms.get(members__character=hero)


def named(quest: Quest, heroes: Sequence[Character]) -> str:
    is_a_party = len(heroes) > 1 or (quest.job_id and quest.table.recruits.exists())
    return (
        "the party"
        if is_a_party and len(heroes) == quest.members.count()
        else listed(hero.name for hero in heroes)
    )


def change_conditions(heroes: Sequence[Character], how: Callable[[Json], Json]) -> None:
    """Applies `how` to the conditions of the heroes and of their recruits."""
    locks.change_conditions(heroes, how)
    for recruit in recruits_of(heroes):
        recruit.condition = how(recruit.condition)
        recruit.save(update_fields=["condition"])


class Company:
    """Holds the heroes in one room and their recruits, as the rules take them."""

    def __init__(self, room: Room, heroes: list[Character] | None = None, *, to_change: bool = False) -> None:
        if to_change:
            locks.hold(room.members.values_list("character", flat=True))
        self.room, self.heroes = room, room.heroes() if heroes is None else heroes
        self.rules, quest = GAMES[room.quest.game].camp, room.quest
        # Before it starts and after it ends, its heroes may be on another quest, which is none of its business.
        for hero in self.heroes:
            hero.condition = hero.condition if hero.quest_id == quest.pk else {}
        self.recruits = [each for each in recruits_of(self.heroes) if each.table_id == quest.table_id]
        self.travellers = heroes_as_entrants(self.heroes) + recruits_as_entrants(self.recruits)
        self.dice = RandomDice(chance.source)

    @property
    def living(self) -> list[Character]:
        return [hero for hero in self.heroes if not self.rules.is_down(hero.condition)]

    @property
    def leaders(self) -> dict[str, Character]:
        """Returns, for each hero's or recruit's fighter id, the hero whose player plays it."""
        return {fighter_id(hero.pk): hero for hero in self.heroes} | {r.fighter: r.leader for r in self.recruits}

    def record(self, outcome: Outcome, by: User, audience: Audience = None) -> None:
        left, fallen = {each.fighter: each for each in outcome.left}, []
        for hero in self.heroes:
            if after := left.get(fighter_id(hero.pk)):
                write_aftermath(hero, after, by=by, why="Between battles")
                if self.rules.is_down(after.condition) and hero in self.living:
                    fallen.append(hero.name)
        for recruit in self.recruits:
            if after := left.get(recruit.fighter):
                recruit.carry(after)
        recap = f"{listed(fallen)} fell." if fallen else ""
        if outcome.told_to_dm:
            audience = audience or audience_of(self.room)
            log.tell(self.room.quest.table, outcome.told, outcome.told_to_dm, audience=audience, recap=recap)
