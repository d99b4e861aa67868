"""Puts into words the moments at which a trigger can fire."""

from dataclasses import replace

from rules.zurpg import language
from rules.zurpg.text.phrases import Phrases, possessive

# When each hook fires, who its other party is, and what its number is.
HOOKS: dict[language.Hook, tuple[str, str, str]] = {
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
_WATCHED = {
    "ally": ("an ally", "each ally"),
    "enemy": ("an enemy", "each enemy"),
    "anyone": ("anyone", "everyone"),
}


def describe_hook(hook: language.Hook, watch: str = "self") -> str:
    who, each = _WATCHED.get(watch, ("you", ""))
    s, are = ("", "are") if who == "you" else ("s", "is")
    text = HOOKS[hook][0].format(you=who, your=possessive(who), s=s, are=are)
    return f"{text}, for {each}" if each and hook in ("round_start", "round_end") else text


def for_hook(phrases: Phrases, hook: language.Hook, watch: str) -> Phrases:
    _, other, amount = HOOKS[hook]
    if hook in ("gained_bonus", "stat_fell"):
        phrases = replace(phrases, stat_is="to")
    return replace(
        phrases, other=other if watch == "self" else "that fighter", amount_name=amount or "that amount"
    )
