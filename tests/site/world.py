"""Short ways to set up and act on the site."""

import json
from datetime import timedelta
from io import BytesIO
from secrets import token_hex

import msgspec
from django.conf import settings
from django.contrib import auth
from django.contrib.messages import get_messages
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management.color import no_style
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from PIL import Image

from adventures import writing
from characters.models import Character
from combat.entrants import Setting
from compendium.models import Entry
from games.zurpg.characters import building
from quests.camp.company import scene_of
from quests.exploring import things
from quests.models import Quest
from rules.adventures import model
from rules.dice import RandomDice
from rules.game import Viewer
from zurpg_site.backups.rows import site_models


def count_ids_afresh():
    """Tests know their ids, and PostgreSQL does not roll its counters back."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(" ".join(connection.ops.sequence_reset_sql(no_style(), site_models())))


def entry(key, game="zurpg"):
    return Entry.objects.get(key=key, game=game)


def hero_of(user, name):
    return building.adopt(user, entry(f"hero-{name}").content)


def fresh(character):
    return Character.objects.with_sheets().get(pk=character.pk)


def client_of(user):
    """Stores the session that signing in would, in a sixth of the time that `force_login` takes."""
    client = Client()
    if user:
        key, (backend,) = token_hex(16), settings.AUTHENTICATION_BACKENDS
        held = {
            auth.SESSION_KEY: str(user.pk),
            auth.BACKEND_SESSION_KEY: backend,
            auth.HASH_SESSION_KEY: user.get_session_auth_hash(),
        }
        ends = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
        Session.objects.create(session_key=key, session_data=SessionStore().encode(held), expire_date=ends)
        client.cookies[settings.SESSION_COOKIE_NAME] = key
    return client


def get(user, route, *args, **query):
    return client_of(user).get(reverse(route, args=args), query)


def post(user, route, *args, **data):
    return client_of(user).post(reverse(route, args=args), data)


def at_table(user, route, *args, **data):
    """A POST as the table's page sends it."""
    return client_of(user).post(reverse(route, args=args), data, headers={"X-Table-After": "0"})


def said(response):
    """The messages that the next page would show."""
    return " ".join(str(message) for message in get_messages(response.wsgi_request))


def log_text(user, quest):
    return " ".join(html for _, html in get(user, "catch_up", quest.table_id).json()["lines"])


def start_battle(quest, *foes, **setting):
    things.fight(
        quest.table.seats.get(is_dm=True),
        scene_of(quest),
        "A fight",
        [entry(key, quest.game) for key in foes],
        Setting(**setting),
    )
    return quest.table.battles.open().get()


def command(user, battle, type, version=None, **fields):
    battle.refresh_from_db()
    text = json.dumps({"type": type, **fields})
    response = at_table(user, "play", battle.table_id, battle.pk, version=version or battle.version, command=text)
    battle.refresh_from_db()
    return response


def pass_turns_until(dm, battle, fighter):
    while battle.waiting_for != fighter:
        assert command(dm, battle, "EndTurn", by=battle.waiting_for).status_code == 204


def ability(battle, fighter, name):
    return next(
        option.id
        for option in battle.rules.options(battle.load(), fighter, Viewer(dm=True))
        if option.name == name
    )


def load_dice(monkeypatch, faces):
    """Every die of a fighter shows one face: `faces` by the start of its id, "c" for heroes and "f" for foes."""
    from_system = RandomDice.roll

    def roll(self, count, sides, *, who, why):
        if why == "initiative":
            return from_system(self, count, sides, who=who, why=why)
        return (min(sides, faces.get(who) or faces[who[0]]),) * count

    monkeypatch.setattr(RandomDice, "roll", roll)


def picture(size=(600, 400), form="PNG", mode="RGB"):
    Image.new(mode, size, "teal").save(data := BytesIO(), form)
    return SimpleUploadedFile(f"me.{form.lower()}", data.getvalue())


def fields_of(draft, path="f"):
    """An entry's data, as the editor's form posts it."""
    if isinstance(draft, list):
        return {f"{path}._": ""} | {
            k: v for n, item in enumerate(draft) for k, v in fields_of(item, f"{path}.{n}").items()
        }
    if not isinstance(draft, dict):
        return {path: str(draft)}
    return {f"{path}._": ""} | {
        k: v for name, part in draft.items() for k, v in fields_of(part, f"{path}.{name}").items()
    }


def rewrite(quest, change, own=None):
    """Changes the quest's own adventure. `change` takes its content and returns the new one."""
    stored = Quest.objects.get(pk=quest.pk).adventure
    quest.adventure = writing.revise(stored, stored.version, change(stored.content), own)


def add_thing(quest, name="A thing", own=None, **fields):
    """Puts a thing in the scene's room, and returns it."""
    key, new = scene_of(quest).key, msgspec.convert({"name": name, **fields}, model.Thing)

    def added(content):
        room = content.rooms[key]
        return content.with_room(key, msgspec.structs.replace(room, things=(*room.things, new)))

    rewrite(quest, added, own)
    return quest.adventure.content.rooms[key].things[-1]


def add_room(quest, name="A room", **fields):
    """Adds a room that no door leads to, and returns its key."""
    key, new = writing.new_key("room"), msgspec.convert({"name": name, **fields}, model.Room)
    rewrite(quest, lambda content: content.with_room(key, new))
    return key


def change_room(quest, key, **fields):
    rewrite(quest, lambda content: content.with_room(key, msgspec.structs.replace(content.rooms[key], **fields)))


def overrule(quest, **button):
    return at_table(quest.dm, "overrule", quest.pk, **button)


def camp_tool(quest, name, **data):
    assert get(quest.dm, "camp_tool", quest.pk, name).status_code == 200
    return at_table(quest.dm, "camp_tool", quest.pk, name, **data)


def refusal(response):
    return response.json()["refusal"] if response.status_code == 409 else None


def news(user):
    return " ".join(user.notices.values_list("text", flat=True))


def bag(character):
    return [str(possession) for possession in fresh(character).possessions.all()]


def hearts(character):
    character = fresh(character)
    return character.fighter_sheet.current("hearts", character.condition)
