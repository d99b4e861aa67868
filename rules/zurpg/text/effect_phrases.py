"""Puts the language's effects into words."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import assert_never

from rules.words import counted, label, listed, signed
from rules.zurpg import language
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.language.effects import GROUPS, WITHHELD
from rules.zurpg.language.properties import is_the_owners
from rules.zurpg.text.phrases import (
    Phrases,
    describe_bonus,
    describe_damage,
    describe_lasts,
    describe_tags,
    does,
    possessive,
)

_CANCELLED = {
    "acting": "the action fails",
    "targeted": "the attack is dodged",
    "rolled_against": "that defender is spared",
    "being_hit": "the attack's effects on that defender are cancelled",
    "receiving_effect": "that effect is cancelled",
    "taking_damage": "no Hearts are lost",
}


def describe_attack(phrases: Phrases, attack: language.Attack, with_damage: bool = True) -> str:
    is_number = isinstance(attack.dice, int)
    dice = f" {phrases.change(attack.dice, 'dice')}" if attack.dice and is_number else ""
    dice += f" (with {phrases.change(attack.dice, 'dice')})" if not is_number else ""
    against = f" {phrases.change(attack.defence_dice, 'dice')}" if attack.defence_dice else ""
    text = f"{label(attack.roll)}{dice} against {label(attack.against)}{against}"
    text += f", {describe_damage(attack.damage)}" if with_damage else ""
    return text + (f", rolled {attack.hits} times" if attack.hits > 1 else "")


def _both(phrases: Phrases, hearts: language.Amount, magic: language.Amount) -> str:
    said = [
        phrases.count(hearts, "Heart", "Hearts") if hearts else "",
        phrases.count(magic, "Magic") if magic else "",
    ]
    return listed(filter(None, said)) or "nothing"


def _bonus(phrases: Phrases, effect: language.Bonus, hook: str) -> str:
    stat, amount = effect.stat, effect.amount
    if stat == "same":
        size = signed(amount) if isinstance(amount, int) else phrases.amount(amount)
        which = "same stat" if hook in ("gained_bonus", "stat_fell") else "stat that was defended with"
        text = f"{size} in the {which}"
    elif stat in ("hearts", "magic") or not isinstance(amount, int):
        text = phrases.change(amount, f"maximum {label(stat)}" if stat in ("hearts", "magic") else label(stat))
    else:
        text = describe_bonus(amount, stat)
    if effect.lasts != "battle":
        text += " for as long" if effect.lasts == "same" else f" {describe_lasts(effect.lasts)}"
    return text + (", in place of the last" if effect.replaces else "")


def _removal(phrases: Phrases, effect: language.Remove) -> str:
    things = [phrases.status(key) for key in effect.statuses]
    if effect.categories:
        things.append(
            f"{'one' if effect.one else 'every'} {listed(map(label, effect.categories), 'or')} Named Effect"
        )
    text = listed(things, "or" if effect.one else "and")
    bonuses = {"none": "", "penalties": "every negative Bonus", "boosts": "every positive Bonus"}[effect.bonuses]
    return listed(filter(None, [text, bonuses])) or "nothing"


def _adjustment(phrases: Phrases, effect: language.Adjust) -> str:
    roll = [phrases.change(n, what) for n, what in ((effect.dice, "dice"), (effect.successes, "successes")) if n]
    said = [f"the roll gets {listed(roll)}"] if roll else []
    said += [f"the defence rolls {label(effect.defend_with)}"] if effect.defend_with else []
    said += [f"it does {phrases.change(effect.damage, 'damage')}"] if effect.damage else []
    if effect.times != 1:
        said.append(
            "the damage is halved" if effect.times == 0.5 else f"the damage is multiplied by {effect.times:g}"
        )
    said += [f"the damage is at most {phrases.amount(effect.at_most)}"] if effect.at_most is not None else []
    return listed(said) or "nothing changes"


def _named(phrases: Phrases, who: language.Who) -> str:
    me, my = phrases.me, possessive(phrases.me)
    match who:
        case "other":
            return phrases.other
        case "self":
            return me
        case "giver":
            return phrases.giver
        case "allies":
            return f"everyone on {my} side"
        case "other_allies":
            return f"each of {my} allies"
        case "enemies":
            return "every enemy" if me == "you" else f"every enemy of {me}"
        case "everyone":
            return "everyone"
        case "kin":
            return f"everyone of {my} kind"
        case "an_ally":
            return f"one of {my} side ({my} choice)"
        case "an_enemy":
            return f"an enemy of {my} choice"
        case "another_enemy":
            return f"one more enemy (if {does(me, 'wish')})"
        case "a_fallen":
            return f"one of the dead ({my} choice)"
        case _:
            assert_never(who)


def _who(phrases: Phrases, effect: language.Effect) -> str:
    who = _named(phrases, effect.to)
    return f"{who} who is dead" if isinstance(effect, language.Revive) and effect.to in GROUPS else who


def _extra_action(phrases: Phrases, who: str, combat: bool, hook: str) -> str:
    their = "your" if who == "you" else "their"
    if hook == "turn_end":
        when = f"for {their} next turn"
    elif not who == phrases.me == "you" or hook in ("battle_start", "round_start", "round_end"):
        when = f"for {their} turn (this one or the next)"
    else:
        when = "this turn" if hook in ("", "turn_start") else "if it is your turn"
    return f"{does(who, 'get')} one more {'action (Combat or Support)' if combat else 'Support Action'} {when}"


def _choice(phrases: Phrases, who: str, effect: language.Choose, hook: str) -> str:
    """Words a choice in the two voices that `fighter_effects._choose` plays it in."""
    owners = choosers = phrases
    if effect.to != "self":
        owners = replace(phrases, other=who if effect.to == "other" else "the chooser")
        giver = phrases.giver if phrases.has_giver else phrases.me
        choosers = replace(owners, me=owners.other, other=phrases.me, giver=giver, has_giver=True)

    def branch(option: language.Branch) -> str:
        parts = groupby(option.effects, is_the_owners)
        said = (describe_effects(owners if is_owners else choosers, each, hook) for is_owners, each in parts)
        return f"{option.name} ({'; '.join(said) or 'nothing'})"

    return f"{does(who, 'choose')} {listed(map(branch, effect.options), 'or')}"


def _effect(phrases: Phrases, effect: language.Effect, hook: str) -> str:
    me, my, who = phrases.me, possessive(phrases.me), _who(phrases, effect)
    s = "" if who == "you" else "s"
    match effect:
        case language.Damage(amount, neutral):
            return f"{who} take{s} {phrases.count(amount, 'Neutral Damage' if neutral else 'damage')}"
        case language.Heal(hearts, magic):
            return f"{who} recover{s} {_both(phrases, hearts, magic)}"
        case language.Siphon(hearts, magic):
            return f"{does(me, 'siphon')} {_both(phrases, hearts, magic)} from {who}"
        case language.Drain(magic):
            return f"{who} lose{s} {phrases.count(magic, 'Magic')}"
        case language.Transfer(what):
            much = "many" if what == "hearts" else "much"
            return f"{does(me, 'give')} {who} as {much} of {my} {label(what)} as {does(me, 'like')}"
        case language.Bonus():
            return f"{who} get{s} {_bonus(phrases, effect, hook)}"
        case language.Give(key, lasts):
            status = COMMON.get(key) or phrases.statuses.get(key)
            lasts = lasts or (status.lasts if status else "battle")
            is_usual = lasts == "battle" and (not status or status.lasts == lasts)
            name = phrases.status(key) + ("" if is_usual else f" {describe_lasts(lasts)}")
            return f"the field becomes {name}" if status and status.field else f"{who} get{s} {name}"
        case language.Remove():
            return f"{who} lose{s} {_removal(phrases, effect)}"
        case language.Revive(hearts):
            return f"{who} revive{s} with {phrases.count(hearts, 'Heart', 'Hearts')}"
        case language.RerollPoints(amount, temporary):
            points = counted(amount, "Temporary Reroll Point" if temporary else "Reroll Point")
            return f"{who} get{s} {points}" + (", lost at the round's end" if temporary else "")
        case language.ExtraAction(combat):
            return _extra_action(phrases, who, combat, hook)
        case language.Cover(reverse=True):
            return f"{does(who, 'are')} asked to take the attacks aimed at {me}, until one hits"
        case language.Cover():
            return f"{does(me, 'take')} the attacks aimed at {who}, until one hits"
        case language.Store(at_most):
            return f"{does(me, 'store')} the attack's Named Effects and Bonuses, up to {at_most}"
        case language.Adjust():
            return _adjustment(phrases, effect)
        case language.Cancel():
            return _CANCELLED[hook]
        case language.Delay(turns):
            return f"it is put off until {counted(turns, 'more turn has', 'more turns have')} ended"
        case language.Repeat(successes):
            change = f", with {phrases.change(successes, 'successes')}" if successes else ""
            return f"the attack strikes {who} with the same roll{change}"
        case language.FollowUp(tags, dice, successes):
            extra = listed(phrases.change(n, what) for n, what in ((dice, "dice"), (successes, "successes")) if n)
            kind = f"is {describe_tags(tags, 'and')} and " if tags else ""
            return f"{me} may strike {who} at once with any attack that {kind}needs no charge" + (
                extra and f", with {extra}"
            )
        case language.Perform(attack, effects):
            then = (
                f", and on a hit {describe_effects(replace(phrases, other='the target'), effects)}"
                if effects
                else ""
            )
            return f"{does(me, 'attack')} {who} at once ({attack.reach}, {describe_attack(phrases, attack)}{then})"
        case language.Choose():
            return _choice(phrases, who, effect, hook)
        case language.Note(text):
            return "the DM says what happens" if text in ("", WITHHELD) else f"the DM applies this: “{text}”"
        case language.End():
            return "this is used up"
        case language.Kill():
            return f"{who} die{s}"
        case language.Leave():
            return f"{who} leave{s} the battle"
        case language.Steal():
            return f"{does(me, 'take')} one item that {does(who, 'have')} equipped"
        case language.Summon():
            return f"another of {my} kind joins {my} side"
        case language.Release():
            return f"{who} get{s} the effects that {does(me, 'have')} stored"
        case language.Reroll():
            return "the pool is rolled again, without a Reroll Point"
        case _:
            assert_never(effect)


def describe_effects(phrases: Phrases, effects: Iterable[language.Effect], hook: str = "") -> str:
    said = [_effect(phrases, effect, hook) + phrases.guard(effect) for effect in effects]
    if any("," in each for each in said):
        return "; ".join(said)
    # "you get A, you get B" is "you get A and B".
    openings = {found[0] if (found := re.match(r".+? gets? ", each)) else "" for each in said}
    if len(openings) == 1 and (opening := openings.pop()):
        return opening + listed(each.removeprefix(opening) for each in said)
    return listed(said)
