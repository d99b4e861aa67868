"""This module holds the editor's page as a tree, and says what is wrong with one field."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django import forms
from msgspec import inspect as types

from compendium.editor import drafts
from compendium.editor.language import EditorLanguage


@dataclass
class Node:
    """Holds one field, or a group of nodes. `remove`, `add` and `swap` are the steps that its buttons take."""

    path: str
    title: str = ""
    input: forms.BoundField | None = None
    children: list["Node"] = field(default_factory=list)
    more: forms.BoundField | None = None
    is_wide: bool = False
    remove: str = ""
    add: str = ""
    swap: str = ""
    error: str = ""

    def errors(self, within: tuple[str, ...] = ()) -> Iterator[str]:
        """Yields its own errors and its children's, each after the names of the parts that lead to it."""
        name = str(self.input.label) if self.input else self.title
        names = (*within, name) if name else within
        if self.error:
            yield f"{', '.join(names)}: {self.error}" if names else self.error
        for child in self.children:
            yield from child.errors(within if self.add else names)  # a list's rows are named for it


def why_not(kind: types.Type, value: Any, language: EditorLanguage) -> str | None:
    """Says why a typed value will not do, in the reader's words."""
    if value is None:  # left blank, where it may be
        return None
    match drafts.members(kind)[0]:
        case types.IntType(ge=least, le=most) if (
            not isinstance(value, str) or len(drafts.members(kind)) == 1 or drafts.structs_in(kind)
        ):
            if not isinstance(value, int) or not (least or 0) <= value <= (most or value):
                return f"This needs a whole number from {least or 0:,}" + (f" to {most:,}." if most else " up.")
        case types.FloatType(ge=least, le=most):
            if isinstance(value, str) or not (least or 0) <= value <= (most or 0):
                return f"This needs a number from {least:g} to {most:g}, such as 0.5."
        case types.StrType(min_length=least, max_length=most) as text:
            if reason := language.why_not_text(text, value):
                return reason
            if len(value) < (least or 0):
                return "This is needed."
            if most and len(value) > most:
                return f"This holds {most:,} characters, and has {len(value):,}."
    return None
