"""These views show a whole adventure, with its secrets, to a DM who may read it, and its cover to anyone else."""

from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from accounts.models import User
from adventures import covers
from adventures.maps import floor_name, floors_of
from adventures.models import Adventure, Standing
from adventures.views.access import readable_adventure
from rules.adventures.chart import chart
from rules.adventures.checking import checker
from rules.adventures.layout import direction
from rules.adventures.looks import person_look, thing_look, token_look
from rules.adventures.model import Door, Room, Thing
from rules.adventures.names import entries_named
from rules.adventures.play import Play, Progress
from rules.looks import Look
from ui import pictures


class ShownThing(NamedTuple):
    thing: Thing
    look: Look
    phrases: list[str]
    speaker: str
    picture: str  # its address


class ShownDoor(NamedTuple):
    door: Door
    way: str
    beyond: str  # the room's name
    number: int  # that room's
    phrases: list[str]


class Chapter(NamedTuple):
    number: int
    key: str
    room: Room
    floor: str  # blank if the adventure has only one
    picture: str
    things: list[ShownThing]
    doors: list[ShownDoor]


def _thing(adventure: Adventure, thing: Thing) -> ShownThing:
    content, look = adventure.content, thing_look(adventure.content, thing)
    if thing.battle and not thing.figure:
        look = max((adventure.entries[key].look for key in thing.battle.foes), key=lambda foe: foe.is_boss)
    speaker = content.people[thing.voice].name if thing.voice else ""
    return ShownThing(thing, look, adventure.describer.thing(thing), speaker, adventure.address_of(thing.picture))


def _chapters(adventure: Adventure) -> list[Chapter]:
    content = adventure.content
    numbers = {key: number for number, key in enumerate(content.rooms, 1)}
    doors: dict[str, list[ShownDoor]] = {key: [] for key in content.rooms}
    for door in content.doors:
        for key in filter(door.leads_from, dict.fromkeys(door.between)):
            beyond = content.rooms[door.beyond(key)]
            way = door.name or direction(content.rooms[key], beyond)
            doors[key].append(
                ShownDoor(door, way, beyond.name, numbers[door.beyond(key)], adventure.describer.door(door))
            )
    has_floors = len({room.floor for room in content.rooms.values()}) > 1
    return [
        Chapter(
            numbers[key],
            key,
            room,
            floor_name(room.floor) if has_floors else "",
            adventure.address_of(room.picture),
            [_thing(adventure, thing) for thing in room.things],
            doors[key],
        )
        for key, room in content.rooms.items()
    ]


def _insides(adventure: Adventure) -> dict[str, Any]:
    content, verdict = adventure.content, checker.check(adventure.content)
    play, named = Play(content, Progress()), entries_named(content)
    return {
        "content": content,
        "floors": floors_of(chart(play, adventure.describer.names, seen=content.rooms)),
        "verdict": checker.in_words(content, verdict),
        "is_sound": verdict.can_get_stuck is False and not verdict.unreachable,
        "pointed_rooms": {*verdict.rooms, *(verdict.unreachable or ())},
        "pointed_doors": {content.doors[number].id for number in verdict.doors},
        "people": [(person, person_look(person)) for person in content.people.values()],
        "tokens": [(token, token_look(token)) for token in content.tokens.values() if token.name],
        "chapters": _chapters(adventure),
        "entries": [entry for key, entry in adventure.own_entries.items() if key in named],
        "has_battles": any(thing.battle for _, thing in content.things()),
    }


@never_cache
@login_not_required
def show_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    adventure = get_object_or_404(Adventure.objects.shown_to(user).select_related("owner"), pk=adventure_id)
    is_readable = bool(user and Adventure.objects.readable_by(user).filter(pk=adventure_id).exists())
    (book,) = covers.books([adventure], [adventure_id] if is_readable else [])
    if not is_readable:
        return render(request, "adventures/reading/cover.html", {"adventure": adventure, "book": book})
    if adventure.is_a_quests and adventure.quest.scenery and not adventure.content.scenery:
        book = book._replace(scenery=adventure.quest.scenery)
    context = {
        "adventure": adventure,
        "book": book,
        "is_own": adventure.owner == user,
        "standings": Standing.choices,
        **_insides(adventure),
    }
    return render(request, "adventures/reading/adventure.html", context)


def show_picture(request: HttpRequest, adventure_id: int, stem: str) -> HttpResponse:
    adventure = readable_adventure(request, adventure_id)
    return pictures.response(get_object_or_404(adventure.pictures, name__endswith=f"/{stem}.webp").name)
