"""Readies what a DM has written for storing: checks it, and ties its Traits and Weaknesses to their keys."""

import secrets
from collections.abc import Sequence
from typing import Any

from msgspec import structs

from accounts.models import User
from compendium.models import Entry
from rules.refusal import Refusal, refuse_if
from rules.skirmish import SKIRMISH
from rules.skirmish.content.entries import FORMS, Content, Enemy, Map, Trait, Weakness, names_in
from rules.skirmish.content.faults import faults
from rules.words import folded, listed


def _new_key() -> str:
    return secrets.token_hex(8)


class _Compendium:
    """Looks up the Traits that a DM can name."""

    def __init__(self, dm: User | None) -> None:
        self.entries = Entry.objects.known_to(dm).filter(game=SKIRMISH, kind="trait")

    def called(self, name: str) -> list[Trait]:
        """Returns the Traits of this name, with the one in use before drafts and retired ones."""
        alike = self.entries.filter(folded_name=folded(name))
        return [entry.read(Trait) for entry in alike.order_by("retired", "-published", "id")]

    def keyed(self, trait: Trait, earlier: Sequence[Trait]) -> Trait:
        """Returns the Trait with its original's key, or a new one.

        Ruling: a copy of a Trait is still that Trait while it keeps its name, however it is tuned.
        """
        originals = self.called(trait.name)
        before = [each for each in earlier if folded(each.name) == folded(trait.name)]
        if any(trait.key == each.key for each in (*originals, *before)):
            return trait
        unchanged = (each for each in originals if structs.replace(trait, key=each.key) == each)
        same = next(unchanged, None) or next(iter(before), None)
        return structs.replace(trait, key=same.key if same else _new_key())

    def weakness(self, given: Weakness, earlier: Sequence[Weakness]) -> Weakness:
        name = folded(given.name)
        known = [Weakness(each.name, each.key) for each in self.called(name)]
        before = [each for each in earlier if each.trait and folded(each.name) == name]
        if given in (*before, *known):
            return given
        if name in FORMS:
            return Weakness(name.capitalize())
        if before or known:
            return [*before, *known][0]
        if len(several := names_in(given.name)) > 1:
            raise Refusal(f"“{given.name}” is more than one Weakness. Give {listed(several)} one each.")
        raise Refusal(
            f"Nothing would strike a Weakness to “{given.name}”. "
            f"Name a Trait from the compendium, or a form of attack: {listed(FORMS, 'or')}."
        )


def _enemy(enemy: Enemy, compendium: _Compendium, earlier: Enemy) -> Enemy:
    had = [each.trait for each in earlier.traits]
    traits = tuple(structs.replace(each, trait=compendium.keyed(each.trait, had)) for each in enemy.traits)
    weaknesses = [compendium.weakness(each, earlier.weak_to) for each in enemy.weak_to]
    for each in weaknesses:
        if weaknesses.count(each) > 1:
            raise Refusal(f"{enemy.name} has the Weakness to {each.name} twice.")
    return structs.replace(
        enemy, traits=traits, weaknesses=tuple(each if each.trait else each.name.lower() for each in weaknesses)
    )


def why_not_this_name(map: Map, dm: User | None) -> str | None:
    """Returns a reason if the DM already has a map of this name, since maps are chosen by name."""
    maps = Entry.objects.known_to(dm).filter(game=SKIRMISH, kind="map", retired=False)
    if maps.filter(folded_name=folded(map.name)).exists():
        return f"Your compendium already has a map called {map.name}. Give this one another name."
    return None


def settled(content: Content, dm: User | None, earlier: Any) -> Content:
    """Checks a new entry, or else an edit of `earlier`, and returns it with its keys filled in."""
    refuse_if(" ".join(faults(content)))
    if isinstance(content, Trait):
        return structs.replace(content, key=earlier.key if earlier and earlier.key else _new_key())
    if isinstance(content, Enemy):
        return _enemy(content, _Compendium(dm), earlier or Enemy(content.name))
    if isinstance(content, Map) and not (earlier and folded(earlier.name) == folded(content.name)):
        refuse_if(why_not_this_name(content, dm))
    return content


def amended(thing: Trait | Weakness, dm: User | None, asked: Trait | Weakness) -> Trait | Weakness:
    """Checks a DM's change to what one character has asked for, and returns it with its key filled in."""
    refuse_if(" ".join(faults(thing)))
    if isinstance(thing, Trait):
        return _Compendium(dm).keyed(thing, [asked] if isinstance(asked, Trait) else [])
    return _Compendium(dm).weakness(thing, [asked] if isinstance(asked, Weakness) else [])
