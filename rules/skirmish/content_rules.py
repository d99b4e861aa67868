"""Implements the interface of `rules.cards` for Skirmish's content."""

from collections.abc import Mapping, Sequence
from functools import cache

import msgspec
from msgspec import structs

from rules.cards import Card, ContentRules, Fault
from rules.game import Json
from rules.guide import Guide
from rules.looks import Look
from rules.record import read_toml
from rules.skirmish.content import compendium
from rules.skirmish.content.entries import STATS, Content, Enemy, Hero, Item, Trait, Weakness
from rules.skirmish.content.faults import faults
from rules.skirmish.sheets import looks
from rules.skirmish.sheets.sheet import Carried, Known, Secret, Sheet, enemy_sheet
from rules.skirmish.text.describe import describe, describe_enemy, describe_kind


def card_of(content: Content, known: Known | None = None) -> Card:
    """Returns the content's card. With `known`, it is a Trait's card at the rank that a sheet has it."""
    tint = content.type if isinstance(content, Trait) else ""
    return Card(
        describe_kind(content, known),
        describe(content, known),
        flavor="" if isinstance(content, Weakness) else content.text,
        tint=tint,
    )


@cache
def _guide() -> Guide:
    return msgspec.convert(read_toml("skirmish/guide.toml") | read_toml("skirmish/rulings.toml"), Guide)


class SkirmishContent(ContentRules):
    """Reads, describes and checks Skirmish's entries.

    A Trait's strength is set by its rank, so nothing here has warnings.
    """

    types = tuple(compendium.SHAPES.values())

    def built_in(self) -> Mapping[str, Content]:
        return compendium.built_in()

    def read(self, kind: str, data: Json) -> Content:
        return compendium.read(kind, data)

    def card(self, content: Content) -> Card:
        return card_of(content)

    def keepsake(self, name: str) -> Item:
        return Item(name, consumable=False, is_a_keepsake=True)

    def parts(self, content: Content) -> Sequence[Content]:
        if isinstance(content, Enemy | Hero):
            return (*(each.trait for each in content.traits), *content.items)
        return ()

    def summary(self, enemy: Enemy) -> str:
        return describe_enemy(enemy)

    def faults_in(self, content: Content) -> list[Fault]:
        return [Fault((), reason) for reason in faults(content)]

    def hero_sheet(self, hero: Hero) -> Sheet:
        return Sheet(
            hero.name,
            {stat: getattr(hero, stat) for stat in STATS},
            tuple(Known(f"t{n}", each.trait, each.rank, each.with_drawback) for n, each in enumerate(hero.traits)),
            tuple(Carried(f"i{n}", item) for n, item in enumerate(hero.items)),
            look=hero.look,
        )

    def enemy_sheet(self, enemy: Enemy) -> Sheet:
        return enemy_sheet(enemy)

    def look(self, content: Content) -> Look:
        return super().look(content) if isinstance(content, Enemy | Hero) else Look(looks.thing_of(content))

    def sheets_look(self, sheet: Sheet) -> Look:
        return looks.look_of(sheet)

    def is_boss(self, enemy: Enemy) -> bool:
        return enemy.worth > 0

    def having(self, sheet: Sheet, content: Trait | Weakness, rank: int = 1, with_drawback: bool = False) -> Sheet:
        if isinstance(content, Trait):
            return structs.replace(sheet, traits=(*sheet.traits, Known("tried", content, rank, with_drawback)))
        secret = Secret("tried", content.name, trait=content.trait)
        return structs.replace(sheet, weaknesses=(*sheet.weaknesses, secret))

    def without_secrets(self, sheet: Sheet) -> Sheet:
        """Returns the sheet with only its revealed Weaknesses.

        Ruling: in company, practice leaves out unstruck Weaknesses, or it would give them away.
        """
        return structs.replace(sheet, weaknesses=tuple(each for each in sheet.weaknesses if each.revealed))

    def guide(self) -> Guide:
        return _guide()
