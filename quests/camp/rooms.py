"""This module lets the party move, split up (Q6), rest (T8) and respawn (X7)."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from characters.models import Character
from quests.camp.company import Company, change_conditions, named, scene_of
from quests.locking import between_battles
from quests.models import Kind, Prepared, Quest, Room
from quests.per_game import GAME_QUESTS
from rules.games import GAMES
from rules.refusal import Refusal
from rules.words import folded, listed, sentence
from tables import log

_NO_SPLITS = "This quest's notice says that the party does not split. Change the notice first."


def _set_scene(room: Room) -> None:
    room.quest.rooms.update(is_scene=False)
    Room.objects.filter(pk=room.pk).update(is_scene=True)


def keep_scene_peopled(quest: Quest) -> None:
    if not scene_of(quest).members.exists() and (member := quest.members.first()):
        _set_scene(member.room)


def room_for(place: Prepared) -> Room:
    """Marks a prepared place as used, and returns its room.

    It is the same room on every visit, so that what was left there is still there.
    """
    shown = {"title": place.title, "text": place.text, "picture": place.picture, "scenery": place.scenery}
    Prepared.objects.filter(pk=place.pk).update(used_at=timezone.now())
    return place.quest.rooms.update_or_create(prepared=place, defaults=shown)[0]


def place_called(quest: Quest, title: str) -> Prepared | None:
    places = quest.prepared.filter(kind=Kind.PLACE)
    return next((place for place in places if folded(place.title) == folded(title)), None)


def room_called(quest: Quest, title: str, text: str = "", scenery: str = "") -> Room:
    if place := place_called(quest, title):
        return room_for(place)
    visited = (room for room in quest.rooms.all() if folded(room.title) == folded(title))
    room = next(visited, None) or Room(quest=quest, title=title)
    room.text = text or room.text
    room.scenery = scenery or room.scenery
    room.save()
    return room


@transaction.atomic
def set_scenery(quest: Quest, room_id: int, scenery: str) -> None:
    """Changes the scene's scenery, and that of its prepared place, which the next visit would go by."""
    quest = between_battles(quest)
    scene = scene_of(quest)
    if scene.pk != room_id:
        raise Refusal("The scene has moved since you opened this. Open it again.")
    Room.objects.filter(pk=scene.pk).update(scenery=scenery)
    quest.prepared.filter(pk=scene.prepared_id or 0).update(scenery=scenery, version=F("version") + 1)
    log.invalidate_panels(quest.table)


def _clear_ways(room: Room) -> None:
    Room.objects.filter(pk=room.pk).update(ways=[])
    room.members.update(way="")


def _arrive(quest: Quest, heroes: Sequence[Character], room: Room) -> None:
    """Moves heroes into a room, which becomes the scene. What lasted for the last room ends (X6)."""
    for left in quest.rooms.filter(members__character__in=heroes):
        _clear_ways(left)
    quest.members.filter(character__in=heroes).update(room=room)
    GAME_QUESTS[quest.game].moving_on(quest, heroes)
    change_conditions(heroes, GAMES[quest.game].camp.moved_on)
    _set_scene(room)
    who = named(quest, heroes)
    page = {
        "label": f"{who} {'arrive' if len(heroes) > 1 and who != 'the party' else 'arrives'}",
        "title": str(room),
        "text": room.text,
        "picture": room.picture,
        "recap": sentence(f"{who} reached {room}"),
    }
    Room.objects.filter(pk=room.pk).update(
        shown_at=log.write(quest.table, "page", page, redraws=log.Redraws.EVERYTHING).number
    )


@transaction.atomic
def move(quest: Quest, heroes: Sequence[Character], to: Room) -> None:
    quest = between_battles(quest)
    elsewhere = set(quest.members.exclude(room=to).values_list("character", flat=True))
    movers = [hero for hero in heroes if hero.pk in elsewhere]
    if not movers:
        raise Refusal("They are there already.")
    if not quest.splits and len(movers) < len(elsewhere):
        raise Refusal(_NO_SPLITS)
    _arrive(quest, movers, to)


@transaction.atomic
def turn_to(quest: Quest, room_id: int) -> None:
    quest = between_battles(quest)
    if room := quest.rooms.filter(pk=room_id, is_scene=False, members__isnull=False).first():
        _set_scene(room)
        log.note(quest.table, f"Meanwhile, with {named(quest, room.heroes())}: {room}.")


@transaction.atomic
def offer_ways(quest: Quest, ways: list[str]) -> None:
    quest = between_battles(quest)
    if not quest.splits:
        raise Refusal(_NO_SPLITS)
    _clear_ways(scene := scene_of(quest))
    Room.objects.filter(pk=scene.pk).update(ways=ways)
    log.note(quest.table, f"The way divides: {listed(ways, 'or')}. Whoever picks no way is left behind.")


@transaction.atomic
def pick_way(quest: Quest, player: User, way: str) -> None:
    quest = between_battles(quest)
    member = quest.members.filter(player=player).select_related("room").first()
    if not member or way not in member.room.ways:
        raise Refusal("That way is no longer on offer.")
    quest.members.filter(pk=member.pk).update(way=way)
    log.invalidate_panels(quest.table)


@transaction.atomic
def settle_ways(quest: Quest, *, go: bool) -> None:
    quest = between_battles(quest)
    scene = scene_of(quest)
    if not scene.ways:
        raise Refusal("No split is being chosen.")
    picked, heroes = dict(scene.members.values_list("character", "way")), scene.heroes()
    _clear_ways(scene)
    if not go:
        log.note(quest.table, "Nobody splits off after all.")
        return
    if not any(picked.values()):
        raise Refusal("Nobody has picked a way yet.")
    if behind := [hero.name for hero in heroes if not picked[hero.pk]]:
        log.note(quest.table, f"Left behind: {listed(behind)}.", recap=f"{listed(behind)} stayed behind.")
    for way in scene.ways:
        if goers := [hero for hero in heroes if picked[hero.pk] == way]:
            _arrive(quest, goers, room_called(quest, way))


@transaction.atomic
def rest(quest: Quest) -> None:
    quest = between_battles(quest)
    company = Company(scene_of(quest))
    if not company.living:
        raise Refusal("Nobody here is on their feet to rest. Respawn them.")
    change_conditions(company.heroes, company.rules.rested)
    dead = [hero.name for hero in company.heroes if hero not in company.living]
    rested = sentence(f"{named(quest, company.living)} rested")
    still = f" It takes {company.rules.way_back} to bring back {listed(dead)}." if dead else ""
    log.note(quest.table, f"{rested} {company.rules.pools} are restored.{still}", recap=rested)


@transaction.atomic
def respawn(quest: Quest, at: Room | None) -> None:
    """Restores a wiped-out party, at an earlier point or else where they fell, after time has passed."""
    quest = between_battles(quest)
    company = Company(scene_of(quest))
    if company.living or not company.heroes:
        raise Refusal("Respawning is for a wipe, and someone here is still standing.")
    change_conditions(company.heroes, company.rules.restored)
    who = named(quest, company.heroes)
    told = sentence(f"{who} woke again {'at an earlier point' if at else 'after time had passed'}")
    log.note(quest.table, f"{told} {company.rules.pools} are restored.", recap=told)
    if at and at != company.room:
        _arrive(quest, company.heroes, at)
