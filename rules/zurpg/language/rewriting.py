"""Copies content with some of its pieces changed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from msgspec import Struct, structs

T = TypeVar("T")


def rewritten(value: T, change: Callable[[Struct], Struct]) -> T:
    """Returns a copy with `change` applied to every piece, the innermost first.

    What it leaves alone is shared with the original.
    """
    new: Any = value
    if isinstance(value, Struct):
        fields = {name: rewritten(field, change) for name, field in structs.asdict(value).items()}
        changed = {name: field for name, field in fields.items() if field is not getattr(value, name)}
        return cast(T, change(structs.replace(value, **changed) if changed else value))
    if isinstance(value, tuple | list):
        new = type(value)(rewritten(item, change) for item in value)
    elif isinstance(value, dict):
        new = {key: rewritten(item, change) for key, item in value.items()}
    return value if new == value else cast(T, new)
