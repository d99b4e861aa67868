"""Says what the engine and the editor must know of each type of effect, besides how to play it."""

from dataclasses import dataclass
from typing import assert_never

from cachetools import cached

from rules.zurpg import language


@dataclass(frozen=True, slots=True)
class Properties:
    is_aimed: bool = True  # else it acts on its owner, or on what is happening, whoever `to` names
    steers: bool = False  # it changes what is happening to all targets at once, so cannot ask about one of several
    needs_two: bool = False  # it passes between its owner and someone else
    needs_a_battle: bool = False
    can_be_blocked: bool = True  # else it puts nothing on a fighter for Effect Block and its like to cancel (P5)


@cached({}, key=type)
def properties_of(effect: language.Effect) -> Properties:
    """Returns the properties of an effect's type.

    The engine asks at every step, so the answer is kept by type. It must not depend on the effect's fields.
    """
    match effect:
        case language.Damage() | language.Heal() | language.Drain() | language.Revive() | language.Kill():
            return Properties()
        case language.Bonus() | language.Give() | language.Remove() | language.RerollPoints() | language.Choose():
            return Properties()
        case language.Siphon() | language.Transfer():
            return Properties(needs_two=True)
        case language.ExtraAction() | language.Release():
            return Properties(needs_a_battle=True)
        case language.Leave():
            return Properties(needs_a_battle=True, can_be_blocked=False)
        case language.Steal():
            return Properties(needs_two=True, needs_a_battle=True)
        case language.Cover() | language.FollowUp() | language.Perform():
            return Properties(needs_two=True, needs_a_battle=True, can_be_blocked=False)
        case language.Repeat():
            return Properties(needs_two=True, can_be_blocked=False)
        case language.End() | language.Store() | language.Note():
            return Properties(is_aimed=False)
        case language.Summon():
            return Properties(is_aimed=False, needs_a_battle=True)
        case language.Adjust() | language.Cancel() | language.Delay() | language.Reroll():
            return Properties(is_aimed=False, steers=True)
        case _:
            assert_never(effect)


def is_the_owners(effect: language.Effect) -> bool:
    """Tells whether an effect in a choice that is put to someone else is played as if there were no choice."""
    return effect.to == "other" or not properties_of(effect).is_aimed
