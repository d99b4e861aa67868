"""What a fighter can do, and the pools that it rolls (D2)."""

from msgspec import Struct

from rules.sums import Part, Sum
from rules.zurpg.entries import Action, AffinityBonus, Attack, Entry
from rules.zurpg.sheet import Holding
from rules.zurpg.state import Fighter
from rules.zurpg.terms import Rolled, Stat

# K8: nobody is ever without an attack.
STRIKE = Entry(
    "Strike",
    "skill",
    actions=(
        Action("Strike with Power", Attack("power", "power", damage="halved")),
        Action("Strike with Courage", Attack("courage", "courage", damage="halved")),
    ),
)
BASIC_SKILLS = (Holding("strike", STRIKE),)


class Ability(Struct, frozen=True):
    """One action of one thing that a fighter has."""

    id: str
    holding: Holding
    action: Action

    def affinity_bonus(self, user: Fighter) -> AffinityBonus:
        has_it = self.holding.entry.affinity in user.sheet.affinities
        return (self.action.with_affinity if has_it else None) or AffinityBonus()


def abilities_of(fighter: Fighter) -> list[Ability]:
    return [
        Ability(f"{holding.id}.{place}", holding, action)
        for holding in (*fighter.working, *BASIC_SKILLS)
        for place, action in enumerate(holding.entry.actions)
    ]


def _pool_parts(fighter: Fighter, stat: Rolled, dice: Stat, dice_name: str) -> list[Part]:
    return [Part(fighter.stat(stat).total, stat.title()), Part(fighter.stat(dice).total, dice_name)]


def attack_pool(user: Fighter, ability: Ability, attack: Attack) -> Sum:
    parts = _pool_parts(user, attack.roll, "attack_dice", "Attack Dice")
    parts += [Part(attack.dice, ability.action.name), Part(ability.affinity_bonus(user).dice, "affinity")]
    return Sum.of(parts)


def defence_pool(defender: Fighter, attack: Attack) -> Sum:
    return Sum.of(_pool_parts(defender, attack.against, "defense_dice", "Defense Dice"))
