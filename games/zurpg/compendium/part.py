"""Supplies what the compendium needs from ZURPG."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from accounts.models import User
from characters.locks import locked, pin_condition
from characters.models import Possession
from compendium.models import Entry
from compendium.per_game import GameCompendium, Pickable, Shape
from games.zurpg.characters.gear import unequip_misfits
from games.zurpg.compendium import names, shelves
from games.zurpg.compendium.editor_language import ZurpgLanguage
from rules.cards import Content, Fault
from rules.refusal import Refusal
from rules.zurpg.analysis.faults.names import name_faults
from rules.zurpg.content import entries
from rules.zurpg.language.terms import AFFINITIES, ITEM_KINDS, KINDS

_PLURALS = {"hero": "Heroes", "enemy": "Enemies", "armor": "Armor", "gloves": "Gloves", "misc": "Charms"}


class ZurpgCompendium(GameCompendium):
    kinds = {kind: _PLURALS.get(kind, f"{kind.title()}s") for kind in ("race", "hero", *KINDS, "enemy")}
    covers = {
        "race": "goron",
        "hero": "hylian",
        "enemy": "moblin",
        "weapon": "sword",
        "spell": "fire",
        "consumable": "potion",
        "misc": "charm",
    }
    affinities = AFFINITIES
    item_kinds = ITEM_KINDS
    granted_kinds = KINDS
    pickable = {
        "races": Pickable(lambda game, user: shelves.races()),
        "passives": Pickable(lambda game, user: shelves.passives()),
    }
    shapes = {
        "entry": Shape(
            entries.Entry,
            "item or skill",
            {"name": "", "kind": "weapon", "hands": 1, "price": 150, "actions": [{"name": "Slash", "attack": {}}]},
        ),
        "enemy": Shape(
            entries.Enemy,
            "enemy",
            {"name": "", "stats": {"power": 15, "courage": 15, "wisdom": 10, "hearts": 15}, "rupees": 50},
            drawings="figures",
        ),
        "race": Shape(entries.Race, "race", {"name": ""}, drawings="figures"),
    }
    editor_language = ZurpgLanguage()

    def name_faults(self, content: Content, author: User) -> list[Fault]:
        return list(name_faults(content, partial(names.look_up, author)))

    @contextmanager
    def following_edit(self, entry: Entry, edited: Content) -> Iterator[None]:
        holders = locked(Possession.objects.filter(entry=entry).values_list("character", flat=True))
        if holders and isinstance(edited, entries.Entry) and edited.points != entry.content.points:
            raise Refusal(
                "Characters have spent points on this, so its cost cannot change. Retire it and make a copy."
            )
        for character in holders:
            pin_condition(character)
        yield
        for character in holders:
            unequip_misfits(character, last=entry)
        if isinstance(edited, entries.Entry) and edited.name != entry.content.name:
            names.follow_new_name(entry, entry.content.name, edited.name)
