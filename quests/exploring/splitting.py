"""This module lets the players pick their ways when the party splits up (Q6)."""

from accounts.models import User
from quests.camp.company import note
from quests.exploring import doors, moving
from quests.exploring.expedition import Expedition
from quests.models import Room
from rules.adventures import model
from rules.refusal import Refusal
from rules.words import listed
from tables import log


def offer_ways(expedition: Expedition, ways: dict[str, str]) -> None:
    """Offers the scene some ways: each one's words, and its door's id or a blank for the room of that name."""
    if not expedition.quest.splits:
        raise Refusal(moving.NO_SPLITS)
    moving.clear_ways(scene := expedition.scene)
    Room.objects.filter(pk=scene.pk).update(ways=ways)
    note(scene, f"The way divides: {listed(ways, 'or')}. Whoever picks no way is left behind.")


def pick_way(expedition: Expedition, player: User, way: str) -> None:
    members = expedition.quest.members
    member = members.filter(player=player).select_related("room").first()
    if not member or way not in member.room.ways:
        raise Refusal("That way is no longer on offer.")
    members.filter(pk=member.pk).update(way=way)
    log.invalidate_panels(expedition.quest.table)


def settle_ways(expedition: Expedition, *, go: bool) -> None:
    scene = expedition.scene
    if not scene.ways:
        raise Refusal("No split is being chosen.")
    picked, heroes = dict(scene.members.values_list("character", "way")), scene.heroes()
    moving.clear_ways(scene)
    if not go:
        note(scene, "Nobody splits off after all.")
        return
    if not any(picked.values()):
        raise Refusal("Nobody has picked a way yet.")
    if behind := [hero.name for hero in heroes if not picked[hero.pk]]:
        note(scene, f"Left behind: {listed(behind)}.", recap=f"{listed(behind)} stayed behind.")
    for way, door_id in scene.ways.items():
        if not (goers := [hero for hero in heroes if picked[hero.pk] == way]):
            continue
        if door_id:
            doors.take(expedition, scene, expedition.play.door(scene.key, door_id), goers)
        else:
            key = moving.room_called(expedition, way) or moving.add_room(expedition, scene, model.Room(way))
            moving.arrive(expedition, goers, key)
