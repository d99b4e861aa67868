"""The ready-made heroes as sheets, with no account or database behind them."""

from rules.skirmish.content import entries as skirmish
from rules.skirmish.sheets.sheet import Carried, Known
from rules.skirmish.sheets.sheet import Sheet as SkirmishSheet
from rules.zurpg.content import entries
from rules.zurpg.content.compendium import built_in
from rules.zurpg.sheets.build import Build
from rules.zurpg.sheets.gear import why_not_equip
from rules.zurpg.sheets.sheet import Holding, Sheet, hero_sheet


def sheet_of(hero: entries.Hero | skirmish.Hero) -> Sheet | SkirmishSheet:
    if isinstance(hero, skirmish.Hero):
        return SkirmishSheet(
            hero.name,
            {stat: getattr(hero, stat) for stat in skirmish.STATS},
            tuple(Known(f"t{n}", each.trait, each.rank, each.with_drawback) for n, each in enumerate(hero.traits)),
            tuple(Carried(f"i{n}", item) for n, item in enumerate(hero.items)),
        )
    build, race = Build(hero.stats, hero.affinities), built_in()[hero.race]
    holdings: list[Holding] = []
    for n, entry in enumerate(built_in()[key] for key in (*hero.passives, *hero.gear)):
        assert isinstance(entry, entries.Entry)
        worn = [each.entry for each in holdings if each.equipped]
        holdings.append(Holding(f"h{n}", entry, not why_not_equip(entry, worn, build.stats)))
    assert isinstance(race, entries.Race)
    return hero_sheet(hero.name, build, race, tuple(holdings))
