"""Says how an adventure's people, tokens and things are drawn, unless their author has picked something else."""

from msgspec import Struct

from rules.adventures.model import Adventure, Person, Thing, Token
from rules.adventures.play import Play
from rules.looks import PLAIN_THING, Look, thing_named

PLAIN_PERSON = "villager"


class Standing(Struct, frozen=True):
    """Holds someone or something that players see on a room's stage."""

    name: str
    look: Look
    thing: str = ""  # the id of what a tap on it tries
    is_speaking: bool = False


def person_look(person: Person) -> Look:
    return Look(person.figure or PLAIN_PERSON, picture=person.picture)


def token_look(token: Token) -> Look:
    return Look(token.figure or thing_named(token.name) or thing_named(token.serves_as) or PLAIN_THING)


def is_a_chest(adventure: Adventure, thing: Thing) -> bool:
    """Says whether a thing is treasure in plain view, with nobody and no trial before it."""
    is_treasure = thing.has_loot or any(adventure.tokens[token].name for token in thing.gives)
    return is_treasure and not (thing.voice or thing.trials or thing.on_entry)


def thing_look(adventure: Adventure, thing: Thing) -> Look:
    """Returns a drawing that players may see, so it never tells of a battle, a trap or what a trial guards."""
    if thing.figure:
        return Look(thing.figure)
    if thing.voice:
        return person_look(adventure.people[thing.voice])
    kinds = (
        ("chest", is_a_chest(adventure, thing)),
        ("riddle", thing.riddle),
        ("campfire", thing.rest),
        ("stall", thing.shop),
        ("lever", thing.gives and not thing.trials),
    )
    return Look(next((figure for figure, is_so in kinds if is_so), "spyglass"))


def is_open_for_trade(play: Play, thing: Thing) -> bool:
    return bool(thing.shop) and thing.id in play.progress.done


def on_stage(play: Play, room: str, speaker: str) -> tuple[list[Standing], list[Standing]]:
    """Returns the people and the things that players see in a room. `speaker` is whoever spoke there last."""
    adventure = play.adventure
    people: dict[str, str] = {}  # each with their first thing
    props = []
    for thing in adventure.rooms[room].things:
        if not (play.is_shown(thing) or play.is_asked(thing) or is_open_for_trade(play, thing)):
            continue
        if thing.voice and not thing.figure:
            people.setdefault(thing.voice, thing.id)
        elif not thing.dm_only:
            props.append(Standing(thing.name, thing_look(adventure, thing), thing.id))
    if speaker in adventure.people:
        people.setdefault(speaker, "")
    return [
        Standing(adventure.people[key].name, person_look(adventure.people[key]), thing, key == speaker)
        for key, thing in people.items()
    ], props
