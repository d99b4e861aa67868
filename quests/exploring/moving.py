"""This module moves heroes from room to room, and lets the party split up (Q6), rest (T8) and respawn (X7)."""

from collections.abc import Sequence

from msgspec import structs

from adventures.writing import new_key
from characters.models import Character
from quests.camp import checks
from quests.camp.company import Company, audience_of, change_conditions, named, note, room_of, scene_of
from quests.exploring.expedition import Expedition
from quests.jobs import purse
from quests.models import Member, Quest, Room
from rules.adventures import model
from rules.games import GAMES
from rules.refusal import Refusal
from rules.words import folded, listed, sentence
from tables import log

NO_SPLITS = "This quest's notice says that the party does not split. Change the notice first."


def set_scene(room: Room) -> None:
    room.quest.rooms.exclude(pk=room.pk).filter(is_scene=True).update(is_scene=False)
    Room.objects.filter(pk=room.pk).update(is_scene=True)


def refuse_if_moved_on(room: Room, seen: int) -> None:
    """Refuses a tap on a page that showed another room, where the same door would lead back."""
    if seen and seen != room.pk:
        raise Refusal("The party has just moved on, so nothing was done.")


def keep_scene_peopled(quest: Quest) -> None:
    if not scene_of(quest).members.exists() and (member := quest.members.first()):
        set_scene(member.room)


def clear_ways(room: Room) -> None:
    Room.objects.filter(pk=room.pk).update(ways={})
    room.members.update(way="")


def room_called(expedition: Expedition, name: str) -> str:
    """Returns the key of the adventure's room of this name, or a blank."""
    rooms = expedition.adventure.rooms
    return next((key for key, room in rooms.items() if folded(room.name) == folded(name)), "")


def add_room(expedition: Expedition, beside: Room, room: model.Room) -> str:
    """Adds a room in mid-play, with an open door to it, and returns its key (V16)."""
    key, adventure = new_key("room"), expedition.adventure
    adventure = adventure.with_room(key, structs.replace(room, floor=beside.content.floor))
    expedition.rewrite(structs.replace(adventure, doors=(*adventure.doors, model.Door((beside.key, key)))))
    expedition.play.open(expedition.adventure.doors[-1])
    return key


def _share_what_they_know(quest: Quest, room: Room, is_new: bool) -> None:
    """Ruling: heroes who meet tell each other the way, so a group has one map."""
    members = list(quest.members.all())
    unseen = set.intersection(*(set(each.unseen) for each in members if each.room_id == room.pk)) - {room.key}
    for member in members:
        if member.room_id == room.pk:
            now = sorted(unseen)
        else:
            now = [*member.unseen, room.key] if is_new else member.unseen
        if now != member.unseen:
            Member.objects.filter(pk=member.pk).update(unseen=now)


def tell_arrival(expedition: Expedition, room: Room, heroes: Sequence[Character]) -> None:
    """Tells a room, with the hints of its secrets (V7)."""
    who, hints = named(expedition.quest, heroes), [each.hint for each in expedition.play.secrets(room.key)]
    page = {
        "label": f"{who} {'arrive' if len(heroes) > 1 and who != 'the party' else 'arrives'}",
        "title": str(room),
        "text": "\n\n".join(filter(None, [room.content.text, *hints])),
        "picture": room.content.picture,
        "is_arrival": True,
    }
    log.write(expedition.quest.table, "page", page, redraws=log.Redraws.EVERYTHING, audience=audience_of(room))


