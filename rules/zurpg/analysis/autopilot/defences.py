"""Reads what a fighter does about an attack: how it blunts the blow, and how it strikes back."""

from typing import NamedTuple

from rules.words import SECRET_ITEM
from rules.zurpg import language
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Moment
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine.evaluate import Context, amount_of, applies
from rules.zurpg.engine.sources import Kit, Source

GUARDING: tuple[language.Changeable, ...] = ("defense_dice", "armor", "damage_taken")
_STRIKING_BACK: tuple[language.Hook, ...] = ("was_hit", "defended", "blocked", "died")
_AT_THE_ATTACKER = ("other", "enemies", "everyone")
NO_LIMIT = 100_000


class Guard(NamedTuple):
    """Holds what a defender's modifiers do to one kind of blow."""

    defense_dice: int
    armor: int
    more_damage: int
    times: float
    at_most: int
    lasts: bool  # whether it holds whatever else happens in the battle


class StrikeBack(NamedTuple):
    source: Source
    trigger: language.Trigger
    damage: language.Damage

    @property
    def reflects(self) -> bool:
        amount = self.damage.amount
        return isinstance(amount, language.Measure) and amount.of in ("damage_before_armor", "amount")


def _is_secret(source: Source) -> bool:
    return source.name == SECRET_ITEM or bool(source.held and source.held.secret)


def _goes_by_the_blow_alone(modifier: language.Modifier) -> bool:
    conditions = (*modifier.when, *modifier.unless)
    return isinstance(modifier.add, int) and all(
        isinstance(each, language.Tagged | language.Using) for each in conditions
    )


def guard_of(battle: Battle, defender: Fighter, known: Kit, attacker: Fighter, blow: Moment) -> Guard:
    added, times, at_most, lasts = dict.fromkeys(GUARDING, 0), 1.0, NO_LIMIT, True
    for what in GUARDING:
        for source, modifier in known.modifiers.get(what, ()):
            lasts = lasts and _goes_by_the_blow_alone(modifier)
            context = Context(battle, defender, attacker, blow, source.ref)
            if not _is_secret(source) and applies(context, modifier):
                added[what] += amount_of(context, modifier.add)
                if what == "damage_taken":
                    times *= modifier.times
                    at_most = min(at_most, NO_LIMIT if modifier.at_most is None else modifier.at_most)
    return Guard(added["defense_dice"], added["armor"], added["damage_taken"], times, at_most, lasts)


def strike_backs(known: Kit, is_hidden: bool) -> list[StrikeBack]:
    """Lists what would hurt an attacker. Behind a veil, only Named Effects can be seen."""
    if (found := known.derived.get("strike-backs")) is None:
        found = known.derived["strike-backs"] = [
            StrikeBack(source, trigger, effect)
            for hook in _STRIKING_BACK
            for source, _, trigger in known.triggers.get(hook, ())
            for effect in trigger.effects
            if isinstance(effect, language.Damage) and effect.to in _AT_THE_ATTACKER
            if trigger.watch == "self" and not _is_secret(source)
        ]
    return [each for each in found if each.source.held and each.source.held.key in COMMON] if is_hidden else found


def hearts_for_magic(known: Kit) -> float:
    """Returns the damage that a fighter takes for each Magic that it spends, as when it is Cursed."""
    return sum(
        effect.amount.times
        for _, _, trigger in known.triggers.get("spent_magic", ())
        for effect in trigger.effects
        if isinstance(effect, language.Damage) and effect.to == "self" and trigger.watch == "self"
        if isinstance(effect.amount, language.Measure) and effect.amount.of == "amount"
    )
