"""Fills an empty database with quests as they were stored when they had a list of prepared steps."""

from datetime import timedelta
from itertools import count

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from msgspec import structs

from accounts.models import User
from combat import battles
from combat.entrants import Setting
from compendium import authoring
from compendium.built_in import install_built_in
from compendium.models import Entry
from games.skirmish.characters import building
from rules.skirmish.content.entries import Map
from tables.models import Table
from tests.process.test_preparation import LONGEST, PASSWORD
from tests.site.world import entry, hero_of, picture
from ui import pictures

BEFORE = ("quests", "0011_sample_scenery")
_ticks = count()


def _old_models():
    executor = MigrationExecutor(connection)
    others = [each for each in executor.loader.graph.leaf_nodes() if each[0] not in ("quests", "adventures")]
    return executor.migrate([*others, BEFORE]).apps


def _upload():
    return pictures.store_whole(pictures.redrawn(picture((40 + next(_ticks), 40))), "handouts")


class OldQuest:
    def __init__(self, apps, title, dm, heroes=(), status="running", **columns):
        self.table = Table.objects.create(in_play=status == "running", closed=status == "finished")
        self.row = apps.get_model("quests", "Quest").objects.create(
            title=title, story="Go.", dm_id=dm and dm.pk, table_id=self.table.pk, status=status, **columns
        )
        self.start = self.row.rooms.create(is_scene=True)
        self.seat = dm and self.table.seats.create(user=dm, is_dm=True)
        for hero in heroes:
            self.row.members.create(player_id=hero.owner_id, character_id=hero.pk, room=self.start)
            self.table.seats.create(user=hero.owner, character=hero)
            type(hero).objects.filter(pk=hero.pk).update(quest_id=self.row.pk)
        if status == "running":
            now = timezone.now()
            self.row.sessions.create(starts_at=now, opened_at=now, number=1, first_line=1)

    def step(self, kind, title, parts=(), used=False, **columns):
        columns.setdefault("order", 10 * next(_ticks) + 10)
        used_at = timezone.now() + timedelta(seconds=next(_ticks)) if used else None
        step = self.row.prepared.create(kind=kind, title=title, used_at=used_at, **columns)
        for each, number in parts:
            step.parts.create(entry_id=each.pk, count=number)
        return step

    def arrive(self, place=None, **columns):
        if place:
            shown = {name: getattr(place, name) for name in ("title", "text", "picture", "scenery")}
            columns = {"prepared": place, **shown, **columns}
        self.row.rooms.update(is_scene=False)
        room = self.row.rooms.create(is_scene=True, **columns)
        self.row.members.update(room=room)
        return room


def _under_way(apps, dm, heroes):
    """Every kind of step, used, unused and skipped. Whatever has "Zzq" in it has not been told."""
    ogre = authoring.write(dm, structs.replace(entry("moblin").content, name="Zzq Ogre"))
    charm = authoring.write(dm, structs.replace(entry("bomb").content, name="Zzq Charm"))
    Entry.objects.filter(pk=charm.pk).update(retired=True)
    dropped = Entry.objects.create(
        key="dropped", **Entry.columns_for(structs.replace(entry("keese").content, name="Zzq Moth"))
    )
    quest = OldQuest(apps, "Under Way", dm, heroes, scenery="cave")
    quest.step("handout", "The letter", text="Come quickly.", picture=_upload(), used=True)
    quest.step("note", "Zzq plan", notes="Zzq twist.", session=2, order=1)
    gate = quest.step("place", "Gate", text="Zzq rewritten.", notes="Zzq guard.", picture=_upload(), used=True)
    quest.step("chest", "A crate", [(entry("bomb"), 2)], rupees=30, used=True)
    quest.step("encounter", "Zzq ambush", [(entry("keese"), 1)], skipped=True)
    quest.step("place", "Zzq detour", skipped=True)
    hall = quest.step("place", "Hall", text="Pillars.", scenery="shrine", picture=_upload(), used=True)
    sneak = {"kind": "hide", "number": None, "reason": "Zzq steps", "dice": -2, "hidden": True, "private": False}
    quest.step("check", "Zzq sneak", [(ogre, 1)], terms=sneak)
    quest.step("chest", "Zzq hoard", [(charm, 1), (entry("bomb"), 3)], rupees=1_000_000)
    quest.step("chest", "Zzq empty box")
    quest.step("handout", "Zzq sign")
    quest.step("encounter", "Zzq fight", [(ogre, 2), (dropped, 1)], terms={"veiled": True}, scenery="lair")
    quest.step("place", "Zzq crypt", text="Zzq bones.", picture=_upload())
    quest.arrive(gate, title="Old gate", text="Rusty.", picture=_upload())
    quest.arrive(title="A shed", text="Made up on the spot.", scenery="forest")
    quest.arrive(title="Lost well", text="Its step was deleted.", picture=_upload())
    quest.arrive(hall, ways=["Left", "Right"])
    quest.row.members.filter(character_id=heroes[0].pk).update(way="Left")


def _in_battle(apps, dm, hero):
    yard = authoring.write(dm, Map("Zzq Yard", ("......",) * 6))
    quest, bandit = OldQuest(apps, "In Battle", dm, [hero], game="skirmish"), entry("bandit", "skirmish")
    quest.step("encounter", "Toll", [(bandit, 1)], used=True)
    terms = {"veiled": False, "surprise": "foes", "told_at_end": False}
    quest.step("encounter", "Zzq rematch", [(bandit, 2), (yard, 1)], terms=terms)
    quest.step("chest", "Zzq pack", [(entry("healing-draught", "skirmish"), 2)])
    battles.start(quest.seat, game="skirmish", title="Toll", party=[hero.pk], foes=[bandit], setting=Setting())


def _at_the_limits(apps, dm):
    quest = OldQuest(apps, LONGEST["title"], dm, status="posted")
    place = quest.step("place", **LONGEST, session=999, skipped=True)
    quest.step("handout", **LONGEST, session=999)
    quest.arrive(place, title="o" * 120, text="v" * 10_000)


def _erased(apps, dm):
    quest = OldQuest(apps, "Erased", dm, status="finished", ended_at=timezone.now())
    gone = dict.fromkeys(("title", "text", "notes"), "(deleted)")
    quest.arrive(quest.step("place", **gone, used=True), title="Pier", text="")
    quest.step("check", "(deleted)", terms={"kind": "spot", "number": 3, "reason": "(deleted)"}, used=True)


def fill():
    """Returns the pictures of the first quest's steps and rooms, by title."""
    apps = _old_models()
    install_built_in()
    dm = User.objects.create_user("Marin", password=PASSWORD, role="owner")
    ana, cai = (User.objects.create_user(name, password=PASSWORD) for name in ("ana", "cai"))
    _under_way(apps, dm, [hero_of(ana, "tamsin"), hero_of(cai, "dorrum")])
    _in_battle(apps, dm, building.adopt(ana, Entry.objects.heroes("skirmish")[0].content))
    _at_the_limits(apps, dm)
    _erased(apps, dm)
    OldQuest(apps, "Nobody's", None, status="posted").step("place", "Somewhere")
    OldQuest(apps, "Unprepared", dm, status="posted")
    rows = (apps.get_model("quests", name).objects.exclude(picture="") for name in ("Prepared", "Room"))
    return {row.title: row.picture for each in rows for row in each}
