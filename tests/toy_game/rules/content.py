"""The compendium's entries, and the sheet that each fights with."""

import msgspec

from rules.cards import Card, ContentRules
from rules.guide import Guide, Point, Section
from rules.looks import Look
from rules.record import Record
from rules.shown import Rule

USUAL_WARMTH = 10
THE_RULE = "A snowball takes 1d3 Warmth. Whoever has none left goes indoors."


class Sheet(Record):
    name: str
    warmth: int
    look: Look = Look("child")


class Thrower(Record):
    kind: str
    name: str
    text: str
    warmth: int


class SnowballsContent(ContentRules):
    types = (Thrower,)

    def built_in(self):
        return {
            "hero-holly": Thrower("hero", "Holly", "She wears three scarves.", 20),
            "snowman": Thrower("enemy", "Snowman", "It is made of ammunition.", 4),
        }

    def read(self, kind, data):
        return msgspec.convert(data, Thrower)

    def card(self, content):
        return Card(content.kind.capitalize(), [Rule("Warmth", str(content.warmth))], content.text)

    def hero_sheet(self, hero):
        return Sheet(hero.name, hero.warmth)

    def enemy_sheet(self, enemy):
        return Sheet(enemy.name, enemy.warmth)

    def guide(self):
        return Guide((Section("throwing", "Throwing", (Point(THE_RULE),)),))
