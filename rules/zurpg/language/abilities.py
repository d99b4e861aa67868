"""Defines actions, triggers, modifiers and statuses: the things that have effects."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from rules.record import Record
from rules.zurpg.language.amounts import (
    Amount,
    Count,
    Few,
    Key,
    Lasts,
    Multiplier,
    Name,
    Signed,
)
from rules.zurpg.language.conditions import Condition, Guarded
from rules.zurpg.language.effects import (
    Attack,
    Effect,
)
from rules.zurpg.language.terms import Affinity, Stat, Tag


class AffinityBonus(Record):
    """Holds what a user who has the entry's affinity gets besides (C7)."""

    dice: Signed = 0
    damage: Signed = 0
    effects: tuple[Effect, ...] = ()


class Limit(Record):
    per: Literal["turn", "round", "battle"]
    times: Few = 1
    shared: Literal["none", "entry", "side"] = "none"  # with the entry's other abilities, or with allies


class Action(Guarded):
    """Describes a Combat Action if it has an attack, else a Support Action (T2)."""

    name: Name
    attack: Attack | None = None
    then: tuple[Attack, ...] = ()  # further rolls of the same attack
    wins_needed: Few | None = None  # the effects come once, if this many rolls are won
    # It strikes nobody and uses plain stats. Its effects need a win against all, or their average (K3, K4).
    contest: Literal["none", "all", "average"] = "none"
    targets: Literal["one", "several", "all", "self", "ally", "enemy", "anyone", "fallen", "field"] = "one"
    count: Few = 2  # for "several"
    aim_when: tuple[Condition, ...] = ()
    speed: Literal["action", "free", "any_time", "outside"] = "action"
    magic: Count = 0
    charge: Annotated[int, Meta(ge=0, le=20)] = 0
    limit: Limit | None = None
    tags: tuple[Tag, ...] = ()
    countered: Literal["always", "at_range", "never"] = "always"
    effects: tuple[Effect, ...] = ()
    further_effects: tuple[tuple[Effect, ...], ...] = ()  # numbered EFFECT entries after the first (N2)
    on_miss: tuple[Effect, ...] = ()
    with_affinity: AffinityBonus | None = None

    def __post_init__(self) -> None:
        if self.attack and self.targets not in ("one", "several", "all"):
            raise ValueError("an attack aims at one enemy, several or all")
        if self.attack and self.speed == "outside":
            raise ValueError("an attack is made in battle")
        if not self.attack and (self.then or self.on_miss or self.wins_needed or self.contest != "none"):
            raise ValueError("only an attack has rolls to win or miss")

    @property
    def rolls(self) -> list[Attack]:
        if self.attack and self.attack.hits == 1 and not self.then:
            return [self.attack]
        return [attack for attack in (self.attack, *self.then) if attack for _ in range(attack.hits)]


# What applies by itself.

Hook = Literal[
    "battle_start",
    "round_start",
    "round_end",
    "turn_start",
    "turn_end",
    "charged",
    "spent_magic",
    "declaring",
    "acting",
    "targeted",
    "attacking",
    "rolled_against",
    "losing",
    "hitting",
    "being_hit",
    "receiving_effect",
    "hit",
    "was_hit",
    "missed",
    "blocked",
    "defended",
    "attacked",
    "countering",
    "taking_damage",
    "damaged",
    "dealt_damage",
    "lost_hearts",
    "recovered",
    "gained_bonus",
    "stat_fell",
    "killed",
    "died",
]
CLOCK_HOOKS: tuple[Hook, ...] = ("battle_start", "round_start", "round_end", "turn_start", "turn_end")


class Chance(Record):
    die: Annotated[int, Meta(ge=2, le=100)]
    faces: Annotated[tuple[int, ...], Meta(min_length=1)] = (1,)

    def __post_init__(self) -> None:
        if not all(1 <= face <= self.die for face in self.faces):
            raise ValueError(f"a die of {self.die} sides has no such face")


class Trigger(Guarded):
    on: Hook
    effects: Annotated[tuple[Effect, ...], Meta(min_length=1)]
    # If not "self", it answers what happens to others, and "other" is the one that it happened to.
    watch: Literal["self", "ally", "enemy", "anyone"] = "self"
    optional: bool = False
    magic: Amount = 0
    chance: Chance | None = None
    limit: Limit | None = None
    even_if_dead: bool = False


Changeable = Literal[
    Stat,
    "initiative_dice",
    "dice",
    "contest_dice",
    "check_dice",
    "check_successes",
    "successes",
    "damage",
    "damage_taken",
    "magic_cost",
    "bonus_received",
    "healing_received",
    "effect_size",
]


class Modifier(Guarded):
    change: Changeable
    add: Amount = 0
    times: Multiplier = 1
    at_most: Count | None = None


Quirk = Literal[
    "no_modifiers",
    "no_recovery",
    "no_bonus_turn",
    "armor_stops_neutral",
    "worse_defence",
    "cannot_die",
    "must_attack_giver",
    "must_use_this",
    "unseen",
]


class Abilities(Record, kw_only=True):
    """Holds what an entry or a status does for whoever has it."""

    bonuses: dict[Stat, Signed] = {}
    actions: tuple[Action, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    quirks: tuple[Quirk, ...] = ()
    forbids: tuple[Tag, ...] = ()  # actions with any of these tags
    resists: tuple[Key, ...] = ()  # statuses, or whole categories


class Status(Abilities):
    """Describes a Named Effect, a Field Effect, a mode, or a status of an ability's own."""

    name: Name
    category: Affinity | None = None
    field: bool = False
    lasts: Lasts = "battle"
    stacks: Few = 1
    upkeep: Count = 0  # Magic at each round start; it makes this a mode, which ends with its item
    dismiss: bool = False  # its bearer may end it freely on their own turn
    ends_with_giver: bool = False
