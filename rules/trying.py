"""A sheet with one more thing on it, and the foes to try it against."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from rules import cards
from rules.game import FOES, PARTY, Entrant
from rules.games import SKIRMISH
from rules.simulation import Matchup
from rules.skirmish.content import entries as skirmish
from rules.skirmish.sheets import sheet as skirmish_sheet
from rules.zurpg.content import entries
from rules.zurpg.sheets import gear
from rules.zurpg.sheets.sheet import Holding, Sheet, enemy_sheet

_TRIED = "tried"


def _wearing(sheet: Sheet, thing: entries.Entry) -> Sheet:
    """It is equipped first, and whatever then has no room goes in the bag."""
    is_worn = not gear.why_not_equip(thing, [], sheet.stats)
    holdings = [Holding(_TRIED, thing, is_worn)]
    for each in sheet.holdings:
        worn = [holding.entry for holding in holdings if holding.equipped]
        holdings.append(
            structs.replace(each, equipped=each.equipped and not gear.why_not_equip(each.entry, worn, sheet.stats))
        )
    return structs.replace(sheet, holdings=tuple(holdings))


def having(sheet: Any, thing: cards.Thing, rank: int = 1, with_drawback: bool = False) -> Any:
    if isinstance(thing, entries.Entry):
        return _wearing(sheet, thing)
    if isinstance(thing, skirmish.Trait):
        return structs.replace(
            sheet, traits=(*sheet.traits, skirmish_sheet.Known(_TRIED, thing, rank, with_drawback))
        )
    key = thing.trait if isinstance(thing, skirmish.Weakness) else ""
    secret = skirmish_sheet.Secret(_TRIED, thing.name, trait=key)
    return structs.replace(sheet, weaknesses=(*sheet.weaknesses, secret))


def gauntlet(game: str) -> list[list[Any]]:
    """Each built-in enemy that is no boss: alone, beside another, and beside two."""
    content = cards.built_in(game).values()
    foes: list[Any] = [enemy_sheet(each) for each in content if isinstance(each, entries.Enemy) and not each.boss]
    if game == SKIRMISH:
        foes = [
            skirmish_sheet.enemy_sheet(each)
            for each in content
            if isinstance(each, skirmish.Enemy) and not each.worth
        ]
    return [[foe, foes[place - 3], foes[place - 7]][:size] for place, foe in enumerate(foes) for size in (1, 2, 3)]


def alone_against(game: str, sheet: Any, groups: Sequence[Sequence[Any]]) -> list[Matchup]:
    return [
        Matchup(game, [Entrant("c1", PARTY, sheet), *(Entrant("", FOES, foe) for foe in group)])
        for group in groups
    ]
