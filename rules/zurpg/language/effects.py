"""Defines the effects that an ability may have."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from msgspec import Meta

from rules.record import Record
from rules.zurpg.language.amounts import (
    DAMAGE_LINE,
    Amount,
    Few,
    Key,
    Lasts,
    Multiplier,
    Name,
    Rounds,
    Signed,
    Text,
)
from rules.zurpg.language.conditions import Guarded
from rules.zurpg.language.terms import Affinity, Reach, Rolled, Stat, Tag


class Attack(Record):
    roll: Rolled = "courage"
    against: Rolled = "courage"
    dice: Amount = 0
    damage: Annotated[str, Meta(pattern=DAMAGE_LINE)] = "+0"
    reach: Reach = "melee"
    defence_dice: Signed = 0
    hits: Few = 1

    @property
    def grows_with_margin(self) -> bool:
        return self.damage[0] in "+-" or self.damage == "halved"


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
GROUPS = ("allies", "other_allies", "enemies", "everyone", "kin")
PICKED = ("an_ally", "an_enemy", "another_enemy", "a_fallen")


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
    """The target loses Magic, which is not spending it (N7)."""

    magic: Amount


class Transfer(Verb):
    """Gives the target as much of the user's own Hearts or Magic as the user chooses."""

    what: Literal["hearts", "magic"]


class Bonus(Verb):
    """Changes a stat (B1).

    "same" is the stat defended with, or the stat and duration of the Bonus that it answers.
    """

    stat: Literal[Stat, "same"]
    amount: Amount
    lasts: Rounds | Literal["turn", "round", "battle", "same"] = "battle"
    replaces: bool = False  # takes the place of earlier Bonuses from this ability


class Give(Verb):
    status: Key
    lasts: Lasts | None = None  # None: as the status says


class Remove(Verb):
    """Ends the statuses named, and the Named Effects of these categories: all of them, or `one` by choice."""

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
    """Makes an attack of the user's choice that needs no charge, at once and without an action."""

    tags: tuple[Tag, ...] = ()
    dice: Amount = 0
    successes: Amount = 0


class Perform(Verb):
    """Makes this attack, at once and without an action."""

    attack: Attack
    effects: tuple[Effect, ...] = ()


class Branch(Record):
    name: Name
    effects: tuple[Effect, ...] = ()


class Choose(Verb):
    """Lets whoever it is aimed at pick one option, and be the target of its effects.

    The first is the safe answer.
    """

    options: Annotated[tuple[Branch, ...], Meta(min_length=2)]


WITHHELD = "…"  # in place of a note's text, for anyone but the DM


class Note(Verb):
    """Shows the DM, at this moment, what the language cannot say."""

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
