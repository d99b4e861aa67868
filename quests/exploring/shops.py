"""This module lets a hero buy at an adventure's shop (V6).

Ruling: a purchase is the hero's own business, so it is no proposal. It is a step, which the DM can undo.
"""

from typing import NamedTuple

from characters.models import Character
from compendium.models import Entry
from quests.camp.company import note
from quests.exploring.expedition import Expedition, play_of
from quests.models import Quest, Room
from quests.per_game import GAME_QUESTS, Shop
from rules.adventures.looks import is_open_for_trade
from rules.games import GAMES
from rules.refusal import Refusal
from rules.words import counted
from tables.models import Seat


class Visit(NamedTuple):
    shop: Shop
    room: Room
    hero: Character
    wares: list[Entry] | None  # none for the game's whole shop


def visit(quest: Quest, seat: Seat, thing_id: str) -> Visit | None:
    """Returns the seat's hero at a shop, if it is open and they are on their feet in its room."""
    shop, member = GAME_QUESTS[quest.game].shop, quest.members.filter(player=seat.user).first()
    if not (shop and member) or GAMES[quest.game].camp.is_down(member.character.condition):
        return None
    room, play = quest.rooms.get(pk=member.room_id), play_of(quest)
    for thing in room.content.things:
        if thing.id == thing_id and is_open_for_trade(play, thing):
            keys = None if isinstance(thing.shop, bool) else dict.fromkeys(thing.shop)
            wares = None if keys is None else [quest.adventure.entries[key] for key in keys]
            return Visit(shop, room, member.character, wares)
    return None


def buy(expedition: Expedition, thing_id: str, entry_id: int, seen_price: str) -> None:
    if not (at := visit(expedition.quest, expedition.seat, thing_id)):
        raise Refusal("Only a hero who is on their feet at that shop can buy there.")
    if not (entry := next((each for each in at.wares or () if each.pk == entry_id), None)):
        raise Refusal("That is not sold here.")
    if entry.price is not None and seen_price != str(entry.price):
        raise Refusal(f"{entry} now costs {counted(entry.price, 'Rupee')}, so nothing was bought. Look again.")
    at.shop.buy(at.hero, entry)
    note(at.room, f"{at.hero} buys {entry} for {counted(entry.price or 0, 'Rupee')}.")
