"""This view is "Play from here": an adventure as players meet it, with no table.

It stores nothing. Where the walk stands is in the address, so Back takes a step back.
"""

from typing import NamedTuple

import msgspec
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from adventures.maps import floors_of
from adventures.models import Adventure
from adventures.views.access import readable_adventure
from rules.adventures.chart import chart
from rules.adventures.looks import person_look, thing_look
from rules.adventures.model import Thing
from rules.adventures.play import Progress
from rules.adventures.walkthrough import Act, Position, Walkthrough
from rules.adventures.ways import labelled
from rules.looks import Look
from rules.refusal import Refusal

_SALT = "adventures.walkthrough"


class Button(NamedTuple):
    step: str  # an act and an id, with a colon between
    label: str
    text: str = ""
    why_not: str | None = None
    look: Look | None = None


def _position(request: HttpRequest) -> Position:
    try:
        return msgspec.convert(signing.loads(request.GET.get("at", ""), salt=_SALT), Position)
    except signing.BadSignature:
        return Position(request.GET.get("room", ""), [], Progress())


def _step(walk: Walkthrough, request: HttpRequest) -> str:
    """Takes the step that was asked for, if any, and returns why it could not be."""
    act, _, id = request.GET.get("step", "").partition(":")
    try:
        walk.step(msgspec.convert(act, Act), id, request.GET.get("words", ""))
    except msgspec.ValidationError:
        return ""
    except Refusal as refusal:
        return refusal.reason
    return ""


def _buttons(walk: Walkthrough) -> list[Button]:
    play, key, seen = walk.play, walk.position.room, walk.position.seen

    def for_thing(thing: Thing) -> Button:
        aside = "Only the DM has this button." if thing.dm_only else ""
        why_not = play.why_not_do(thing, for_dm=True)
        return Button(f"do:{thing.id}", thing.name, aside, why_not, thing_look(walk.adventure, thing))

    things = [
        for_thing(thing)
        for thing in walk.adventure.rooms[key].things
        if (play.is_shown(thing) or (thing.dm_only and not play.is_over(thing))) and not play.is_asked(thing)
    ]
    hints = [Button(f"look:{secret.id}", "Look closer", secret.hint) for secret in play.secrets(key)]
    doors = [
        Button(
            f"take:{door.id}",
            label,
            "" if play.looks_open(door) else door.text,
            play.why_not_open(door, for_dm=True),
        )
        for label, door in labelled(walk.adventure, key, play.ways_on(key), seen).items()
    ]
    return things + hints + doors


def _context(adventure: Adventure, walk: Walkthrough) -> dict[str, object]:
    play, position, content = walk.play, walk.position, adventure.content
    room, far = content.rooms[position.room], play.walkable(position.room, position.seen)
    trying = walk.trying
    foes = trying.battle.foes if trying and trying.battle else {}
    return {
        "adventure": adventure,
        "at": signing.dumps(msgspec.to_builtins(position), salt=_SALT, compress=True),
        "room_key": position.room,
        "room": room,
        "scenery": room.scenery or content.scenery,
        "told": [
            (each, (person := content.people.get(each.voice)), person and person_look(person))
            for each in walk.told
        ],
        "trying": trying,
        "terms": adventure.describer.thing(trying) if trying else (),
        "foes": [adventure.entries[key].look for key in foes],
        "riddles": [(thing, play.hints_given(thing)) for thing in room.things if play.is_asked(thing)],
        "buttons": [] if trying else _buttons(walk),
        "walks": [(key, each.name) for key, each in content.rooms.items() if key in far],
        "tokens": [(key, content.token_name(key), play.holds(key)) for key in content.tokens],
        "endings": play.endings(),
        "floors": floors_of(
            chart(play, adventure.describer.names, seen=position.seen, here=[position.room], refs={})
        ),
    }


@never_cache
def play_from(request: HttpRequest, adventure_id: int) -> HttpResponse:
    adventure = readable_adventure(request, adventure_id)
    if request.method == "POST":
        return redirect(reverse("play_from", args=[adventure.pk], query={"room": request.POST.get("room", "")}))
    walk = Walkthrough(adventure.describer, _position(request))
    refusal = _step(walk, request)
    return render(request, "adventures/walkthrough.html", {**_context(adventure, walk), "refusal": refusal})
