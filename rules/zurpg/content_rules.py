"""Implements the interface of `rules.cards` for ZURPG's content."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from rules.cards import Card, ContentRules, Fault, Price
from rules.game import Json
from rules.guide import Guide
from rules.looks import PLAIN_HERO, Look
from rules.zurpg.analysis import balance, faults
from rules.zurpg.analysis.faults.names import look_up_in, name_faults
from rules.zurpg.content import compendium
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.compendium import Content
from rules.zurpg.content.entries import Enemy, Entry, Hero, Race
from rules.zurpg.projection.dm_notes import for_players
from rules.zurpg.sheets import looks
from rules.zurpg.sheets.build import Build
from rules.zurpg.sheets.gear import why_not_equip
from rules.zurpg.sheets.sheet import Holding, Sheet, enemy_sheet, hero_sheet
from rules.zurpg.text import describe
from rules.zurpg.text.guide import guide


class ZurpgContent(ContentRules):
    types = (Entry, Race, Enemy, Hero)
    coloured_words = ("Power", "Courage", "Wisdom")

    def built_in(self) -> Mapping[str, Content]:
        return compendium.built_in()

    def check_built_in(self) -> None:
        compendium.check_built_in()

    def read(self, kind: str, data: Json) -> Content:
        return compendium.read(kind, data)

    def kind_of(self, content: Content) -> str:
        return compendium.kind_of(content)

    def card(self, content: Entry) -> Card:
        return Card(
            describe.describe_kind(content),
            describe.describe(content),
            flavor=content.text,
            tint=content.affinity or "",
            price=None if content.price is None else Price(content.price, "rupee", "Rupees"),
            in_use="Equipped" if content.is_item else "Enabled",
        )

    def is_held(self, content: Content, *, as_loot: bool) -> bool:
        return isinstance(content, Entry) and (content.is_item or not as_loot)

    def keepsake(self, name: str) -> Entry:
        return Entry(name=name, kind="misc", text="A keepsake.")

    def for_players(self, content: Content) -> Content:
        return for_players(content)

    def parts(self, content: Content) -> Sequence[Entry]:
        if isinstance(content, Race):
            return content.innate
        if isinstance(content, Enemy):
            return content.abilities
        return ()

    def summary(self, enemy: Enemy) -> str:
        return describe.describe_enemy(enemy)

    def lines(self, content: Entry) -> list[str]:
        return describe.lines_of(content)

    def searchable(self, content: Content) -> str:
        return describe.searchable(for_players(content))

    def faults_in(self, content: Content) -> list[Fault]:
        return faults.faults_in(content)

    def drops_named(self, content: Content) -> Sequence[str]:
        return content.drops if isinstance(content, Enemy) else ()

    def name_faults(self, contents: Mapping[str, Content]) -> Iterator[Fault]:
        look_up = look_up_in([*self.built_in().values(), *contents.values()])
        for key, content in contents.items():
            yield from (Fault((key, *path), reason) for path, reason in name_faults(content, look_up))

    def warnings(self, content: Content) -> list[str]:
        return balance.warnings(content) if isinstance(content, Entry) else []

    def hero_sheet(self, hero: Hero) -> Sheet:
        built_in, build = compendium.built_in(), Build(hero.stats, hero.affinities)
        holdings: list[Holding] = []
        for n, entry in enumerate(built_in[key] for key in (*hero.passives, *hero.gear)):
            assert isinstance(entry, Entry)
            worn = [each.entry for each in holdings if each.equipped]
            holdings.append(Holding(f"h{n}", entry, not why_not_equip(entry, worn, build.stats)))
        race = built_in[hero.race]
        assert isinstance(race, Race)
        sheet = hero_sheet(hero.name, build, race, tuple(holdings))
        return structs.replace(sheet, look=structs.replace(hero.look, figure=hero.race))

    def enemy_sheet(self, enemy: Enemy) -> Sheet:
        return enemy_sheet(enemy)

    def look(self, content: Content) -> Look:
        if isinstance(content, Entry):
            return Look(looks.thing_of(content))
        if isinstance(content, Race):
            return Look(looks.figure_of(content.name) or PLAIN_HERO)
        return super().look(content)

    def sheets_look(self, sheet: Sheet) -> Look:
        return looks.look_of(
            sheet, ((each.entry, each.look) for each in sheet.holdings if each.id in sheet.loadout)
        )

    def is_boss(self, enemy: Enemy) -> bool:
        return enemy.boss

    def having(self, sheet: Sheet, content: Entry, rank: int = 1, with_drawback: bool = False) -> Sheet:
        """Returns the sheet with one more entry, equipped first. Whatever then has no room goes in the bag."""
        holdings = [Holding("tried", content, not why_not_equip(content, [], sheet.stats))]
        for each in sheet.holdings:
            worn = [holding.entry for holding in holdings if holding.equipped]
            stays_on = each.equipped and not why_not_equip(each.entry, worn, sheet.stats)
            holdings.append(structs.replace(each, equipped=stays_on))
        return structs.replace(sheet, holdings=tuple(holdings))

    def guide(self) -> Guide:
        return guide()

    def explained_words(self) -> Mapping[str, str]:
        return {status.name: f"effect-{key}" for key, status in COMMON.items()}
