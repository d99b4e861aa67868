"""Runs in the server's own environment, to fill its database and to audit it."""

import json
from collections import Counter
from datetime import timedelta
from itertools import cycle, product
from math import ceil
from secrets import token_hex

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import Q, Sum
from django.urls import reverse
from django.utils import timezone
from msgspec import structs

from accounts.models import User
from adventures import writing
from adventures.models import Adventure, EntryKey
from characters.models import Character, Currency, LedgerLine
from combat import battles
from combat.entrants import Setting
from combat.models import Battle, Step
from combat.steps import Draft
from compendium.models import Entry
from quests import endings, party, posters, postings, sessions
from quests.jobs import publishing, starting
from quests.models import Job, Quest
from rules.game import PARTY
from tables import log
from tables.models import Line, Seat, Table
from tests.site.world import count_ids_afresh, entry, hero_of
from zurpg_site.backups.rows import site_models

HEROES = ("tamsin", "dorrum", "nerissa", "zahra", "pim")
FOES = ("regal-mothula", "darknut", "darknut", "moblin")


def _first_table():
    dm = User.objects.create_user("dm", role="dm")
    quest = postings.post(dm, title="The Table", story="Monsters.", party_size=5)
    for name in HEROES:
        party.join(quest, hero_of(User.objects.create_user(name), name))
    sessions.open_next(quest)


def _write(model, rows):
    """Past the ORM, which would take ten times as long. A row has a stored value for each column."""
    places = ", ".join(["%s"] * len(columns := _columns(model)))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({places})", rows)


def _columns(model):
    return [f'"{field.column}"' for field in model._meta.concrete_fields]


def _read(model):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(_columns(model))} FROM {model._meta.db_table} ORDER BY id")
        return cursor.fetchall()


def _copy_everything(times):
    """Row by row, which takes a fiftieth of the time of signing everyone up. What is built in is shared."""
    rows = {model: _read(model) for model in site_models() if model not in (Entry, EntryKey)}
    step = {model: found[-1][0] for model, found in rows.items() if found}
    jobs = Job.objects.exclude(key="")
    adventures = Adventure.objects.filter(~Q(key="") | Q(pk__in=jobs.values("adventure")))
    for built_in in (jobs, adventures):
        ids = set(built_in.values_list("pk", flat=True))
        rows[built_in.model] = [row for row in rows[built_in.model] if row[0] not in ids]

    def copied(model, field, value, n):
        if field.primary_key or (value and field.related_model in step):
            return value + n * step[field.related_model or model]
        return f"{value}{n}" if field.unique and isinstance(value, str) else value

    for model in step:
        fields, copies = model._meta.concrete_fields, product(range(1, times + 1), rows[model])
        _write(model, [[copied(model, *each, n) for each in zip(fields, row, strict=True)] for n, row in copies])
    count_ids_afresh()


