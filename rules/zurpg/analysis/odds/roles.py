"""Says what each effect and each amount of the language means to the odds."""

from functools import lru_cache
from typing import Literal, assert_never

from rules.zurpg import language
from rules.zurpg.language.validation import within

# An effect may cancel or adjust the attack, upset it in a way that the odds can only name, or hurt besides.
Role = Literal["cancels", "adjusts", "upsets", "hurts"]
# The odds go through every margin, but not through every pair of results that makes it.
DiceResult = Literal["margin", "successes"]


def role_of(effect: language.Effect) -> Role | None:
    """Returns the part that an effect plays in the odds, or None if they take no account of it."""
    match effect:
        case language.Cancel():
            return "cancels"
        case language.Adjust():
            return "adjusts"
        case language.Delay() | language.Reroll():
            return "upsets"
        case language.Damage() | language.Siphon() | language.Kill():
            return "hurts"
        case language.Perform() | language.FollowUp() | language.Repeat():
            return "hurts"
        case language.Heal() | language.Drain() | language.Transfer() | language.Revive() | language.Steal():
            return None
        case language.Bonus() | language.Give() | language.Remove() | language.Store() | language.Release():
            return None
        case language.RerollPoints() | language.ExtraAction() | language.Cover() | language.Summon():
            return None
        case language.End() | language.Leave() | language.Choose() | language.Note():
            return None
        case _:
            assert_never(effect)


def _result_behind(quantity: language.Quantity) -> DiceResult | None:
    match quantity:
        case "margin" | "amount" | "damage_before_armor":
            return "margin"
        case "successes":
            return "successes"
        case "hearts_left" | "hearts_lost" | "magic_left" | "bleeding" | "affinities" | "stacks" | "copies":
            return None
        case "side_size" | "enemies" | "round" | "magic_cost":
            return None
        case "power" | "courage" | "wisdom" | "hearts" | "magic":
            return None
        case "attack_dice" | "defense_dice" | "armor" | "initiative" | "regen" | "magic_regen":
            return None
        case _:
            assert_never(quantity)


@lru_cache(4096)
def results_read_by(ability: language.Trigger | language.Modifier) -> frozenset[DiceResult]:
    """Finds the results of the dice that any of its amounts or conditions depends on."""
    measures = (piece for piece in within(ability) if isinstance(piece, language.Measure))
    return frozenset(result for measure in measures if (result := _result_behind(measure.of)))
