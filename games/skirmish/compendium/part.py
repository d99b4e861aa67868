"""Supplies what the compendium needs from Skirmish."""

from collections.abc import Iterator
from contextlib import contextmanager

from accounts.models import User
from characters.locks import locked, pin_condition
from characters.models import Possession
from compendium.models import Entry
from compendium.per_game import GameCompendium, Pickable, Shape
from games.skirmish.compendium import writing
from games.skirmish.compendium.editor_language import SkirmishLanguage
from games.skirmish.compendium.following import follow_edit
from games.skirmish.compendium.maps import draw_map
from rules.skirmish.content.entries import Content, Enemy, Item, Map, Trait
from rules.skirmish.game import OPEN_GROUND

_NEW_TRAIT = {
    "name": "",
    "form": "blunt",
    "inflicts": {"name": "Winded", "turns": 2, "move": -2},
    "boost": {"gives": {"name": "Bold", "turns": 2, "dealt": 50}},
    "drawback": {"name": "Slow", "move": -1},
}
_NEW_ENEMY = {"name": "", "traits": [{"trait": {"name": "Claws"}}], "weaknesses": ["fire"]}


class SkirmishCompendium(GameCompendium):
    kinds = {"hero": "Heroes", "trait": "Traits", "item": "Items", "enemy": "Enemies", "map": "Maps"}
    covers = {"hero": "human", "trait": "sword", "item": "potion", "enemy": "toll-ogre", "map": "scroll"}
    pickable = {
        "maps": Pickable(lambda game, user: Entry.objects.usable_by(game, user).filter(kind="map")),
        "traits": Pickable(lambda game, user: Entry.objects.usable_by(game, user).filter(kind="trait")),
        "published-items": Pickable(lambda game, user: Entry.objects.offered(game).filter(kind="item")),
        "published-traits": Pickable(lambda game, user: Entry.objects.offered(game).filter(kind="trait")),
        "published-maps": Pickable(lambda game, user: Entry.objects.offered(game).filter(kind="map")),
    }
    shapes = {
        "trait": Shape(Trait, "Trait", _NEW_TRAIT),
        "item": Shape(Item, "item", {"name": "", "sp": 10}),
        "enemy": Shape(Enemy, "enemy", _NEW_ENEMY, borrows=("traits", "items"), drawings="figures"),
        "map": Shape(Map, "map", {"name": OPEN_GROUND.name, "rows": OPEN_GROUND.rows}, page=draw_map),
    }
    editor_language = SkirmishLanguage()

    def settled(self, content: Content, author: User | None, earlier: Content | None) -> Content:
        return writing.settled(content, author, earlier)

    @contextmanager
    def following_edit(self, entry: Entry, edited: Content) -> Iterator[None]:
        held = Possession.objects.filter(entry=entry)
        for character in locked(held.values_list("character", flat=True)):
            pin_condition(character)
        yield
        if isinstance(edited, Trait) and not edited.drawback:
            held.update(with_drawback=False)
        follow_edit(entry, entry.content, edited)

    def why_not_restore(self, entry: Entry) -> str | None:
        return writing.why_not_this_name(entry.content, entry.author) if entry.kind == "map" else None
