"""Estimates what each effect of the language is worth to the autopilot, in Hearts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, assert_never

from rules.zurpg import language
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.language.terms import Stat

# To whoever has it, for a battle.
_STAT_WORTH: dict[Stat, float] = {
    "power": 0.45,
    "courage": 0.8,
    "wisdom": 0.35,
    "hearts": 0.7,
    "magic": 0.2,
    "attack_dice": 1.0,
    "defense_dice": 0.8,
    "armor": 1.3,
    "regen": 1.6,
    "magic_regen": 0.5,
}
_STATUS_WORTH = {
    "shield": 3.0,
    "thorns": 4.0,
    "disillusion": 3.0,
    "effect-block": 0.8,
    "liquid-armor": 0.4,
    "undead": 1.0,
    "hidden": 2.0,
    "camouflage": 0.2,
    "blinded": -4.5,
    "burned": -3.0,
    "penumbras-curse": -3.5,
    "immobilized": -3.0,
    "delayed": -1.5,
    "numbed": -2.0,
    "silenced": -1.5,
    "unfocused": -1.2,
    "cursed": -1.5,
    "sparking": 1.5,
}
_GUESS = 3  # for an amount that is read from the battle
_A_BATTLE = 4  # rounds


class Gift(NamedTuple):
    """Holds a status that an effect gives, with what it is worth to just anyone."""

    key: str
    status: language.Status
    rounds: int
    worth: float


@dataclass(slots=True)
class Benefit:
    """Holds what some effects do for whoever they reach.

    All but `good` are weighed against the battle as it stands.
    """

    good: float = 0  # below 0 if it does them harm
    hearts: int = 0
    magic: int = 0
    renewed: float = 0  # of Bonuses that would only replace those of an earlier use
    gives: list[Gift] = field(default_factory=list)
    transfers: list[Literal["hearts", "magic"]] = field(default_factory=list)
    removes: list[language.Remove] = field(default_factory=list)
    releases: bool = False
    covers: bool = False
    revives: bool = False
    attacks_again: bool = False
    depends: bool = False  # whether there is more to it than `good`
    name: str = field(default="", compare=False)  # of the action
    ref: str = field(default="", compare=False)  # of its entry


def _rounds(lasts: language.Lasts) -> int:
    if lasts == "battle":
        return _A_BATTLE
    return min(lasts, _A_BATTLE) if isinstance(lasts, int) else 1


def gift_of(key: str, status: language.Status, lasts: language.Lasts | None, otherwise: float) -> Gift:
    """`otherwise` is the worth of an entry's own status, if it has no bonuses to go by."""
    rounds = _rounds(lasts or status.lasts)
    if key in COMMON:
        worth = _STATUS_WORTH.get(key, -1.0) * min(2.0, rounds / _rounds(status.lasts))
    else:
        bonuses = sum(_STAT_WORTH.get(stat, 0) * amount for stat, amount in status.bonuses.items())
        worth = bonuses * (1.0 if rounds == _A_BATTLE else 0.6) or otherwise
    return Gift(key, status, rounds, worth)


def _size(amount: language.Amount) -> int:
    match amount:
        case int():
            return amount
        case language.Measure():
            return _GUESS if amount.times > 0 else -_GUESS
        case _:
            assert_never(amount)


def add_worth(
    benefit: Benefit, effect: language.Effect, statuses: Mapping[str, language.Status], is_friendly: bool
) -> None:
    """Adds one effect to the benefit. `statuses` are those of the effect's own entry."""
    match effect:
        case language.Heal():
            benefit.hearts += _size(effect.hearts)
            benefit.magic += _size(effect.magic)
        case language.Damage():
            benefit.good -= _size(effect.amount)
        case language.Siphon():
            benefit.good -= 1.6 * _size(effect.hearts) + 0.4 * _size(effect.magic)
        case language.Drain():
            benefit.good -= 0.3 * _size(effect.magic)
        case language.Transfer():
            benefit.transfers.append(effect.what)
        case language.Bonus():
            lasting = {"battle": 1.0, "turn": 0.45, "round": 0.45, "same": 0.6}.get(str(effect.lasts), 0.6)
            a_point = 0.5 if effect.stat == "same" else _STAT_WORTH.get(effect.stat, 0)
            if effect.replaces:
                benefit.renewed += _size(effect.amount) * lasting * a_point
            else:
                benefit.good += _size(effect.amount) * lasting * a_point
        case language.Give():
            status = COMMON.get(effect.status) or statuses[effect.status]
            benefit.gives.append(gift_of(effect.status, status, effect.lasts, 2.5 if is_friendly else -2.5))
        case language.Remove():
            benefit.removes.append(effect)
            if is_friendly and any(key not in COMMON for key in effect.statuses):
                benefit.good += 3
        case language.Release():
            benefit.releases = True
        case language.RerollPoints():
            benefit.good += 1.2 * effect.amount
        case language.ExtraAction():
            benefit.good += 7 if effect.combat else 1.5
        case language.Summon():
            benefit.good += 10
        case language.Steal() | language.Choose():
            benefit.good += 2 if is_friendly else -3
        case language.Kill() | language.Leave():
            benefit.good -= 15
        case language.Cover():
            if not effect.reverse:  # the autopilot never asks to be covered
                benefit.covers = True
        case language.Revive():
            benefit.revives = True
        case language.FollowUp() | language.Repeat() | language.Perform():
            benefit.attacks_again = True
        case language.Adjust() | language.Cancel() | language.Delay() | language.Reroll() | language.Store():
            pass  # these stand only in triggers, and the autopilot weighs only actions
        case language.End() | language.Note():
            pass  # what is lost by the one, or the DM makes of the other, cannot be told from the effect
        case _:
            assert_never(effect)
    recovers = benefit.hearts or benefit.magic or benefit.transfers
    benefit.depends = bool(recovers or benefit.renewed or benefit.gives or benefit.removes or benefit.releases)


def benefit_of(
    effects: Iterable[language.Effect], statuses: Mapping[str, language.Status], is_friendly: bool
) -> Benefit:
    benefit = Benefit()
    for effect in effects:
        add_worth(benefit, effect, statuses, is_friendly)
    return benefit
