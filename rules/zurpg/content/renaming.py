"""Updates content when an entry that it mentions by name is renamed."""

from typing import TypeVar

from msgspec import Struct, structs

from rules.words import folded
from rules.zurpg import language
from rules.zurpg.content.entries import Enemy
from rules.zurpg.language.rewriting import rewritten

T = TypeVar("T")


def renamed(content: T, old: str, new: str) -> T:
    """Returns the content, with its conditions and drops that named `old` naming `new`."""

    def follow(piece: Struct) -> Struct:
        if isinstance(piece, language.Using) and folded(piece.name) == folded(old):
            return language.Using(new)
        if isinstance(piece, Enemy):
            return structs.replace(piece, drops=tuple(new if folded(n) == folded(old) else n for n in piece.drops))
        return piece

    return rewritten(content, follow)
