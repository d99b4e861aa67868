"""The ability language: trigger + conditions + limit + cost -> effects. docs/abilities.md explains it."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from msgspec import Meta

from rules.record import Record
from rules.zurpg.terms import Affinity, Reach, Rolled, Stat, Tag

MAX_NAME = 60
MAX_TEXT = 1000
MAX_MODIFIER = 99
KEY = r"^[a-z0-9-]{1,40}\Z"
DAMAGE_LINE = r"^([+-]?[0-9]{1,3}|[0-9]{1,3} neutral|halved|none)\Z"

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Key = Annotated[str, Meta(pattern=KEY)]
Text = Annotated[str, Meta(max_length=MAX_TEXT)]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Few = Annotated[int, Meta(ge=1, le=20)]
Signed = Annotated[int, Meta(ge=-MAX_MODIFIER, le=MAX_MODIFIER)]
Times = Annotated[float, Meta(ge=-10, le=10)]
Multiplier = Annotated[float, Meta(ge=0, le=10)]
Rounds = Annotated[int, Meta(ge=1, le=99)]
# A number of rounds (T5), or until the end of this turn, this round or the battle.
Lasts = Rounds | Literal["turn", "round", "battle"]


def read_damage_line(typed: str) -> str:
    """H2: a damage line as people write it, in the form that an entry stores."""
    line = " ".join(typed.lower().replace("−", "-").replace("–", "-").split()).removesuffix(" damage")
    line = re.sub(r"^([+-]) ", r"\1", line)
    if not re.match(DAMAGE_LINE, line):
        raise ValueError(f"“{typed}” is not a damage line. Write +2, -1, 8, halved, none or 3 neutral.")
    return line


# Amounts. "self" has the ability; "other" is its target, or the other party to what triggered it.

Whose = Literal["self", "other"]
Quantity = Literal[
    Stat,
    "hearts_left",
    "hearts_lost",
    "magic_left",
    "bleeding",
    "affinities",
    "side_size",
    "enemies",
    "stacks",
    "copies",
    "round",
    "amount",
    "damage_before_armor",
    "successes",
    "margin",
    "magic_cost",
]


class Measure(Record):
    """A number read from the battle: `of` times `times`, rounded toward zero, plus `plus`."""

    of: Quantity
    whose: Whose = "self"
    status: Key | None = None  # for "stacks"
    times: Times = 1
    plus: Signed = 0
    at_most: Count | None = None

    def __post_init__(self) -> None:
        if (self.of == "stacks") != (self.status is not None):
            raise ValueError("stacks, and nothing else, names a status")

    @property
    def tells_of_other(self) -> bool:
        return self.whose == "other" or self.of in ("margin", "amount", "damage_before_armor", "magic_cost")


Amount = Annotated[int, Meta(ge=-9999, le=9999)] | Measure


# Conditions.


class _Condition(Record, tag_field="is", tag=str.lower):
    pass


class Tagged(_Condition):
    """What is happening has one of these tags."""

    tags: Annotated[tuple[Tag, ...], Meta(min_length=1)]


class Has(_Condition):
    status: Key
    who: Whose = "self"


class Compare(_Condition):
    value: Measure
    at_least: Amount | None = None
    at_most: Amount | None = None

    def __post_init__(self) -> None:
        if self.at_least is None and self.at_most is None:
            raise ValueError("a comparison needs at_least or at_most")


class State(_Condition):
    state: Literal["covering", "covered", "charging", "own_turn", "free_hand", "shield", "equipped"]
    who: Whose = "self"


class Attuned(_Condition):
    affinity: Affinity
    who: Whose = "self"


class Using(_Condition):
    """What is happening comes from the entry with this name."""

    name: Name


class Either(_Condition):
    of: Annotated[tuple[Condition, ...], Meta(min_length=2)]


Condition = Tagged | Has | Compare | State | Attuned | Using | Either


class Guarded(Record, kw_only=True):
    """Applies if every condition in `when` holds, and none in `unless`."""

    when: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()


# Effects.

Who = Literal[
    "other",
    "self",
    "giver",
    "allies",
    "other_allies",
    "enemies",
    "everyone",
    "kin",
    "an_ally",
    "an_enemy",
    "another_enemy",
    "a_fallen",
]


def _snake(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Verb(Guarded, tag_field="do", tag=_snake, kw_only=True):
    to: Who = "other"


class Damage(Verb):
    amount: Amount
    neutral: bool = True


class Heal(Verb):
    hearts: Amount = 0
    magic: Amount = 0


class Siphon(Verb):
    hearts: Amount = 0
    magic: Amount = 0


class Drain(Verb):
    """Magic that is lost, which is not spending it (N7)."""

    magic: Amount


class Transfer(Verb):
    """The user gives as much of their own as they choose."""

    what: Literal["hearts", "magic"]


class Bonus(Verb):
    """B1. "same" is the stat that was defended with, or the stat and the duration of the Bonus that it answers."""

    stat: Literal[Stat, "same"]
    amount: Amount
    lasts: Rounds | Literal["turn", "round", "battle", "same"] = "battle"
    replaces: bool = False  # takes the place of earlier Bonuses from this ability


class Give(Verb):
    status: Key
    lasts: Lasts | None = None  # None: as the status says


class Remove(Verb):
    """The statuses named, and the Named Effects of these categories: all of them, or `one` by choice."""

    statuses: tuple[Key, ...] = ()
    categories: tuple[Affinity, ...] = ()
    one: bool = False
    bonuses: Literal["none", "penalties", "boosts"] = "none"


class End(Verb):
    """The status or the item that has this ability is used up."""


class Revive(Verb):
    hearts: Amount = 1


class Kill(Verb):
    pass


class Leave(Verb):
    pass


class RerollPoints(Verb):
    amount: Few = 1
    temporary: bool = True


class ExtraAction(Verb):
    combat: bool = False


class Cover(Verb):
    reverse: bool = False


class Steal(Verb):
    pass


class Summon(Verb):
    """A fresh copy of the user joins its side."""


class Store(Verb):
    """Keeps the statuses and Bonuses that the attack gives, for `release`."""

    at_most: Few = 3


class Release(Verb):
    pass


class Adjust(Verb):
    """Changes the roll or the damage that is about to happen."""

    dice: Amount = 0
    successes: Amount = 0
    defend_with: Rolled | None = None
    damage: Amount = 0
    times: Multiplier = 1
    at_most: Amount | None = None


class Cancel(Verb):
    """Stops what is about to happen."""


class Delay(Verb):
    turns: Few = 2


class Reroll(Verb):
    pass


class Repeat(Verb):
    """This attack strikes someone else too, with the successes that it rolled."""

    successes: Amount = 0


class FollowUp(Verb):
    """An attack of the user's choice that needs no charge, at once and without an action."""

    tags: tuple[Tag, ...] = ()
    dice: Amount = 0
    successes: Amount = 0


