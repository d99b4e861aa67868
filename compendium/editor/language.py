"""This module defines the editor's words and special cases, which each game gives for its own content."""

from collections.abc import Collection, Mapping
from typing import Any

from msgspec import inspect as types

from rules.game import Json
from rules.tempers import MEANINGS
from rules.words import label

Defined = Mapping[str, str]  # what a draft has defined for its own parts to choose: each key, and its name
_ABOUT_TEMPERS = " ".join(
    ["How the autopilot plays it.", *(f"A {temper} {meaning}." for temper, meaning in MEANINGS.items())]
)


class EditorLanguage:
    """Holds the editor's words for one game, which may subclass it.

    Whatever has no words here is shown under its own name.
    """

    labels: Mapping[str, str] = {"text": "What it looks like"}  # by field
    help: Mapping[str, str] = {"temper": _ABOUT_TEMPERS}  # by field
    choices: Mapping[str, Mapping[str, str]] = {"temper": {"": "None: it plays to win"}}  # by field, then value
    singulars: Mapping[str, str] = {}  # what one row of a list is called, by field
    parts: Mapping[type, str] = {}  # what a part is called
    always_shown: Mapping[type, Collection[str]] = {}  # fields that nearly everyone wants, even at their defaults
    carried: Mapping[type, Collection[str]] = {}  # fields that the site writes, which go back as they came

    def field_label(self, name: str) -> str:
        return self.labels.get(name) or label(name).capitalize()

    def choice_label(self, name: str, value: object) -> str:
        return self.choices.get(name, {}).get(str(value)) or label(str(value))

    def one_of(self, name: str) -> str:
        return self.singulars.get(name) or name.replace("_", " ").removesuffix("s")

    def part_label(self, shape: type) -> str:
        return self.parts.get(shape, shape.__name__.lower())

    def help_for(self, name: str, kind: types.Type) -> str:
        return self.help.get(name, "")

    def borrowed(self, name: str, data: Json) -> Json:
        """Returns the row that a compendium entry becomes when it is added to the list of this name."""
        return data

    # Text that is more than prose. A game knows such a field by the pattern in its type.

    def blank_text(self, kind: types.StrType) -> str:
        """Returns what the field holds when it is first added."""
        return ""

    def read_text(self, kind: types.StrType, typed: str) -> str:
        """Returns what was typed, as it is to be stored."""
        return typed

    def why_not_text(self, kind: types.StrType, text: str) -> str | None:
        """Says why the text will not do."""
        return None

    def text_choices(self, kind: types.StrType, name: str, defined: Defined) -> dict[Any, str] | None:
        """Returns the values and their names, if the field is chosen from a list."""
        return None

    def defined_in(self, draft: Json, outside: Defined) -> Defined:
        """Returns what the fields inside this part of a draft may choose from."""
        return outside
