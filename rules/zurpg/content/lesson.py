"""Loads the guided first battle."""

from collections.abc import Iterable
from functools import cache

import msgspec
from msgspec import structs

from rules.game import Json
from rules.looks import Look
from rules.record import Record, read_toml
from rules.zurpg.battle.state import Battle
from rules.zurpg.content.entries import Enemy
from rules.zurpg.sheets.sheet import Sheet, enemy_sheet


class Goal(Record):
    title: str
    done: tuple[str, str]
    text: str
    is_attack: bool = False


class Lesson(Record):
    scenery: str
    looks: tuple[Look, Look, Look]  # of the hero, the ally and the foe
    hero: Enemy
    ally: Enemy
    foe: Enemy
    goals: tuple[Goal, ...]

    @property
    def sheets(self) -> tuple[Sheet, Sheet, Sheet]:
        """Returns the fighters' sheets, with no Basic Skill that the lesson does not teach."""
        hero, ally, foe = (
            structs.replace(enemy_sheet(each), basic_skills=(), look=look)
            for each, look in zip((self.hero, self.ally, self.foe), self.looks, strict=True)
        )
        return structs.replace(hero, kin="", basic_skills=("cover",)), ally, foe

    def met(self, battle: Battle, commands: Iterable[Json]) -> list[bool]:
        used = set()
        for command in (each for each in commands if "ability" in each):
            ref, _, place = command["ability"].rpartition("/")
            used.add((command["type"], battle.entry(ref).actions[int(place)].name))
        return [goal.done in used for goal in self.goals]

    def must_end_turn(self, battle: Battle, goal: Goal) -> bool:
        """Tells whether it is the learner's turn, and too little of it is left to meet the goal."""
        if not battle.turn or battle.cast[battle.turn].name != self.hero.name:
            return False
        return not (battle.actions_left and (battle.combat_left or not goal.is_attack))


@cache
def lesson() -> Lesson:
    return msgspec.convert(read_toml("zurpg/content/lesson.toml"), Lesson)