class Perform(Verb):
    """This attack, at once and without an action."""

    attack: Attack
    effects: tuple[Effect, ...] = ()


class Branch(Record):
    name: Name
    effects: tuple[Effect, ...] = ()


class Choose(Verb):
    """Whoever it is aimed at picks one. The first is the safe answer."""

    options: Annotated[tuple[Branch, ...], Meta(min_length=2)]


class Note(Verb):
    """What the language cannot say: shown to the DM at this moment."""

    text: Text


Effect = (
    Damage
    | Heal
    | Siphon
    | Drain
    | Transfer
    | Bonus
    | Give
    | Remove
    | End
    | Revive
    | Kill
    | Leave
    | RerollPoints
    | ExtraAction
    | Cover
    | Steal
    | Summon
    | Store
    | Release
    | Adjust
    | Cancel
    | Delay
    | Reroll
    | Repeat
    | FollowUp
    | Perform
    | Choose
    | Note
)


# Actions.


class Attack(Record):
    roll: Rolled = "courage"
    against: Rolled = "courage"
    dice: Amount = 0
    damage: Annotated[str, Meta(pattern=DAMAGE_LINE)] = "+0"
    reach: Reach = "melee"
    defence_dice: Signed = 0
    hits: Few = 1


class AffinityBonus(Record):
    """C7: what a user who has the entry's affinity gets besides."""

    dice: Signed = 0
    damage: Signed = 0
    effects: tuple[Effect, ...] = ()


class Limit(Record):
    per: Literal["turn", "round", "battle"]
    times: Few = 1
    shared: Literal["none", "entry", "side"] = "none"  # with the entry's other abilities, or with allies


class Action(Guarded):
    """A Combat Action if it has an attack, else a Support Action (T2)."""

    name: Name
    attack: Attack | None = None
    then: tuple[Attack, ...] = ()  # further rolls of the same attack
    wins_needed: Few | None = None  # the effects come once, if this many rolls are won
    # K3, K4: it strikes nobody and uses plain stats. Its effects need a win against all, or their average.
    contest: Literal["none", "all", "average"] = "none"
    targets: Literal["one", "several", "all", "self", "ally", "enemy", "anyone", "fallen", "field"] = "one"
    count: Few = 2  # for "several"
    aim_when: tuple[Condition, ...] = ()
    speed: Literal["action", "free", "any_time"] = "action"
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
        if not self.attack and (self.then or self.on_miss or self.wins_needed or self.contest != "none"):
            raise ValueError("only an attack has rolls to win or miss")

    @property
    def rolls(self) -> list[Attack]:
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


class Chance(Record):
    die: Annotated[int, Meta(ge=2, le=100)]
    faces: Annotated[tuple[int, ...], Meta(min_length=1)] = (1,)

    def __post_init__(self) -> None:
        if not all(1 <= face <= self.die for face in self.faces):
            raise ValueError(f"a d{self.die} has no such face")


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
    """What an entry or a status does for whoever has it."""

    bonuses: dict[Stat, Signed] = {}
    actions: tuple[Action, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    quirks: tuple[Quirk, ...] = ()
    forbids: tuple[Tag, ...] = ()  # actions with any of these tags
    resists: tuple[Key, ...] = ()  # statuses, or whole categories


class Status(Abilities):
    """A Named Effect, a Field Effect, a mode, or a status of an ability's own."""

    name: Name
    category: Affinity | None = None
    field: bool = False
    lasts: Lasts = "battle"
    stacks: Few = 1
    upkeep: Count = 0  # Magic at each round start; it makes this a mode, which ends with its item
    dismiss: bool = False  # its bearer may end it freely on their own turn
    ends_with_giver: bool = False
