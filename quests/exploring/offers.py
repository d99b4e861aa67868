"""This module works out the buttons of a room: what a player may try there, and what the DM may play."""

from typing import Literal

from msgspec import Struct

from quests.camp.company import Company
from quests.exploring.doors import why_not_take
from quests.models import Member
from rules.adventures.describe import Describer
from rules.adventures.looks import thing_look
from rules.adventures.model import Door, Thing
from rules.adventures.play import Play
from rules.adventures.ways import labelled
from rules.looks import Look


class Offer(Struct, frozen=True):
    """Holds one button of a player's. `act` and `id` are those of its `Deed`."""

    act: Literal["take", "walk", "do", "look"]
    id: str
    label: str
    text: str = ""  # what is seen of a door while it is shut
    why_not: str | None = None
    look: Look | None = None

    def as_text(self) -> str:
        return " ".join(filter(None, [f"{self.label}.", self.text, self.why_not]))


class AskedRiddle(Struct, frozen=True):
    id: str
    question: str
    hints: list[str]  # that wrong answers have brought


class Offers(Struct, frozen=True):
    """Holds all that one hero may try in a room."""

    doors: list[Offer]
    things: list[Offer]
    hints: list[Offer]
    riddles: list[AskedRiddle]
    walks: list[Offer]  # to rooms that are known, and not just beyond a door


class DmOffer(Struct, frozen=True):
    """Holds one door or thing as the DM sees it."""

    id: str
    label: str
    verb: str  # of its chief button; blank if it cannot be played at all
    phrases: list[str]  # its terms
    text: str
    hint: str
    notes: str
    why_not: str | None
    is_hidden: bool
    is_done: bool  # or for a door, open
    is_set_aside: bool = False
    is_a_battle: bool = False
    look: Look | None = None


def offers_for(play: Play, company: Company, member: Member, known: dict[str, int]) -> Offers:
    adventure, key = play.adventure, company.room.key
    hero = [each for each in company.heroes if each.pk == member.character_id]
    usable = [door for door in play.doors_of(key) if door.leads_from(key) and not play.is_hidden(door)]
    next_door = {door.beyond(key) for door in usable if play.is_open(door)}
    things = adventure.rooms[key].things
    far = play.walkable(key, known) - next_door
    return Offers(
        doors=[
            Offer(
                "take",
                door.id,
                label,
                "" if play.is_open(door) else door.text,
                why_not_take(play, company, door, hero, for_dm=False),
            )
            for label, door in labelled(adventure, key, usable, known).items()
        ],
        things=[
            Offer("do", thing.id, thing.name, why_not=play.why_not_do(thing), look=thing_look(adventure, thing))
            for thing in things
            if play.is_shown(thing) and not play.is_asked(thing)
        ],
        hints=[Offer("look", secret.id, "Look closer", secret.hint) for secret in play.secrets(key)],
        riddles=[
            AskedRiddle(thing.id, thing.riddle.question, play.hints_given(thing))
            for thing in things
            if thing.riddle and play.is_asked(thing) and not play.why_not_do(thing)
        ],
        walks=[Offer("walk", str(id), adventure.rooms[room].name) for room, id in known.items() if room in far],
    )


def _verb(play: Play, thing: Thing) -> str:
    if play.is_over(thing) and thing.has_loot and not thing.trials:
        return ""
    verbs = (
        ("Start", thing.battle),
        ("Ask", thing.check or thing.riddle),
        ("Open", thing.has_loot),
        ("Say", thing.voice),
        ("Tell", thing.text),
        ("Show", thing.picture),
    )
    return next((verb for verb, is_so in verbs if is_so), "Do")


def _thing_for_dm(play: Play, describer: Describer, thing: Thing) -> DmOffer:
    return DmOffer(
        thing.id,
        thing.name,
        _verb(play, thing),
        describer.thing(thing),
        thing.riddle.question if thing.riddle else thing.text,
        thing.hint,
        thing.notes,
        None if play.is_over(thing) else play.why_not_do(thing, for_dm=True),
        is_hidden=play.is_hidden(thing),
        is_done=thing.id in play.progress.done,
        is_set_aside=thing.id in play.progress.set_aside,
        is_a_battle=thing.battle is not None,
        look=thing_look(play.adventure, thing),
    )


def _door_for_dm(play: Play, describer: Describer, company: Company, label: str, door: Door) -> DmOffer:
    why_not = why_not_take(play, company, door, company.heroes, for_dm=True)
    terms = describer.door(door)
    return DmOffer(
        door.id,
        label,
        "Go",
        terms,
        door.text,
        door.hint,
        door.notes,
        why_not,
        play.is_hidden(door),
        play.is_open(door),
    )


def offers_for_dm(play: Play, company: Company) -> tuple[list[DmOffer], list[DmOffer]]:
    """Returns a room's doors and its things, for the DM."""
    adventure, key, describer = play.adventure, company.room.key, company.room.quest.adventure.describer
    usable = [door for door in play.doors_of(key) if door.leads_from(key)]
    return (
        [
            _door_for_dm(play, describer, company, *each)
            for each in labelled(adventure, key, usable, adventure.rooms).items()
        ],
        [_thing_for_dm(play, describer, thing) for thing in adventure.rooms[key].things],
    )
