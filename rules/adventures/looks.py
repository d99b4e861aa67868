"""Says how an adventure's people, tokens and things are drawn, unless their author has picked something else."""

from rules.adventures.model import Adventure, Person, Thing, Token
from rules.looks import PLAIN_THING, Look, thing_named

PLAIN_PERSON = "villager"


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
