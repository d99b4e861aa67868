"""This module works out the buttons of a room: what a player may try there, and what the DM may play."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from characters.models import Character
from quests.camp.company import Company
from quests.exploring.doors import why_not_take
from quests.exploring.expedition import ambush_in
from quests.models import Member
from rules.adventures.describe import Describer
from rules.adventures.looks import is_open_for_trade, thing_look
from rules.adventures.model import Door, Thing
from rules.adventures.play import Play, tokens_in_words
from rules.adventures.ways import labelled
from rules.looks import Look
from rules.words import sentence, with_article, with_the

MOST_WALKS = 8  # the map has the rest


class Offer(Struct, frozen=True):
    """Holds one button of a player's. `act` and `id` are those of its `Deed`."""

    act: Literal["take", "walk", "do", "look"]
    id: str
    label: str
    text: str = ""  # what is seen of a door while it is shut
    why_not: str | None = None
    look: Look | None = None
    cost: str = ""  # what trying it would use

    def as_text(self) -> str:
        return " ".join(filter(None, [sentence(self.label), self.text, self.why_not or self.cost]))


class OpenShop(Struct, frozen=True):
    id: str
    label: str
    is_the_games: bool  # rather than a list of wares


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
    walks: list[Offer]  # to the start and the rooms that were found last, unless they are just beyond a door
    shops: list[OpenShop]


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
    overruling: str = ""  # the words on the button that has it succeed for nothing, if that would differ


def _cost(play: Play, wanting: Door | Thing, names: Mapping[str, str]) -> str:
    adventure = play.adventure
    keys = tokens_in_words(adventure, [key for key in wanting.spends if adventure.tokens[key].name])
    costs = [f"Spends {keys}."] if keys else []
    if isinstance(wanting, Door) and (tool := play.tool_wanted(wanting)):
        costs.append(f"Takes {with_article(names[tool])}.")
    elif isinstance(wanting, Door) and wanting.tool:
        stand_in = adventure.tokens[play.stand_in_for(wanting.tool)].name
        costs += [f"Uses {with_the(stand_in)}."] if stand_in else []
    return " ".join(costs)


def _door(play: Play, company: Company, heroes: list[Character], label: str, door: Door) -> Offer:
    if play.is_open(door):
        return Offer("take", door.id, label, look=Look("door"))
    why_not = why_not_take(play, company, door, heroes, for_dm=False)
    names = company.room.quest.adventure.describer.names if door.tool else {}
    text = "" if play.looks_open(door) else door.text
    return Offer("take", door.id, label, text, why_not, Look("door"), _cost(play, door, names))


def _shop(play: Play, thing: Thing) -> OpenShop:
    label = f"Buy from {play.adventure.people[thing.voice].name}" if thing.voice else "Buy something"
    return OpenShop(thing.id, label, is_the_games=thing.shop is True)


def offers_for(play: Play, company: Company, member: Member, known: dict[str, int]) -> Offers:
    adventure, key = play.adventure, company.room.key
    if ambush := ambush_in(company.room.quest, play, key):
        return Offers([], [Offer("do", ambush.id, "Fight!", ambush.name, look=Look("sword"))], [], [], [], [])
    hero = [each for each in company.heroes if each.pk == member.character_id]
    usable = play.ways_on(key)
    next_door = {door.beyond(key) for door in usable if play.is_open(door)}
    things = adventure.rooms[key].things
    far = play.walkable(key, known) - next_door
    walks = sorted(far & known.keys(), key=lambda room: (room != adventure.start, -known[room]))[:MOST_WALKS]
    return Offers(
        doors=[
            _door(play, company, hero, label, door)
            for label, door in labelled(adventure, key, usable, known).items()
        ],
        things=[
            Offer(
                "do",
                thing.id,
                thing.name,
                "",
                play.why_not_do(thing),
                thing_look(adventure, thing),
                _cost(play, thing, {}),
            )
            for thing in things
            if play.is_shown(thing) and not play.is_asked(thing)
        ],
        hints=[
            Offer("look", secret.id, "Look closer", secret.hint, look=Look("spyglass"))
            for secret in play.secrets(key)
        ],
        riddles=[
            AskedRiddle(thing.id, thing.riddle.question, play.hints_given(thing))
            for thing in things
            if thing.riddle and play.is_asked(thing) and not play.why_not_do(thing)
        ],
        walks=[Offer("walk", str(known[room]), adventure.rooms[room].name) for room in walks],
        shops=[_shop(play, thing) for thing in things if is_open_for_trade(play, thing)],
    )


def _verb(play: Play, thing: Thing) -> str:
    if play.is_over(thing) and thing.has_loot and not thing.trials:
        return ""
    if play.is_over(thing):
        return "Do over"
    verbs = (
        ("Start", thing.battle),
        ("Ask", thing.check or thing.riddle),
        ("Open", thing.has_loot),
        ("Say", thing.voice),
        ("Tell", thing.text),
        ("Show", thing.picture),
    )
    return next((verb for verb, is_so in verbs if is_so), "Do")


def _overruling(play: Play, thing: Thing) -> str:
    if play.is_over(thing):
        return ""
    if thing.trials:
        return "Skip the trial"
    return "Do it anyway" if play.why_not_do(thing) else ""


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
        look=Look("sword") if thing.battle and not thing.figure else thing_look(play.adventure, thing),
        overruling=_overruling(play, thing),
    )


def _door_for_dm(play: Play, describer: Describer, company: Company, label: str, door: Door) -> DmOffer:
    why_not = why_not_take(play, company, door, company.heroes, for_dm=True)
    terms = [] if play.is_open(door) and not door.one_way else describer.door(door)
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
        look=Look("door"),
        overruling="Open it for nothing" if door.is_locked and not play.is_open(door) else "",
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
