"""This module opens doors and takes heroes through them (V4, V5), and finds secrets (V7)."""

from collections.abc import Sequence

from characters.models import Character
from combat.entrants import fighter_id
from quests.camp.company import Company, named, note
from quests.exploring import moving
from quests.exploring.expedition import Expedition
from quests.models import Quest, Room
from rules.adventures.model import Door, Thing
from rules.adventures.play import Play, tokens_in_words
from rules.adventures.ways import way_through
from rules.refusal import refuse_if
from rules.words import sentence, with_the


def tool_user(play: Play, company: Company, door: Door, heroes: Sequence[Character]) -> tuple[str, str | None]:
    """Returns the first of the heroes who can use a door's tool, or else why the first of them cannot.

    Ruling: a companion lends a hand if no hero can.
    """
    quest: Quest = company.room.quest
    tool, reasons = quest.adventure.entries[play.tool_wanted(door)].content, []
    standing = [fighter_id(hero.pk) for hero in heroes if hero in company.living]
    companions = [
        each for each in company.recruits if each.is_companion and not company.rules.is_down(each.condition)
    ]
    for who in [*standing, *(each.fighter for each in companions)]:
        if not (why_not := company.rules.why_not_use_tool(company.travellers, who, tool)):
            return who, None
        reasons.append(why_not)
    return "", next(iter(reasons), "Nobody here is on their feet.")


def why_not_take(
    play: Play, company: Company, door: Door, heroes: Sequence[Character], for_dm: bool
) -> str | None:
    """Says why these heroes cannot get through a door. Only they may use a tool of their own on it."""
    if why_not := play.why_not_open(door, for_dm):
        return why_not
    return tool_user(play, company, door, heroes)[1] if play.tool_wanted(door) else None


def tell_spending(expedition: Expedition, room: Room, keys: Sequence[str]) -> None:
    if named_keys := [key for key in keys if expedition.adventure.tokens[key].name]:
        note(room, f"The party spends {tokens_in_words(expedition.adventure, named_keys)}.")


def _use_tool(expedition: Expedition, company: Company, door: Door, heroes: Sequence[Character]) -> bool:
    """Brings a shut door's tool to bear, if it has one, and says whether the door gives."""
    play = expedition.play
    if not play.tool_wanted(door):
        if door.tool and (name := expedition.adventure.tokens[play.stand_in_for(door.tool)].name):
            note(company.room, f"The party uses {with_the(name)}.")
        return True
    tool, (who, _) = expedition.quest.adventure.entries[door.tool].content, tool_user(play, company, door, heroes)
    outcome = company.rules.use_tool(company.travellers, who, tool, door.counter, company.dice)
    company.record(outcome, expedition.seat.user)
    if not outcome.succeeded:
        note(company.room, "That is not enough. The way stays shut.")
    return bool(outcome.succeeded)


def take(
    expedition: Expedition, room: Room, door: Door, goers: Sequence[Character], by: Character | None = None
) -> None:
    """Opens a door if it is shut, and takes heroes through it. With `by`, a tool must be that hero's."""
    play = expedition.play
    if not play.is_open(door):
        company, users = Company(room, to_change=True), [by] if by else goers
        refuse_if(why_not_take(play, company, door, users, for_dm=expedition.seat.is_dm))
        if play.is_hidden(door):
            find(expedition, room, door)
        if not _use_tool(expedition, company, door, users):
            return
        tell_spending(expedition, room, play.open(door))
    moving.arrive(expedition, goers, door.beyond(room.key))


def find(expedition: Expedition, room: Room, secret: Door | Thing) -> None:
    """Shows a room's secret to those who are there."""
    expedition.play.find(secret)
    who = named(expedition.quest, room.heroes())
    if isinstance(secret, Door):
        what = f"a secret way: {way_through(expedition.adventure, room.key, secret)}"
        note(
            room, f"{sentence(f'{who} found {what}')} {secret.text}".strip(), sentence(f"{who} found a secret way")
        )
    elif expedition.play.is_shown(secret):
        note(room, sentence(f"{who} found something: {secret.name}"))
    else:  # players have no button for it, so its name is not theirs to read
        note(room, "There is something to it.")
