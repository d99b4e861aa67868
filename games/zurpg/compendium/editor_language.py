"""Holds the editor's words for ZURPG's abilities, and its two special fields: a status's key and a damage line."""

from contextlib import suppress
from typing import Any

from msgspec import inspect as types

from compendium.editor.language import Defined, EditorLanguage
from rules.dice import Handful
from rules.game import Json
from rules.words import counted, label
from rules.zurpg import language
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Enemy, Entry, Race
from rules.zurpg.language.terms import AFFINITIES, STATS
from rules.zurpg.text.hook_phrases import HOOKS


class ZurpgLanguage(EditorLanguage):
    labels = {
        **EditorLanguage.labels,
        **{stat: label(stat) for stat in STATS},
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
    }
    help = {
        **EditorLanguage.help,
        "price": "Without one, it is not for sale.",
        "upkeep": "Magic at each round start.",
    }
    choices = {
        **EditorLanguage.choices,
        "to": {"other": "The target, or the other party", "self": "Its owner"},
        "hands": {"0": "None", "1": "One", "2": "Two"},
        "targets": {
            "one": "One target",
            "all": "Every enemy, or every ally",
            "self": "Its owner",
            "field": "The field",
        },
        "speed": {"outside": "Only outside battle"},
        "kind": {"misc": "Charm or other item"},
        "lasts": {"turn": "This turn", "round": "This round", "battle": "The battle"},
        "do": {"give": "Give a status", "remove": "End statuses", "end": "Use this up", "note": "Tell the DM"},
        "on": {
            str(hook): words[0].format(you="you", your="your", s="", are="are").capitalize()
            for hook, words in HOOKS.items()
        },
    }
    singulars = {
        "statuses": "status",
        "bonuses": "bonus",
        "stats": "stat",
        "abilities": "ability",
        "categories": "category",
        "when": "condition",
        "unless": "condition",
        "aim_when": "condition",
        "of": "condition",
        "then": "roll",
        "on_miss": "effect",
        "innate": "skill",
        "requires": "requirement",
        "affinities": "affinity",
        "forbids": "tag",
    }
    parts = {Handful: "roll", Entry: "ability", language.Branch: "choice"}
    always_shown = {
        Entry: ("text",),
        Enemy: ("text", "rupees", "experience", "temper"),
        Race: ("text",),
        Handful: ("count", "sides"),
        language.Action: ("targets", "magic"),
        language.Attack: ("roll", "against", "dice", "damage", "reach"),
        language.Heal: ("hearts", "magic"),
        language.Siphon: ("hearts", "magic"),
        language.Modifier: ("add",),
        language.Compare: ("at_least",),
    }

    def choice_label(self, name: str, value: object) -> str:
        if name == "lasts" and isinstance(value, int):
            return counted(value, "round")
        return super().choice_label(name, value)

    def help_for(self, name: str, kind: types.Type) -> str:
        if name == "damage" and isinstance(kind, types.StrType):
            return "+2 or -1 changes it, a bare 8 sets it; or halved, none, 3 neutral."
        return super().help_for(name, kind)

    def blank_text(self, kind: types.StrType) -> str:
        return "burned" if kind.pattern == language.KEY else ""

    def read_text(self, kind: types.StrType, typed: str) -> str:
        if kind.pattern == language.DAMAGE_LINE:
            with suppress(ValueError):  # it stays as typed, and `why_not_text` explains
                return language.read_damage_line(typed or "+0")
        return typed

    def why_not_text(self, kind: types.StrType, text: str) -> str | None:
        if kind.pattern == language.DAMAGE_LINE:
            try:
                language.read_damage_line(text)
            except ValueError as error:
                return str(error)
        return None

    def text_choices(self, kind: types.StrType, name: str, defined: Defined) -> dict[Any, str] | None:
        if kind.pattern != language.KEY:
            return None
        statuses = {**defined, **{key: COMMON[key].name for key in sorted(COMMON)}}
        if name == "resists":
            statuses |= {key: f"All {label(key)} effects" for key in AFFINITIES}
        return statuses

    def defined_in(self, draft: Json, outside: Defined) -> Defined:
        if isinstance(own := draft.get("statuses"), dict):
            return {key: str(status.get("name") or "Your own status") for key, status in own.items()}
        return outside
