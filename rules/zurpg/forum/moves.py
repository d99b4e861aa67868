"""Gathers an action from the lines of a box."""

from dataclasses import dataclass, field
from typing import Literal

from rules.zurpg import language
from rules.zurpg.forum.effects import is_helpful
from rules.zurpg.forum.rolls import Aim, Roll


@dataclass
class Move:
    name: str
    roll: Roll | None = None
    damage: str = ""
    entries: list[tuple[language.Effect, ...]] = field(default_factory=list)  # its EFFECT lines
    terms: dict[str, int] = field(default_factory=dict)  # "magic" and "charge"
    aim: Aim = field(default_factory=Aim)

    @property
    def does_something(self) -> bool:
        return bool(self.roll or self.entries)

    def action(self, shared: "Move") -> tuple[language.Action, bool]:
        """Returns the action, and whether it can be aimed as the profile says.

        `shared` is what the whole box says.
        """
        aim, terms = self.aim.over(shared.aim), shared.terms | self.terms
        first, *further = self.entries or [()]
        on_others = [effect for entry in self.entries for effect in entry if effect.to != "self"]
        attack, count = None, 2
        targets: Literal["self", "enemy", "all", "several", "one"]
        if roll := self.roll:
            damage, reach = self.damage or "+0", aim.reach or "melee"
            attack = language.Attack(
                roll.roll, roll.against, roll.dice, damage, reach, roll.defence_dice, roll.hits
            )
        if not attack and not on_others:
            targets, as_said = "self", aim.whom is None
        elif not attack and not all(map(is_helpful, on_others)):
            targets, as_said = "enemy", aim.whom in (None, 1)
        elif aim.whom == ("enemies" if attack else "allies"):
            targets, as_said = "all", True
        elif isinstance(aim.whom, int) and aim.whom > 1:
            targets, count, as_said = "several", aim.whom, True
        else:
            targets, as_said = "one", aim.whom in (None, 1)
        action = language.Action(
            self.name,
            attack,
            targets=targets,
            count=count,
            magic=terms.get("magic", 0),
            charge=terms.get("charge", 0),
            effects=first,
            further_effects=tuple(further),
        )
        return action, as_said
