"""Plain words for the editor. Whatever has none here is shown under its own name."""

from rules.skirmish.content.entries import FORMS
from rules.words import label, listed
from rules.zurpg.language.terms import STATS
from rules.zurpg.text.hook_phrases import HOOKS

LABELS = {
    "text": "What it looks like",
    "note": "Rules for the DM to apply",
    "points": "Stat Point cost",
    "requires": "Requirements",
    "roll": "Rolls",
    "dice": "Dice Modifier",
    "charge": "Actions of charging",
    "then": "Further rolls",
    "on": "When",
    "when": "Only if",
    "aim_when": "Only at a target if",
    "do": "Effect",
    "is": "Condition",
    "to": "On whom",
    "hits": "Times rolled",
    "with_affinity": "Affinity bonus",
    "on_miss": "Effects on a miss",
    "passes_as": "Passes for",
    "innate": "Innate skills",
    "dealt": "Damage dealt, %",
    "taken": "Damage taken, %",
    "edge": "Damage added",
    "move": "Squares of move",
    "sp": "SP restored",
    "wp": "WP restored",
    "sp_a_turn": "SP each turn",
    "wp_a_turn": "WP each turn",
    "max_sp": "Maximum SP",
    "max_wp": "Maximum WP",
    "inflicts": "Secondary effect",
    "pushes": "Squares pushed",
    "cleanses": "Ends Conditions",
    "within": "Within squares",
    "worth": "AP for defeating it",
}
HELP = {
    "damage": "+2 or -1 changes it, a bare 8 sets it; or halved, none, 3 neutral.",
    "price": "Without one, it is not for sale.",
    "pushes": "Below 0 pulls.",
    "weaknesses": f"One to a row: a Trait's name, or {listed(FORMS, 'or')}.",
    "upkeep": "Magic at each round start.",
}
# Shown even while they hold their defaults, because nearly everyone wants them.
ALWAYS = {
    "Entry": ("text",),
    "Enemy": ("text", "rupees", "experience", "stamina", "willpower", "speed"),
    "Trait": ("text", "type", "range"),
    "Boost": ("range",),
    "Item": ("text", "consumable", "used_on"),
    "Ranked": ("rank",),
    "Race": ("text",),
    "Action": ("targets", "magic"),
    "Attack": ("roll", "against", "dice", "damage", "reach"),
    "Heal": ("hearts", "magic"),
    "Siphon": ("hearts", "magic"),
    "Handful": ("count", "sides"),
    "Modifier": ("add",),
    "Compare": ("at_least",),
}
_CHOICES: dict[str, dict[str, str]] = {
    "to": {"other": "The target, or the other party", "self": "Its owner"},
    "hands": {"0": "None", "1": "One", "2": "Two"},
    "targets": {
        "one": "One target",
        "all": "Every enemy, or every ally",
        "self": "Its owner",
        "field": "The field",
    },
    "forces": {"fight": "Attacking the giver", "flee": "Moving away from it", "approach": "Moving toward it"},
    "speed": {"outside": "Only outside battle"},
    "kind": {"misc": "Charm or other item"},
    "lasts": {"turn": "This turn", "round": "This round", "battle": "The battle"},
    "do": {"give": "Give a status", "remove": "End statuses", "end": "Use this up", "note": "Tell the DM"},
    "on": {
        str(hook): words[0].format(you="you", your="your", s="", are="are").capitalize()
        for hook, words in HOOKS.items()
    },
}
_ONE = {
    "statuses": "status",
    "bonuses": "bonus",
    "stats": "stat",
    "abilities": "ability",
    "categories": "category",
}
_ONE |= {"when": "condition", "unless": "condition", "aim_when": "condition", "of": "condition", "then": "roll"}
_ONE |= {
    "on_miss": "effect",
    "innate": "skill",
    "requires": "requirement",
    "affinities": "affinity",
    "forbids": "tag",
    "weaknesses": "weakness",
    "traits": "Trait",
    "prevents": "thing prevented",
}
_PARTS = {
    "Ranked": "row",
    "Modifiers": "Drawback",
    "Trait": "Trait",
    "Boost": "Boost",
    "Handful": "roll",
    "Entry": "ability",
    "Branch": "choice",
}


def field_label(name: str) -> str:
    return LABELS.get(name) or (label(name) if name in STATS else label(name).capitalize())


def choice_label(name: str, value: object) -> str:
    if name == "lasts" and isinstance(value, int):
        return f"{value} round{'s' * (value > 1)}"
    return _CHOICES.get(name, {}).get(str(value)) or label(str(value))


def one_of(name: str) -> str:
    return _ONE.get(name) or name.replace("_", " ").removesuffix("s")


def part_label(shape: type) -> str:
    return _PARTS.get(shape.__name__, shape.__name__.lower())
