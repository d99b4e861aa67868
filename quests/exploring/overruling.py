"""This module lets the DM do anything in the adventure, in order or out of it (V15, V16)."""

from collections.abc import Sequence

from django.db import transaction

from characters.models import Character
from quests.camp.company import audience_of, note, scene_of
from quests.exploring import doors, moving, things
from quests.exploring.expedition import Expedition
from quests.locking import locked_quest
from quests.models import AskedCheck, Quest, Room
from rules.adventures.model import Door, Thing
from rules.adventures.play import NOT_THERE, tokens_in_words
from rules.adventures.ways import way_through
from rules.refusal import Refusal, refuse_if
from rules.words import sentence
from tables import log
from tables.models import Seat


def _in_the_scene(expedition: Expedition, id: str) -> tuple[Room, Door | Thing]:
    if not (scene := expedition.scene).members.exists():
        raise Refusal("No hero is in the party just now.")
    here: list[Door | Thing] = [*expedition.play.doors_of(scene.key), *scene.content.things]
    for each in here:
        if each.id == id:
            return scene, each
    raise Refusal("That is not where the scene is now.")


def play(expedition: Expedition, id: str, opener: things.Opener = things.as_written) -> None:
    """Takes the scene's heroes through a door, or begins a thing, by the adventure's own terms.

    A thing that is done may be done over, but leaves no key and no loot a second time.
    """
    scene, what = _in_the_scene(expedition, id)
    if isinstance(what, Door):
        doors.take(expedition, scene, expedition.play.door(scene.key, id), scene.heroes())
        return
    if not expedition.play.is_over(what):
        refuse_if(expedition.play.why_not_do(what, for_dm=True))
    elif what.has_loot and not what.trials:
        raise Refusal(f"{what.name} has already been opened.")
    things.begin(expedition, scene, what, opener=opener)


def force(expedition: Expedition, id: str) -> None:
    """Opens a door for nothing, or has a thing succeed whatever it needs, and without its trial."""
    scene, what = _in_the_scene(expedition, id)
    if isinstance(what, Thing):
        refuse_if("That has been done." if expedition.play.is_over(what) else None)
        AskedCheck.objects.filter(member__quest=expedition.quest, thing=what.id, rolled=False).delete()
        things.succeed(expedition, scene, what)
        return
    refuse_if("That door is open." if expedition.play.is_open(what) else None)
    expedition.play.open(what, for_free=True)
    note(scene, sentence(f"A way opens: {way_through(expedition.adventure, scene.key, what)}"))


def reveal(expedition: Expedition, id: str) -> None:
    scene, what = _in_the_scene(expedition, id)
    refuse_if(None if expedition.play.is_hidden(what) else "That has been found.")
    doors.find(expedition, scene, what)


def set_aside(expedition: Expedition, id: str) -> None:
    """Passes over a thing: it no longer happens unasked or has a button, and the DM can still play it."""
    _, what = _in_the_scene(expedition, id)
    if isinstance(what, Thing):
        expedition.play.set_aside(what)
        expedition.tell_the_dm(sentence(f"Set aside: {what.name}"))


def change_token(expedition: Expedition, token: str, count: int) -> None:
    """Gives the party a token, or with a count below 0 takes it."""
    if token not in expedition.adventure.tokens:
        raise Refusal(NOT_THERE)
    before = expedition.play.holds(token)
    expedition.play.give(token, count)
    refuse_if("That changes nothing." if expedition.play.holds(token) == before else None)
    words = tokens_in_words(expedition.adventure, [token])
    told = f"The DM gives the party {words}." if count > 0 else f"The DM takes {words} from the party."
    if expedition.adventure.tokens[token].name:
        log.note(expedition.quest.table, told)
    else:
        expedition.tell_the_dm(told)


def walk(expedition: Expedition, key: str, heroes: Sequence[Character] = ()) -> None:
    """Puts some heroes, or else the scene's, in any room."""
    if key not in expedition.adventure.rooms:
        raise Refusal(NOT_THERE)
    moving.move(expedition, heroes or expedition.scene.heroes(), key)


@transaction.atomic
def let_it_answer(quest: Quest, answers_itself: bool) -> None:
    """Lets the adventure answer the players, or takes that back. It may be done in mid-battle too."""
    quest = locked_quest(quest)
    if quest.answers_itself != answers_itself:
        Quest.objects.filter(pk=quest.pk).update(answers_itself=answers_itself)
        quest.members.update(proposal=None)
        told = "The adventure now answers what you try." if answers_itself else "The DM now answers what you try."
        log.note(quest.table, told)


def is_a_handout(thing: Thing) -> bool:
    """Says whether a thing only tells or shows something, so that it can be in mid-battle."""
    does_more = (
        thing.trials or thing.gives or thing.spends or thing.has_loot or thing.rest or thing.shop or thing.ends
    )
    return bool(thing.text or thing.picture) and not does_more


@transaction.atomic
def show_in_battle(quest: Quest, seat: Seat, id: str) -> None:
    expedition = Expedition(quest := locked_quest(quest), seat)
    thing = expedition.play.thing((scene := scene_of(quest)).key, id)
    refuse_if(None if is_a_handout(thing) else "That has to wait until the battle is closed.")
    expedition.play.succeed(thing)
    things.tell(quest, thing, thing.text, audience_of(scene), picture=thing.picture)
    expedition.save()