def arrive(expedition: Expedition, heroes: Sequence[Character], key: str, *, is_a_retreat: bool = False) -> None:
    """Moves heroes into a room. What lasted for the last room ends (X6).

    A retreat keeps the room's way in, or a second one would lead back to what they fled.
    """
    quest = expedition.quest
    movers = list(quest.members.filter(character__in=heroes))
    left = list(quest.rooms.filter(pk__in=[each.room_id for each in movers]))
    checks.leave_behind(quest, movers)
    for each in left:
        clear_ways(each)
    room, is_new = quest.rooms.get_or_create(key=key)
    if not room.members.exists():
        expedition.play.enter(key)
    way_in = room.entered_from if is_a_retreat else left[0].key
    Room.objects.filter(pk=room.pk).update(entered_from=way_in, speaker="")
    quest.members.filter(character__in=heroes).update(room=room, proposal=None)
    _share_what_they_know(quest, room, is_new)
    change_conditions(heroes, GAMES[quest.game].camp.moved_on)
    # A player's own move must not change whom the DM is talking to.
    if expedition.seat.is_dm or not scene_of(quest).members.exists():
        set_scene(room)
    for each in left:
        if each.members.exists():
            gone = [member.character.name for member in movers if member.room_id == each.pk]
            note(each, f"{listed(gone)} {'go' if gone[1:] else 'goes'} another way.")
    tell_arrival(expedition, room, heroes)


def retreat(expedition: Expedition, room: Room) -> None:
    """Takes those who have escaped a battle back to the room before (V21)."""
    arrive(expedition, heroes := room.heroes(), room.entered_from, is_a_retreat=True)
    told = {"text": "You have got away. If you go back, the battle starts afresh.", "dm": True}
    audience = audience_of(room_of(expedition.quest, heroes[0]))
    log.write(expedition.quest.table, "narration", told, audience=audience)


def move(expedition: Expedition, heroes: Sequence[Character], key: str) -> None:
    """Puts heroes in any room, at the DM's word."""
    elsewhere = set(expedition.quest.members.exclude(room__key=key).values_list("character", flat=True))
    movers = [hero for hero in heroes if hero.pk in elsewhere]
    if not movers:
        raise Refusal("They are there already.")
    if not expedition.quest.splits and len(movers) < len(elsewhere):
        raise Refusal(NO_SPLITS)
    arrive(expedition, movers, key)


def turn_to(expedition: Expedition, room_id: int) -> None:
    quest = expedition.quest
    if room := quest.rooms.filter(pk=room_id, is_scene=False, members__isnull=False).first():
        set_scene(room)
        log.note(quest.table, f"The DM turns to {named(quest, room.heroes())}.")


def set_scenery(expedition: Expedition, room_id: int, scenery: str) -> None:
    scene = expedition.scene
    if scene.pk != room_id:
        raise Refusal("The scene has moved since you opened this. Open it again.")
    expedition.rewrite(expedition.adventure.with_room(scene.key, structs.replace(scene.content, scenery=scenery)))


def rest(expedition: Expedition, room: Room) -> None:
    company = Company(room)
    if not company.living:
        raise Refusal("Nobody here is on their feet to rest. Respawn them.")
    change_conditions(company.heroes, company.rules.rested)
    expedition.play.progress.rested_in = room.key
    if expedition.quest.job_id:
        purse.bank(expedition.quest)
    dead = [hero.name for hero in company.heroes if hero not in company.living]
    rested = sentence(f"{named(expedition.quest, company.living)} rested")
    still = f" It takes {company.rules.way_back} to bring back {listed(dead)}." if dead else ""
    note(room, f"{rested} {company.rules.pools} are restored.{still}", recap=rested)


def respawn(expedition: Expedition, at: Room | None) -> None:
    """Restores a wiped-out group, at an earlier point or else where they fell, after time has passed."""
    company = Company(scene := expedition.scene)
    if company.living or not company.heroes:
        raise Refusal("Respawning is for a wipe, and someone here is still standing.")
    change_conditions(company.heroes, company.rules.restored)
    who = named(expedition.quest, company.heroes)
    told = sentence(f"{who} woke again {'at an earlier point' if at else 'after time had passed'}")
    note(scene, f"{told} {company.rules.pools} are restored.", recap=told)
    if at and at != scene:
        arrive(expedition, company.heroes, at.key)
