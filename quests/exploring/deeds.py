"""This module takes what a player does in a room: a proposal to the DM, unless the adventure answers (V15).

With no DM, a door or a choice is the leader's to take, and the others' taps on one only point at it (V18).
"""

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
from quests.exploring.expedition import Expedition, ambush_in, known_rooms
from quests.jobs import leading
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
    pointing: str = ""  # the label of a deed that is the leader's, when another taps it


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
    if ambush := ambush_in(expedition.quest, play, room.key):
        if (deed.act, deed.id) != ("do", ambush.id):
            raise Refusal("There is a battle to fight here first.")
        return _Plan("stands and fights.", partial(things.begin, expedition, room, ambush))
    match deed.act:
        case "take":
            if play.is_hidden(door := play.door(room.key, deed.id)):
                raise Refusal(NOT_THERE)
            refuse_if(doors.why_not_take(play, company, door, [hero], for_dm=False))
            way = punctuated(way_through(play.adventure, room.key, door))
            going = partial(doors.take, expedition, room, door, company.heroes, hero)
            return _Plan(f"tries the way: {way}", going, f"points the way: {way}")
        case "walk":
            known = known_rooms(expedition.quest, member)
            for key in play.walkable(room.key, known):
                if known.get(key) == whole_number(deed.id):
                    name, going = (
                        play.adventure.rooms[key].name,
                        partial(moving.arrive, expedition, company.heroes, key),
                    )
                    return _Plan(f"heads back to {name}.", going, f"points back to {name}.")
            raise Refusal("No open way leads there from here.")
        case "look":
            for secret in play.secrets(room.key):
                if secret.id == deed.id:
                    return _Plan(f"looks closer: “{secret.hint}”", partial(doors.find, expedition, room, secret))
            raise Refusal(NOT_THERE)
        case "do":
            thing = _shown_thing(play, room, deed.id)
            pointing = f"points at: “{thing.name}”" if play.adventure.is_a_choice(thing) else ""
            return _Plan(f"tries: “{thing.name}”", partial(things.begin, expedition, room, thing, hero), pointing)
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
    if expedition.play.due(room.key) and not ambush_in(quest, expedition.play, room.key):
        return  # after an edit, say. It comes first, as this step's follow-up.
    if member.is_away:
        quest.members.filter(pk=member.pk).update(is_away=False)
    only_points = bool(quest.runs_itself and plan.pointing and leading.why_not_lead(quest, member))
    label = plan.pointing if only_points else plan.label
    proposal = msgspec.to_builtins(msgspec.structs.replace(deed, label=label))
    if member.proposal == proposal:
        return
    said = {"voice": member.character.name, "text": label}
    log.write(
        quest.table, "act", said, author=seat.user, redraws=log.Redraws.EVERYTHING, audience=audience_of(room)
    )
    if quest.answers_itself and not only_points:
        plan.carry_out()
    else:
        quest.members.filter(pk=member.pk).update(proposal=proposal)


def _take_up(quest: Quest, member_id: int, seen: str) -> tuple[Member, Deed]:
    """Takes a proposal off the table. `seen` is its label, which a newer proposal would not have."""
    member = quest.members.filter(pk=member_id).exclude(proposal=None).first()
    if not member or (deed := msgspec.convert(member.proposal, Deed)).label != seen:
        raise Refusal("That proposal has been answered or changed.")
    quest.members.filter(pk=member.pk).update(proposal=None)
    return member, deed


def follow(expedition: Expedition, member_id: int, seen: str) -> None:
    """Does what another hero has pointed at, at the leader's word. It is that hero who rolls, or uses a tool."""
    quest = expedition.quest
    if not quest.runs_itself:
        raise Refusal("The DM answers that now.")
    leader = leading.as_leader(quest, expedition.seat.user_id)
    member, deed = _take_up(quest, member_id, seen)
    plan = _plan(expedition, quest.rooms.get(pk=member.room_id), member, deed)
    log.note(quest.table, f"{leader.character} agrees.", author=leader.player)
    plan.carry_out()


def judge(expedition: Expedition, member_id: int, seen: str, *, yes: bool) -> None:
    """Gives the DM's word on a proposal."""
    quest = expedition.quest
    member, deed = _take_up(quest, member_id, seen)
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
    """Ruling: when the adventure answers, a check that its hero cannot roll counts as failed, so V20 holds."""
    quest, seat = expedition.quest, expedition.seat
    company = Company(quest.rooms.get(pk=asked.member.room_id))
    why_not = company.rules.checks.odds(
        company.travellers, fighter_id(asked.member.character_id), asked.terms
    ).why_not
    if not (seat.is_dm or why_not) and is_unavoidable(quest, expedition.play, asked):
        raise Refusal("There is no passing on that check.")
    checks.forgo(quest, seat, asked)
    if why_not and quest.answers_itself and not seat.is_dm:
        things.follow_check(expedition, asked, has_passed=False)
