"""Holds the editor's words for Skirmish's Traits, items and enemies."""

from compendium.editor.language import EditorLanguage
from rules.game import Json
from rules.skirmish.content.entries import FORMS, Boost, Enemy, Item, Modifiers, Ranked, Trait, Weakness
from rules.words import listed


class SkirmishLanguage(EditorLanguage):
    labels = {
        **EditorLanguage.labels,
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
    help = {
        **EditorLanguage.help,
        "pushes": "Below 0 pulls.",
        "weaknesses": f"One to a row: a Trait's name, or {listed(FORMS, 'or')}.",
    }
    choices = {
        **EditorLanguage.choices,
        "forces": {"fight": "Attacking the giver", "flee": "Moving away from it", "approach": "Moving toward it"},
    }
    singulars = {"weaknesses": "weakness", "traits": "Trait", "prevents": "thing prevented"}
    parts = {Ranked: "row", Modifiers: "Drawback", Trait: "Trait", Boost: "Boost"}
    always_shown = {
        Enemy: ("text", "stamina", "willpower", "speed", "temper"),
        Trait: ("text", "type", "range"),
        Boost: ("range",),
        Item: ("text", "consumable", "used_on"),
        Ranked: ("rank",),
    }
    carried = {Trait: ("key",), Weakness: ("trait",), Item: ("is_a_keepsake",)}

    def borrowed(self, name: str, data: Json) -> Json:
        return {"trait": data} if name == "traits" else data
