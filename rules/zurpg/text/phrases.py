"""Puts the language's amounts, tags and conditions into words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import assert_never

from rules.words import counted, label, listed, punctuated, signed
from rules.zurpg import language
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.language.terms import AFFINITIES, STATS

_TAGS: dict[str, str] = {
    "attack": "a Combat Action",
    "support": "a Support Action",
    "contest": "a contest",
    "single": "aimed at one target",
    "multiple": "aimed at several",
    "self": "aimed at its user",
    "field": "aimed at the field",
    "spell": "a spell",
    "weapon": "from a weapon",
    "tool": "from a tool",
    "consumable": "from a consumable",
    "one_handed": "one-handed",
    "two_handed": "two-handed",
    "charged": "a charge-up move",
    "counter": "a counterattack",
    "additive": "additive in its damage",
    "halved": "Halved",
    "neutral": "Neutral Damage",
    "effect": "Effect Damage",
    "move": "movement",
    "steal": "a theft",
    "spot_check": "a Spot Check",
    "sneak_up": "a Sneak-Up",
    "jump": "a jump",
    "fall": "a fall",
    "lift": "a lift",
    "attack_roll": "made by you",
    "defence_roll": "made against you",
    "boost": "a gain",
    "penalty": "a penalty",
    "this": "from this",
    **{str(stat): f"rolled with {label(stat)}" for stat in STATS},
    **{str(affinity): label(affinity) for affinity in AFFINITIES},
}
_FORBIDDEN = {
    "move": "moving",
    "melee": "melee attacks",
    "ranged": "ranged attacks",
    "spell": "spells",
    "weapon": "weapons",
    "attack": "attacks",
}
_SINGULAR = {"dice": "die", "successes": "success"}
_THIRD_PERSON = {"are": "is", "have": "has", "may": "may", "wish": "wishes"}


def titled(title: str, text: str) -> str:
    return f"{punctuated(title, ':')} {text}" if title else text


def possessive(who: str) -> str:
    return "your" if who == "you" else f"{who}'s"


def does(who: str, verb: str) -> str:
    """Says "you take", or "the target takes"."""
    return f"{who} {verb if who == 'you' else _THIRD_PERSON.get(verb, verb + 's')}"


def describe_damage(line: str) -> str:
    if line == "none":
        return "no damage"
    if line == "halved":
        return "damage halved"
    if line.endswith(" neutral"):
        return f"{line.split()[0]} Neutral Damage"
    return f"{line} damage, whatever the margin" if line.isdigit() else f"damage {signed(int(line))}"


def describe_bonus(amount: int, stat: str) -> str:
    """Puts a bonus into words. An Initiative bonus changes the die, and Regen below 0 is Bleeding (C4, B2)."""
    if stat == "initiative":
        return f"{signed(amount)} {'side' if abs(amount) == 1 else 'sides'} on the Initiative die"
    if stat.endswith("regen"):
        return f"{label(stat) if amount > 0 else label(stat).replace('Regen', 'Bleeding')} ×{abs(amount)}"
    return f"{signed(amount)} {label(stat)}"


def describe_forbidden(tags: Iterable[str]) -> str:
    return listed(f"no {_FORBIDDEN.get(tag) or 'action that is ' + _TAGS.get(tag, tag)}" for tag in tags)


def describe_tags(tags: Iterable[str], last: str = "or") -> str:
    return listed((_TAGS.get(tag, tag) for tag in tags), last)


def describe_lasts(lasts: language.Lasts) -> str:
    if isinstance(lasts, int):
        return f"for {counted(lasts, 'round')}"
    return "for the battle" if lasts == "battle" else f"until the {lasts} ends"


def _state(condition: language.State) -> tuple[str, str]:
    match condition.state:
        case "covering":
            return "are", "covering someone"
        case "covered":
            return "are", "covered"
        case "charging":
            return "are", "charging"
        case "own_turn":
            return "are", "taking a turn"
        case "free_hand":
            return "have", "a free hand"
        case "shield":
            return "have", "a shield"
        case "equipped":
            return "have", "something equipped"
        case _:
            assert_never(condition.state)


@dataclass(frozen=True)
class Phrases:
    """Names things in one ability's text: the other party, the moment's number, and the entry's own statuses."""

    statuses: Mapping[str, language.Status] = field(default_factory=dict)
    other: str = "the target"
    amount_name: str = "that amount"
    it: str = "it"  # what is happening
    stat_is: str = "rolled with"  # what a stat's tag means here
    me: str = "you"
    has_giver: bool = False  # as a status has
    giver: str = "whoever gave this"

    def who(self, whose: language.Whose) -> str:
        return self.me if whose == "self" else self.other

    def status(self, key: str) -> str:
        found = COMMON.get(key) or self.statuses.get(key)
        return found.name if found else label(key.replace("-", " "))

    def _quantity(self, measure: language.Measure) -> str:
        whose = possessive(self.who(measure.whose))
        match measure.of:
            case "hearts":
                return f"{whose} maximum Hearts"
            case "magic":
                return f"{whose} maximum Magic"
            case "hearts_left":
                return f"{whose} Hearts"
            case "hearts_lost":
                return f"{whose} missing Hearts"
            case "magic_left":
                return f"{whose} Magic"
            case "bleeding":
                return f"{whose} Bleeding"
            case "affinities":
                return f"{whose} number of affinities"
            case "side_size":
                return f"the number on {whose} side"
            case "enemies":
                return f"the number of {whose} enemies"
            case "stacks":
                return f"{whose} stacks of {self.status(measure.status or '')}"
            case "copies":
                return f"{whose} number of these"
            case "round":
                return "the round's number"
            case "amount":
                return self.amount_name
            case "damage_before_armor":
                return "the hit's damage before Armor"
            case "successes":
                return f"{whose} successes"
            case "margin":
                return "the margin"
            case "magic_cost":
                return "its Magic cost"
            case "power" | "courage" | "wisdom" | "attack_dice" | "defense_dice":
                return f"{whose} {label(measure.of)}"
            case "armor" | "initiative" | "regen" | "magic_regen":
                return f"{whose} {label(measure.of)}"
            case _:
                assert_never(measure.of)

    def _measure(self, measure: language.Measure) -> str:
        text = self._quantity(measure)
        times = abs(measure.times)
        text = {1.0: text, 0.5: f"half {text}", 2.0: f"twice {text}"}.get(times, f"{times:g} × {text}")
        text += f" (at most {measure.at_most})" if measure.at_most is not None else ""
        text = f"minus {text}" if measure.times < 0 else text
        return f"{text} {signed(measure.plus)}" if measure.plus else text

    def amount(self, amount: language.Amount) -> str:
        match amount:
            case int():
                return str(amount).replace("-", "−")
            case language.Measure():
                return self._measure(amount)
            case _:
                assert_never(amount)

    def count(self, amount: language.Amount, one: str, many: str = "") -> str:
        """Says "3 Hearts", or "Hearts equal to your Armor"."""
        if isinstance(amount, int):
            return counted(amount, one, many or one)
        return f"{many or one} equal to {self.amount(amount)}"

    def change(self, amount: language.Amount, what: str) -> str:
        """Says "+3 dice", or "extra dice equal to your Armor"."""
        if not isinstance(amount, int):
            return f"extra {self.count(amount, what)}"
        one = " ".join(_SINGULAR.get(word, word) for word in what.split())
        return f"{signed(amount)} {one if abs(amount) == 1 else what}"

    def condition(self, condition: language.Condition) -> str:
        match condition:
            case language.Tagged(tags):
                stats = [
                    label(tag).replace("Regen", f"Regen or {label(tag).replace('Regen', 'Bleeding')}")
                    for tag in tags
                    if tag in STATS
                ]
                rest = [describe_tags(others)] if (others := [tag for tag in tags if tag not in STATS]) else []
                return f"{self.it} is " + " or ".join(
                    [*rest, *([f"{self.stat_is} {listed(stats, 'or')}"] if stats else [])]
                )
            case language.Using(name):
                return f"{self.it} is from {name}"
            case language.Compare(language.Measure(of="hearts_lost", whose=whose, times=1, plus=0), None, 0):
                return f"{does(self.who(whose), 'are')} unhurt"
            case language.Compare(value, at_least, at_most):
                bounds = [(word, n) for word, n in (("least", at_least), ("most", at_most)) if n is not None]
                text = self.amount(value)
                verb = "are" if text.endswith(("Hearts", "successes", "Dice")) else "is"
                return f"{text} {verb} {listed(f'at {word} {self.amount(n)}' for word, n in bounds)}"
            case language.Either(conditions):
                return f"either {' or '.join(map(self.condition, conditions))}"
            case language.Has(status):
                return f"{does(self.who(condition.who), 'have')} {self.status(status)}"
            case language.Attuned(affinity):
                return f"{does(self.who(condition.who), 'have')} the {label(affinity)} affinity"
            case language.State():
                verb, how = _state(condition)
                return f"{does(self.who(condition.who), verb)} {how}"
            case _:
                assert_never(condition)

    def guard(self, guarded: language.Guarded) -> str:
        """Says ", if this and that, unless the other", or nothing."""

        def joined(conditions: tuple[language.Condition, ...], word: str) -> str:
            said = [self.condition(condition) for condition in conditions]
            if any(" or " in each for each in said):  # whole clauses, or the grouping is lost
                return f", {word} ".join(said)
            for n in range(len(said) - 1, 0, -1):
                if said[n - 1].startswith(f"{self.it} is "):
                    said[n] = said[n].removeprefix(f"{self.it} is ")
            return f" {word} ".join(said)

        when, unless = joined(guarded.when, "and"), joined(guarded.unless, "or")
        return (f", if {when}" if when else "") + (f", unless {unless}" if unless else "")
