"""Says what each kind of effect needs of its user, and what it may leave changed for the next."""

from dataclasses import dataclass
from typing import Literal, assert_never

from rules.zurpg import language


@dataclass(frozen=True)
class Traits:
    is_quiet: bool = False  # it changes nothing that a condition can ask about, and sets off no trigger
    may_kill: bool = False
    is_once: bool = False  # a second one finds nothing left to do
    # "dying": a dead user will do too, in a trigger that fires even if dead.
    user: Literal["any", "living", "dying"] = "any"


def traits_of(effect: language.Effect) -> Traits:
    match effect:
        case language.Damage() | language.Kill():
            return Traits(may_kill=True)
        case language.Siphon():
            return Traits(may_kill=True, user="living")
        case language.Perform() | language.FollowUp() | language.Repeat():
            return Traits(may_kill=True, user="dying")
        case language.Summon():
            return Traits(user="dying")
        case language.Transfer() | language.Steal():
            return Traits(user="living")
        case language.Cover() | language.Release():
            return Traits(is_once=True, user="living")
        case language.End() | language.Revive():
            return Traits(is_once=True)
        case language.Remove():
            return Traits(is_once=not effect.one)
        case language.Cancel() | language.Delay():
            return Traits(is_quiet=True, is_once=True)
        case language.Note() | language.Store() | language.RerollPoints() | language.ExtraAction():
            return Traits(is_quiet=True)
        case language.Adjust():
            return Traits(is_quiet=True)
        case language.Heal() | language.Drain() | language.Bonus() | language.Give():
            return Traits()
        case language.Leave() | language.Reroll() | language.Choose():
            return Traits()
        case _:
            assert_never(effect)
