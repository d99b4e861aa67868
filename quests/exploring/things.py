"""This module plays an adventure's things: their trials, and what success and failure bring (V6)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction
from msgspec import to_builtins

from characters.models import Character
from combat import battles
from combat.entrants import Setting, fighter_id
from compendium.models import Entry
from quests.camp import checks, loot
from quests.camp.company import Company, audience_of, note
from quests.exploring import doors, moving
from quests.exploring.expedition import Expedition
from quests.jobs import losing
from quests.models import AskedCheck, Quest, Room
from rules.adventures import model
from rules.adventures.looks import person_look
from rules.adventures.model import Thing
from rules.adventures.phases import script_of
from rules.adventures.play import MOST_FAILURES
from rules.games import GAMES
from rules.refusal import Refusal
from rules.words import sentence
from tables import log
from tables.models import Audience, Seat

# Makes a battle's setting from the terms that its thing gives it, and whatever the DM has just chosen.
Opener = Callable[[Mapping[str, Any]], Setting]


def as_written(terms: Mapping[str, Any]) -> Setting:
    return Setting(**terms)


def fight(seat: Seat, room: Room, title: str, foes: Sequence[Entry], setting: Setting) -> None:
    """Starts a battle for those in a room."""
    quest = room.quest
    setting = replace(
        setting,
        scenery=setting.scenery or room.scenery,
        away=list(room.members.filter(is_away=True).values_list("character", flat=True)) if quest.job_id else (),
        audience=audience_of(room),
        for_a_job=bool(quest.job_id),
        foes_on_autopilot=quest.answers_itself,
    )
    party = list(room.members.values_list("character", flat=True))
    moving.set_scene(room)
    battles.start(seat, game=quest.game, title=title, party=party, foes=foes, setting=setting)


def _start_battle(expedition: Expedition, room: Room, thing: Thing, battle: model.Battle, opener: Opener) -> None:
    entries = expedition.quest.adventure.entries
    terms = {name: getattr(battle, name) for name in ("veiled", "scenery", "surprise", "told_at_end")}
    setting = opener({**terms, "map": entries.get(battle.map), "thing": thing.id})
    keys = [key for key, count in battle.foes.items() for _ in range(count)]
    setting = replace(setting, script=script_of(battle, lambda key: entries[key].sheet), foe_keys=keys)
    if expedition.quest.runs_itself and (left := losing.foes_left(room)) < 1:
        setting = replace(setting, foes_left=left)
        note(room, "The foes have not got over the last time.")
    try:
        with transaction.atomic():
            fight(expedition.seat, room, thing.name, [entries[key] for key in keys], setting)
    except Refusal as refusal:
        if not expedition.quest.runs_itself:
            raise
        # Ruling: with no DM to mend it, as when a map has no room for the party, it stops nobody (V20).
        note(room, f"That battle cannot be fought, so the party gets past it. {refusal.reason}")
        succeed(expedition, room, thing)


def tell(quest: Quest, thing: Thing, text: str, audience: Audience, *, label: str = "", picture: str = "") -> None:
    """Tells some of a thing's words, in its person's voice if it has one."""
    if thing.voice and text:
        person = quest.adventure.content.people[thing.voice]
        said = {"voice": person.name, "dm": True, "text": text, "face": to_builtins(person_look(person))}
        log.write(quest.table, "voice", said, redraws=log.Redraws.EVERYTHING, audience=audience)
        text = ""
    if text or picture:
        is_shown = not label and not thing.trials and (picture or thing.dm_only)
        recap = sentence(f"The party was shown: {thing.name}") if is_shown else ""
        page = {"label": label, "title": thing.name, "text": text, "picture": picture, "recap": recap}
        log.write(quest.table, "page", page, redraws=log.Redraws.EVERYTHING, audience=audience)


def _tell_in(room: Room, thing: Thing, text: str, *, label: str = "", picture: str = "") -> None:
    tell(room.quest, thing, text, audience_of(room), label=label, picture=picture)
    if thing.voice:
        Room.objects.filter(pk=room.pk).update(speaker=thing.voice)


def _find(expedition: Expedition, thing: Thing, gained: Sequence[str], with_loot: bool) -> loot.Find:
    tokens = [expedition.adventure.tokens[key] for key in gained]
    title = thing.name if thing.dm_only else ""  # a button's words make no heading for a treasure
    found = loot.Find(title, tokens=[token for token in tokens if token.name])
    if not (thing.loot and with_loot):
        return found
    entries = expedition.quest.adventure.entries
    items = [entries[key] for key, count in thing.loot.items.items() for _ in range(count)]
    if thing.loot.keepsake:
        items.append(Entry.holding(GAMES[expedition.quest.game].content.keepsake(thing.loot.keepsake)))
    return found._replace(rupees=thing.loot.rupees, items=items, heart_containers=thing.loot.heart_containers)


def succeed(expedition: Expedition, room: Room, thing: Thing, *, is_told: bool = True) -> None:
    quest, last_line = expedition.quest, expedition.quest.table.last_number
    is_first = thing.id not in expedition.play.progress.done
    paid, gained = expedition.play.succeed(thing)
    doors.tell_spending(expedition, room, paid)
    if is_told:
        _tell_in(room, thing, thing.text, picture=thing.picture)
    found = _find(expedition, thing, gained, with_loot=is_first)
    if found.rupees or found.items or found.heart_containers or found.tokens:
        loot.give(room, expedition.dm, found)
    if thing.rest and Company(room).living:
        moving.rest(expedition, room)
    if thing.ends:
        offered = f"The adventure can end here: {thing.ends} The party may explore on first."
        note(room, thing.ends if quest.job_id else offered, recap=thing.ends)
    if is_told and quest.table.last_number == last_line:
        expedition.tell_the_dm(sentence(f"Done: {thing.name}"))


def begin(
    expedition: Expedition, room: Room, thing: Thing, by: Character | None = None, opener: Opener = as_written
) -> None:
    """Begins a thing's trial, or with none has it succeed.

    Ruling: a check is rolled by the hero who tries the thing. If it happens unasked or at the DM's word, every
    hero there rolls: each failure does its harm, and the first success is enough.
    """
    expedition.play.begin(thing)
    if thing.check:
        opponent = expedition.quest.adventure.entries.get(thing.check.opponent)
        checks.ask(expedition.quest, [by] if by else room.heroes(), thing.check, opponent, thing=thing.id)
    elif thing.riddle:
        _tell_in(room, thing, thing.riddle.question, label="A riddle")
    elif thing.battle:
        _start_battle(expedition, room, thing, thing.battle, opener)
    else:
        succeed(expedition, room, thing)


def _tell_failure(room: Room, thing: Thing, audience: Audience = None) -> None:
    if thing.failure:
        told = {"text": thing.failure, "dm": True}
        log.write(room.quest.table, "narration", told, audience=audience or audience_of(room))


def _suffer(expedition: Expedition, room: Room, thing: Thing, hero: Character, audience: Audience = None) -> None:
    _tell_failure(room, thing, audience)
    company = Company(room, to_change=True)
    if thing.harm and hero in company.living:
        cause = thing.name if thing.on_entry else "a mishap"  # any other name is a button's words, or a secret
        outcome = company.rules.harm(company.travellers, fighter_id(hero.pk), cause, thing.harm, company.dice)
        company.record(outcome, expedition.dm, audience)


def answer_wrongly(expedition: Expedition, room: Room, thing: Thing, riddle: model.Riddle, by: Character) -> None:
    """Gives the next hint. When there is none left and the adventure answers, it gives the answer (V20)."""
    failures = expedition.play.fail(thing)
    note(room, "That is not the answer.")
    _suffer(expedition, room, thing, by)
    if failures <= len(riddle.hints):
        _tell_in(room, thing, riddle.hints[failures - 1], label="A hint")
    elif expedition.quest.answers_itself:
        _tell_in(room, thing, sentence(f"The answer is: {riddle.answers[0]}"), label="The answer")


def thing_by_id(expedition: Expedition, id: str) -> tuple[Room, Thing] | None:
    """Returns a thing whose trial has just ended, unless the DM has since deleted it or its room is empty."""
    for key, thing in expedition.adventure.things():
        if thing.id == id and (room := expedition.quest.rooms.filter(key=key, members__isnull=False).first()):
            return room, thing
    return None


def settle(expedition: Expedition, room: Room, thing: Thing, private: Audience = None) -> None:
    """Has a thing succeed whose trial is passed, unless its keys have been spent elsewhere meanwhile.

    Ruling: after a `private` check, its words are for each who passes. What it gives is for all.
    """
    is_settled = expedition.play.is_settled(thing)
    if not is_settled and (why_not := expedition.play.why_not_do(thing)):
        note(room, why_not)
        return
    if private:
        tell(expedition.quest, thing, thing.text, private, picture=thing.picture)
    if not is_settled:
        succeed(expedition, room, thing, is_told=not private)


def lose_battle(expedition: Expedition, room: Room, thing: Thing) -> None:
    """Follows a battle that was not won. When the adventure answers, whoever escaped falls back a room (V21)."""
    _tell_failure(room, thing)
    if (
        expedition.quest.answers_itself
        and room.entered_from in expedition.adventure.rooms
        and Company(room).living
    ):
        moving.retreat(expedition, room)


def roll_check(expedition: Expedition, asked: AskedCheck) -> None:
    follow_check(expedition, asked, has_passed=checks.roll(expedition.quest, expedition.seat, asked))


def follow_check(expedition: Expedition, asked: AskedCheck, *, has_passed: bool) -> None:
    if not (found := thing_by_id(expedition, asked.thing)):
        return
    room, thing = found
    hero = asked.member.character
    private = checks.audience_of_check(expedition.quest, hero, private=True) if asked.private else None
    if has_passed:
        settle(expedition, room, thing, private)
        return
    _suffer(expedition, room, thing, hero, private)
    if expedition.play.is_settled(thing):
        return
    is_owed = expedition.quest.answers_itself and (thing.gives or thing.ends)
    if expedition.play.fail(thing) >= MOST_FAILURES and is_owed:
        told = "It goes badly, but it is done at last."
        log.note(expedition.quest.table, told, audience=private or audience_of(room))
        settle(expedition, room, thing, private)