def _signed_in(user):
    said = {auth.SESSION_KEY: str(user.pk), auth.HASH_SESSION_KEY: user.get_session_auth_hash()}
    said[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    return Session(token_hex(16), SessionStore().encode(said), timezone.now() + timedelta(days=1))


def _wound_foes(battle, share):
    """To that share of their Hearts, so that the tables' first battles do not all end at once."""
    draft = Draft(battle)
    for foe in (each for each in draft.state.fighters.values() if each.side != PARTY):
        foe.hearts = ceil(foe.hearts * share)
    draft.record(None)


@transaction.atomic
def seat(count, at_rest=0):
    """Fills an empty site with tables of a DM and five players in battle, and prints what a client needs.

    The first `at_rest` are between battles, and so alike in all that their pages show.
    """
    _first_table()
    _copy_everything(count - 1)
    foes = [entry(key) for key in FOES]
    chosen = Counter(f"foe_{foe.pk}" for foe in foes)
    signed_in = {user.pk: _signed_in(user) for user in User.objects.all()}
    Session.objects.bulk_create(signed_in.values())
    made = []
    for quest in Quest.objects.order_by("id"):
        seats = list(Seat.objects.filter(table=quest.table_id))
        if len(made) >= at_rest:
            heroes = [each.character_id for each in seats[1:]]
            battle = battles.start(
                seats[0], game=quest.game, title="Boss", party=heroes, foes=foes, setting=Setting()
            )
            _wound_foes(battle, 1 - quest.pk * 0.618 % 1)
        cookies = [signed_in[each.user_id].pk for each in seats]
        made.append({"table": quest.table_id, "quest": quest.pk, "cookies": cookies, "foes": chosen})
    print(json.dumps(made))


def _neighbourhood():
    """A table in play, a job that is gathering, a finished one, a poster and a standing job with a run."""
    _first_table()
    dm, player = User.objects.get(username="dm"), User.objects.get(username=HEROES[0])
    spare = hero_of(player, HEROES[1])
    party.join(over := postings.post(dm, title="The Old Job", story="Done."), spare)
    sessions.open_next(over)
    endings.finish(over, dm, outcome="All was well.")
    party.join(gathering := postings.post(dm, title="The Next Job", story="More monsters."), spare)
    sessions.schedule(gathering, timezone.now() + timedelta(days=7), dm.zone)
    posters.post(dm, name="Mags", story="Mud.", rupees=10)
    cellar = writing.create(dm, Adventure.objects.get(key="zurpg/millers-cellar").content)
    job = publishing.publish(dm, cellar, story="Monsters under the mill.")
    starting.start(job, hero_of(User.objects.get(username=HEROES[1]), HEROES[0]))


def _write_entries(author, total):
    kinds = cycle(Entry.objects.filter(game="zurpg").exclude(kind="hero").order_by("id"))
    made = [
        structs.replace(like.content, name=f"{like.name} {n}")
        for n, like in zip(range(total - Entry.objects.count()), kinds, strict=False)
    ]
    Entry.objects.bulk_create(Entry(author=author, published=True, **Entry.columns_for(each)) for each in made)


@transaction.atomic
def populate(times):
    """Fills an empty site, and prints each page's path and its reader's cookie, by a name.

    Once is 180 accounts, 120 quests and 300 entries, which is enough to fill every list's first page.
    """
    _neighbourhood()
    quest, over, gathering, run = Quest.objects.order_by("id")
    _copy_everything(30 * times - 1)
    dm, hero = quest.dm, quest.party()[0]
    _write_entries(dm, 300 * times)
    owner = User.objects.create_user("owner", role="owner")
    routes = {
        None: [["home"], ["board"], ["chronicle"], ["compendium"], ["rules"], ["sign_up"]],
        hero.owner: [
            *(["home"], ["characters"], ["create_character"], ["arena"], ["inbox"], ["account"], ["board"]),
            *(["sheet", hero.pk], ["shop", hero.pk], ["ledger", hero.pk], ["quest", gathering.pk]),
            *(["table", quest.table_id], ["transcript", over.pk, 1], ["job", run.job_id]),
        ],
        dm: [
            *(["home"], ["approvals"], ["post_quest"], ["post_poster"], ["compendium"], ["sheet", hero.pk]),
            *(
                ["quest", quest.pk],
                ["edit_quest", quest.pk],
                ["adventure", quest.adventure_id],
                ["end_quest", quest.pk],
            ),
            *(["start_battle", quest.pk], ["table", quest.table_id], ["write_entry", "enemy"]),
            *(["library"], ["edit_adventure", quest.adventure_id], ["job", run.job_id]),
        ],
        owner: [["home"], ["people"], ["person", dm.pk]],
    }
    searched = {"board": "monsters", "compendium": "sword", "shop": "sword", "people": "tam"}
    pages = {}
    for reader, wanted in routes.items():
        cookie = ""
        if reader:
            (session := _signed_in(reader)).save()
            cookie = session.pk
        for route, *arguments in wanted:
            name, path = f"{route} for {reader or 'a visitor'}", reverse(route, args=arguments)
            pages[name] = path, cookie
            if route in searched:
                pages[f"a search of {name}"] = f"{path}?q={searched[route]}", cookie
    print(json.dumps(pages))


@transaction.atomic
def lengthen(table_id, lines):
    """Fills a log with chat, up to that many lines."""
    said = {"voice": "Tamsin", "dm": False, "privacy": "", "text": "I look behind the waterfall, just in case."}
    first = log.write(Table.objects.get(pk=table_id), "say", said)
    id, table, number, *rest = _read(Line)[-1]
    _write(Line, [[id + n, table, number + n, *rest] for n in range(1, lines - first.number + 1)])
    Table.objects.filter(pk=table_id).update(last_number=lines)
    count_ids_afresh()


def _half_applied():
    for battle in Battle.objects.all():
        steps = list(battle.steps.values_list("number", flat=True))
        if steps != list(range(1, battle.version + 1)) or battle.steps.last().state != battle.state:
            yield f"battle {battle.pk} is not where its steps end"
        if not battle.closed_at and not all(hero.in_battle for hero in battle.heroes.values()):
            yield f"battle {battle.pk} is open, and does not hold its heroes"
    if Line.objects.filter(kind="battle").count() != Step.objects.count():
        yield "a battle line has no step"
    totals = LedgerLine.objects.order_by().values_list("character", "currency").annotate(Sum("amount"))
    sums = Counter({(hero, currency): total for hero, currency, total in totals})
    held = set(Battle.objects.open().values_list("combatants__character", flat=True))
    for hero in Character.objects.all():
        if any(sums[hero.pk, currency] != getattr(hero, currency) for currency in Currency.values):
            yield f"the ledger of character {hero.pk} does not add up"
        if hero.in_battle and hero.pk not in held:
            yield f"character {hero.pk} is held by no battle"


def _deeds(table):
    """Its lines of battle, rest and respawn, each with the last word of the route that starts such a thing."""
    for line in table.lines.all():
        if line.kind == "battle":
            yield line.number, "battles"
        for words, deed in ((" rested.", "rest"), (" woke again ", "respawn")):
            if words in line.data.get("text", ""):
                yield line.number, deed


def audit():
    """Prints what is stored."""
    lines = {table.pk: list(table.lines.values_list("number", flat=True)) for table in Table.objects.all()}
    stored = {
        "lines": lines,
        "said": [line.data["text"] for line in Line.objects.filter(kind="say")],
        "steps": [[step.battle_id, step.number, step.commands[:1]] for step in Step.objects.defer("state")],
        "deeds": {table.pk: list(_deeds(table)) for table in Table.objects.all()},
        "closed": list(Battle.objects.exclude(closed_at=None).values_list("pk", flat=True)),
        "half_applied": list(_half_applied()),
    }
    print(json.dumps(stored))
