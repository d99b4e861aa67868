"""An entry's rules text, written from the data that the engine plays."""

from msgspec import Struct

from rules.words import counted, listed, sentence, signed
from rules.zurpg.entries import Action, Attack, Effect, Enemy, Entry, Heal, Revive, Siphon
from rules.zurpg.terms import BOUGHT, label

_ATTACKED = {"one": "", "all": " on every enemy"}
_SUPPORTED = {
    "one": "you or an ally",
    "all": "you and every ally",
    "self": "yourself",
    "fallen": "a fallen ally",
}


class Rule(Struct, frozen=True):
    title: str
    text: str


def hearts_and_magic(hearts: int, magic: int) -> str:
    return listed(text for n, text in ((hearts, counted(hearts, "Heart")), (magic, f"{magic} Magic")) if n)


def describe_damage(line: str) -> str:
    if line == "none":
        return "no damage"
    if line == "halved":
        return "damage halved"
    if line.endswith(" neutral"):
        return f"{line.split()[0]} Neutral Damage"
    return f"{line} damage, whatever the margin" if line.isdigit() else f"damage {signed(int(line))}"


def _effect(effect: Effect) -> str:
    match effect:
        case Heal():
            return f"restores {hearts_and_magic(effect.hearts, effect.magic)}"
        case Siphon():
            return f"siphons {hearts_and_magic(effect.hearts, effect.magic)}"
        case Revive():
            return f"revives with {counted(effect.hearts, 'Heart')}"


def _attack(attack: Attack, targets: str) -> str:
    dice = f" {signed(attack.dice)} dice" if attack.dice else ""
    return (
        f"{attack.reach} attack{_ATTACKED[targets]}: {label(attack.roll)}{dice} "
        f"against {label(attack.against)}, {describe_damage(attack.damage)}"
    )


def describe_action(action: Action, entry: Entry) -> str:
    effects = listed(map(_effect, action.effects))
    if action.attack:
        said = [_attack(action.attack, action.targets), effects and f"a hit {effects}"]
    else:
        said = [f"support, on {_SUPPORTED[action.targets]}: {effects}"]
    if action.magic:
        said.append(f"costs {action.magic} Magic")
    if (bonus := action.with_affinity) and entry.affinity:
        numbers = [f"{signed(n)} {what}" for n, what in ((bonus.dice, "dice"), (bonus.damage, "damage")) if n]
        gains = listed([*numbers, *(f"also {_effect(effect)}" for effect in bonus.effects)])
        said.append(f"with the {label(entry.affinity)} affinity: {gains}")
    return " ".join(sentence(part) for part in said if part)


def describe_kind(entry: Entry) -> str:
    held = {0: "", 1: "one-handed", 2: "two-handed"}[entry.hands]
    kind = "item" if entry.kind == "misc" else entry.kind
    words = ["always-on" if entry.always_on else held, entry.affinity or "", kind]
    return " ".join(filter(None, words)).capitalize()


def describe(entry: Entry) -> list[Rule]:
    rules = [Rule(a.name if a.name != entry.name else "", describe_action(a, entry)) for a in entry.actions]
    if entry.bonuses:
        rules.append(Rule("", sentence(", ".join(f"{signed(n)} {label(s)}" for s, n in entry.bonuses.items()))))
    if entry.requires:
        rules.append(Rule("", sentence("needs " + listed(f"{n} {label(s)}" for s, n in entry.requires.items()))))
    return rules


def describe_enemy(enemy: Enemy) -> str:
    shown = [f"{enemy.stats.get(stat, 0)} {label(stat)}" for stat in BOUGHT if stat != "magic"]
    return ("Boss: " if enemy.boss else "") + ", ".join(shown)
