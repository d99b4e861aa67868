"""The language's effects, in words."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import assert_never

from rules.words import counted, listed, signed
from rules.zurpg import language as say
from rules.zurpg.phrases import Phrases, describe_bonus, describe_damage, describe_lasts, describe_tags
from rules.zurpg.statuses import COMMON
from rules.zurpg.terms import label

# When each hook fires, who its other party is, and what its number is.
HOOKS: dict[say.Hook, tuple[str, str, str]] = {
    "battle_start": ("as {you} enter{s} a battle", "you", ""),
    "round_start": ("at each round start", "you", ""),
    "round_end": ("at each round end", "you", ""),
    "turn_start": ("as {your} turn starts", "you", ""),
    "turn_end": ("as {your} turn ends", "you", ""),
    "charged": ("when {you} charge{s}", "you", "the charge"),
    "spent_magic": ("when {you} spend{s} Magic", "you", "the Magic spent"),
    "declaring": ("when {you} declare{s} an attack", "the target", ""),
    "acting": ("when {you} take{s} an action", "the target", ""),
    "targeted": ("when {you} {are} attacked", "the attacker", ""),
    "attacking": ("before {you} roll{s} an attack", "the target", ""),
    "rolled_against": ("once an attack is rolled against {you}", "the attacker", ""),
    "losing": ("when {you} {are} losing a roll", "the opponent", ""),
    "hitting": ("as {you} hit{s}", "the target", ""),
    "being_hit": ("as {you} {are} hit", "the attacker", ""),
    "receiving_effect": ("when an action would put an effect on {you}", "its user", ""),
    "hit": ("after {you} hit{s}", "the target", "the damage"),
    "was_hit": ("after {you} {are} hit", "the attacker", "the damage"),
    "missed": ("after {you} fail{s} to hit", "the target", ""),
    "blocked": ("after {you} win{s} a defence", "the attacker", ""),
    "defended": ("after {you} defend{s}", "the attacker", ""),
    "attacked": ("after {you} attack{s}", "the defender", ""),
    "countering": ("after {you} beat{s} an attack that is no counter", "the attacker", ""),
    "taking_damage": ("when {you} would take damage", "its dealer", "the damage"),
    "damaged": ("after {you} take{s} damage", "its dealer", "the damage"),
    "dealt_damage": ("after {you} deal{s} damage", "the victim", "the damage"),
    "lost_hearts": ("after {you} lose{s} Hearts", "whoever took them", "the loss"),
    "recovered": ("after {you} recover{s} Hearts", "the healer", "the healing"),
    "gained_bonus": ("after {you} get{s} a Bonus", "its giver", "its size"),
    "stat_fell": ("when a stat falls for {you}", "you", "its new value"),
    "killed": ("after {you} kill{s}", "the victim", ""),
    "died": ("when {you} die{s}", "the killer", ""),
}
_WHO = {
    "self": "you",
    "giver": "whoever gave this",
    "allies": "everyone on your side",
    "other_allies": "each of your allies",
    "enemies": "every enemy",
    "everyone": "everyone",
    "kin": "everyone of your kind",
    "an_ally": "one of your side, by your choice,",
    "an_enemy": "an enemy of your choice",
    "another_enemy": "one more enemy, if you wish,",
    "a_fallen": "one of the dead, by your choice,",
}
_CANCELLED = {
    "acting": "the action fails",
    "targeted": "the attack is dodged",
    "rolled_against": "you are spared",
    "being_hit": "the attack's effects are cancelled",
    "receiving_effect": "that effect is cancelled",
    "taking_damage": "no Hearts are lost",
}
_PLAIN: dict[type[say.Verb], str] = {
    say.End: "this is used up",
    say.Kill: "{who} die{s}",
    say.Leave: "{who} leave{s} the battle",
    say.Steal: "you take one item that {who} has equipped",
    say.Summon: "another of your kind joins your side",
    say.Release: "{who} get{s} the effects that you have stored",
    say.Reroll: "the pool is rolled again, without a Reroll Point",
}


def for_hook(phrases: Phrases, hook: say.Hook, watch: str) -> Phrases:
    _, other, amount = HOOKS[hook]
    if hook in ("gained_bonus", "stat_fell"):
        phrases = replace(phrases, stat_is="to")
    return replace(
        phrases, other=other if watch == "self" else "that fighter", amount_name=amount or "that amount"
    )


def describe_attack(phrases: Phrases, attack: say.Attack, with_damage: bool = True) -> str:
    is_number = isinstance(attack.dice, int)
    dice = f" {phrases.change(attack.dice, 'dice')}" if attack.dice and is_number else ""
    dice += f", with {phrases.change(attack.dice, 'dice')}," if not is_number else ""
    against = f" {phrases.change(attack.defence_dice, 'dice')}" if attack.defence_dice else ""
    text = f"{label(attack.roll)}{dice} against {label(attack.against)}{against}"
    text += f", {describe_damage(attack.damage)}" if with_damage else ""
    return text + (f", rolled {attack.hits} times" if attack.hits > 1 else "")


def _both(phrases: Phrases, hearts: say.Amount, magic: say.Amount) -> str:
    return listed(
        filter(
            None,
            [
                phrases.count(hearts, "Heart", "Hearts") if hearts else "",
                phrases.count(magic, "Magic") if magic else "",
            ],
        )
    )


def _bonus(phrases: Phrases, effect: say.Bonus, hook: str) -> str:
    stat, amount = effect.stat, effect.amount
    if stat == "same":
        size = signed(amount) if isinstance(amount, int) else phrases.amount(amount)
        text = f"{size} in the {'same stat' if hook == 'gained_bonus' else 'stat that was defended with'}"
    elif stat in ("hearts", "magic") or not isinstance(amount, int):
        text = phrases.change(amount, "maximum " * (stat in ("hearts", "magic")) + label(stat))
    else:
        text = describe_bonus(amount, stat)
    if effect.lasts != "battle":
        text += " for as long" if effect.lasts == "same" else f" {describe_lasts(effect.lasts)}"
    return text + (", in place of the last" if effect.replaces else "")


def _removal(phrases: Phrases, effect: say.Remove) -> str:
    things = [phrases.status(key) for key in effect.statuses]
    if effect.categories:
        things.append(
            f"{'one' if effect.one else 'every'} {listed(map(label, effect.categories), 'or')} Named Effect"
        )
    text = listed(things, "or" if effect.one else "and")
    bonuses = {"none": "", "penalties": "every negative Bonus", "boosts": "every positive Bonus"}[effect.bonuses]
    return listed(filter(None, [text, bonuses]))


def _adjustment(phrases: Phrases, effect: say.Adjust) -> str:
    roll = [phrases.change(n, what) for n, what in ((effect.dice, "dice"), (effect.successes, "successes")) if n]
    said = [f"the roll gets {listed(roll)}"] if roll else []
    said += [f"the defence rolls {label(effect.defend_with)}"] if effect.defend_with else []
    said += [f"it does {phrases.change(effect.damage, 'damage')}"] if effect.damage else []
    if effect.times != 1:
        said.append(
            "the damage is halved" if effect.times == 0.5 else f"the damage is multiplied by {effect.times:g}"
        )
    said += [f"the damage is at most {phrases.amount(effect.at_most)}"] if effect.at_most is not None else []
    return listed(said)


def _effect(phrases: Phrases, effect: say.Effect, hook: str) -> str:
    who = phrases.other if effect.to == "other" else _WHO[effect.to]
    s = "" if who == "you" else "s"
    match effect:
        case say.Damage(amount, neutral):
            return f"{who} take{s} {phrases.count(amount, 'Neutral Damage' if neutral else 'damage')}"
        case say.Heal(hearts, magic):
            return f"{who} recover{s} {_both(phrases, hearts, magic)}"
        case say.Siphon(hearts, magic):
            return f"you siphon {_both(phrases, hearts, magic)} from {who}"
        case say.Drain(magic):
            return f"{who} lose{s} {phrases.count(magic, 'Magic')}"
        case say.Transfer(what):
            return f"you give {who} as {'many' if what == 'hearts' else 'much'} of your {label(what)} as you like"
        case say.Bonus():
            return f"{who} get{s} {_bonus(phrases, effect, hook)}"
        case say.Give(key, lasts):
            status = COMMON.get(key) or phrases.statuses.get(key)
            lasts = lasts or (status.lasts if status else "battle")
            is_usual = lasts == "battle" and (not status or status.lasts == lasts)
            name = phrases.status(key) + ("" if is_usual else f" {describe_lasts(lasts)}")
            return f"the field becomes {name}" if status and status.field else f"{who} get{s} {name}"
        case say.Remove():
            return f"{who} lose{s} {_removal(phrases, effect)}"
        case say.Revive(hearts):
            return f"{who} revive{s} with {phrases.count(hearts, 'Heart', 'Hearts')}"
        case say.RerollPoints(amount, temporary):
            points = counted(amount, "Temporary Reroll Point" if temporary else "Reroll Point")
            return f"{who} get{s} {points}" + (", lost at the round's end" if temporary else "")
        case say.ExtraAction(combat):
            return (
                f"{who} get{s} one more {'action, which may be Combat,' if combat else 'Support Action'} this turn"
            )
        case say.Cover(reverse):
            pair = (
                f"{who} is asked to take the attacks aimed at you"
                if reverse
                else f"you take the attacks aimed at {who}"
            )
            return f"{pair}, until one hits"
        case say.Store(at_most):
            return f"you store the attack's effects, up to {at_most}"
        case say.Adjust():
            return _adjustment(phrases, effect)
        case say.Cancel():
            return _CANCELLED[hook]
        case say.Delay(turns):
            return f"it is put off until {counted(turns, 'more turn has', 'more turns have')} ended"
        case say.Repeat(successes):
            change = f", with {phrases.change(successes, 'successes')}" if successes else ""
            return f"the attack strikes {who} with the same roll{change}"
        case say.FollowUp(tags, dice, successes):
            extra = listed(phrases.change(n, what) for n, what in ((dice, "dice"), (successes, "successes")) if n)
            kind = f"is {describe_tags(tags, 'and')} and " if tags else ""
            return f"you may strike {who} at once with any attack that {kind}needs no charge" + (
                extra and f", with {extra}"
            )
        case say.Perform(attack, effects):
            then = (
                f", and on a hit {describe_effects(replace(phrases, other='the target'), effects)}"
                if effects
                else ""
            )
            return f"you attack {who} at once ({attack.reach}, {describe_attack(phrases, attack)}{then})"
        case say.Choose(options):
            chooser = phrases if who == "you" else replace(phrases, other="its user")
            each = (f"{o.name} ({describe_effects(chooser, o.effects, hook) or 'nothing'})" for o in options)
            return (
                f"you choose {listed(each, 'or')}"
                if who == "you"
                else f"{who} is asked: “choose {listed(each, 'or')}”"
            )
        case say.Note(text):
            return f"the DM applies this: {text.rstrip('.')}"
        case say.End() | say.Kill() | say.Leave() | say.Steal() | say.Summon() | say.Release() | say.Reroll():
            return _PLAIN[type(effect)].format(who=who, s=s)
        case _:
            assert_never(effect)


def describe_effects(phrases: Phrases, effects: Iterable[say.Effect], hook: str = "") -> str:
    said = [_effect(phrases, effect, hook) + phrases.guard(effect) for effect in effects]
    if any("," in each for each in said):
        return "; ".join(said)
    # "you get A, you get B" is "you get A and B".
    openings = {found[0] if (found := re.match(r".+? gets? ", each)) else "" for each in said}
    if len(openings) == 1 and (opening := openings.pop()):
        return opening + listed(each.removeprefix(opening) for each in said)
    return listed(said)
