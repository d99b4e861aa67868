"""This module takes what a player does in a room: a proposal to the DM, unless the adventure answers (V15)."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta

from accounts.requests import whole_number
from combat.entrants import fighter_id
from quests.camp import checks
from quests.camp.company import Company, audience_of, note
from quests.exploring import doors, moving, things
from quests.exploring.expedition import Expedition, known_rooms
from quests.models import AskedCheck, Member, Quest, Room
from rules.adventures.model import Thing
from rules.adventures.play import NOT_THERE, Play, is_right
from rules.adventures.ways import way_through
from rules.games import GAMES
from rules.record import Record
from rules.refusal import Refusal, refuse_if
from rules.words import punctuated
from tables import log

LONGEST_ANSWER = 200


class Deed(Record):
    """Says what a hero tries. `id` is a door's, a thing's, or for a walk a `Room`'s."""

    act: Literal["take", "walk", "do", "look", "answer"]
    id: Annotated[str, Meta(max_length=80)]
    words: str = ""  # a riddle's answer
    label: str = ""  # as the table read it, once it is a proposal


class _Plan(NamedTuple):
    label: str  # it follows the hero's name
    carry_out: Callable[[], None]


def is_unavoidable(quest: Quest, play: Play, asked: AskedCheck) -> bool:
    """Says whether a player must roll a check. Ruling: nobody passes on one that happened unasked."""
    return asked.thing in play.progress.sprung or GAMES[quest.game].camp.checks.is_unavoidable(asked.terms)


def _shown_thing(play: Play, room: Room, id: str) -> Thing:
    thing = play.thing(room.key, id)
    if not (play.is_shown(thing) or play.is_asked(thing)):
        raise Refusal(NOT_THERE)
    refuse_if(play.why_not_do(thing))
    return thing


def _answer(expedition: Expedition, room: Room, member: Member, deed: Deed, is_taken: bool | None) -> _Plan:
    thing = _shown_thing(expedition.play, room, deed.id)
    if not (thing.riddle and expedition.play.is_asked(thing)):
        raise Refusal(NOT_THERE)
    if not 0 < len(deed.words) <= LONGEST_ANSWER:
        raise Refusal(f"Type an answer, of up to {LONGEST_ANSWER} characters.")
    label = f"answers: “{deed.words}”"
    if is_right(thing.riddle, deed.words) if is_taken is None else is_taken:
        return _Plan(label, partial(things.succeed, expedition, room, thing))
    return _Plan(label, partial(things.answer_wrongly, expedition, room, thing, thing.riddle, member.character))


def _plan(expedition: Expedition, room: Room, member: Member, deed: Deed) -> _Plan:
    """Works out a deed, or refuses. It says the same of what is hidden as of what is not there."""
    play, hero, company = expedition.play, member.character, Company(room)
    if hero not in company.living:
        raise Refusal(f"{hero} is down. It takes {company.rules.way_back} to get up.")
    if asked := expedition.sprung_check(room):
        raise Refusal(f"{asked.member.character} has a check to roll first.")
    match deed.act:
        case "take":
            if play.is_hidden(door := play.door(room.key, deed.id)):
                raise Refusal(NOT_THERE)
            refuse_if(doors.why_not_take(play, company, door, [hero], for_dm=False))
            label = f"tries the way: {punctuated(way_through(play.adventure, room.key, door))}"
            return _Plan(label, partial(doors.take, expedition, room, door, company.heroes, hero))
        case "walk":
            known = known_rooms(expedition.quest, member)
            for key in play.walkable(room.key, known):
                if known.get(key) == whole_number(deed.id):
                    label = f"heads back to {play.adventure.rooms[key].name}."
                    return _Plan(label, partial(moving.arrive, expedition, company.heroes, key))
            raise Refusal("No open way leads there from here.")
        case "look":
            for secret in play.secrets(room.key):
                if secret.id == deed.id:
                    return _Plan(f"looks closer: “{secret.hint}”", partial(doors.find, expedition, room, secret))
            raise Refusal(NOT_THERE)
        case "do":
            thing = _shown_thing(play, room, deed.id)
            return _Plan(f"tries: “{thing.name}”", partial(things.begin, expedition, room, thing, hero))
        case "answer":
            return _answer(expedition, room, member, deed, is_taken=None)


def attempt(expedition: Expedition, deed: Deed, seen_room: int = 0) -> None:
    """Takes a deed of the seat's own hero. `seen_room` is the id of the room that their page showed."""
    quest, seat = expedition.quest, expedition.seat
    if not (member := quest.members.filter(player=seat.user).first()):
        raise Refusal("Only a hero of the party can do that.")
    room = quest.rooms.get(pk=member.room_id)
    moving.refuse_if_moved_on(room, seen_room)
    plan = _plan(expedition, room, member, deed)
    if expedition.play.due(room.key):  # after an edit, say. It comes first, as this step's follow-up.
        return
    proposal = msgspec.to_builtins(msgspec.structs.replace(deed, label=plan.label))
    if member.proposal == proposal:
        return
    said = {"voice": member.character.name, "text": plan.label}
    log.write(
        quest.table, "act", said, author=seat.user, redraws=log.Redraws.EVERYTHING, audience=audience_of(room)
    )
    if quest.answers_itself:
        plan.carry_out()
    else:
        quest.members.filter(pk=member.pk).update(proposal=proposal)


def judge(expedition: Expedition, member_id: int, seen: str, *, yes: bool) -> None:
    """Gives the DM's word on a proposal. `seen` is its label, which a newer proposal would not have."""
    quest = expedition.quest
    member = quest.members.filter(pk=member_id).exclude(proposal=None).first()
    if not member or (deed := msgspec.convert(member.proposal, Deed)).label != seen:
        raise Refusal("That proposal has been answered or changed.")
    quest.members.filter(pk=member.pk).update(proposal=None)
    moving.set_scene(room := quest.rooms.get(pk=member.room_id))
    is_asked = any(each.id == deed.id and expedition.play.is_asked(each) for each in room.content.things)
    if deed.act == "answer" and (yes or is_asked):
        _answer(expedition, room, member, deed, is_taken=yes).carry_out()
    elif yes:
        _plan(expedition, room, member, deed).carry_out()
    else:
        note(room, f"The DM tells {member.character}: not now.")


def drop_stale_proposals(expedition: Expedition) -> None:
    """Drops the proposals that can no longer be carried out, as when another player's was the same."""
    for member in expedition.quest.members.exclude(proposal=None):
        room = expedition.quest.rooms.get(pk=member.room_id)
        try:
            _plan(expedition, room, member, msgspec.convert(member.proposal, Deed))
        except Refusal:
            expedition.quest.members.filter(pk=member.pk).update(proposal=None)


def withdraw(expedition: Expedition) -> None:
    if expedition.quest.members.filter(player=expedition.seat.user).exclude(proposal=None).update(proposal=None):
        log.invalidate_panels(expedition.quest.table)


def pass_on_check(expedition: Expedition, asked: AskedCheck) -> None:
    if not expedition.seat.is_dm and is_unavoidable(expedition.quest, expedition.play, asked):
        company = Company(expedition.quest.rooms.get(pk=asked.member.room_id))
        who = fighter_id(asked.member.character_id)
        if not company.rules.checks.odds(company.travellers, who, asked.terms).why_not:
            raise Refusal("There is no passing on that check.")
    checks.forgo(expedition.quest, expedition.seat, asked)
