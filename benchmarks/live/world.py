"""Runs in the server's own environment, to fill its database and to audit it."""

import json
from collections import Counter
from math import ceil

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import Sum
from django.urls import reverse

from accounts.models import User
from characters.models import Character, Currency, Entry, LedgerLine
from combat.models import Battle, Step
from combat.steps import Draft
from quests import party, postings, sessions
from quests.models import Quest
from rules.game import PARTY
from tables.models import Line, Table
from tests.site.world import count_ids_afresh, entry, hero_of, start_battle
from zurpg_site.rows import site_models

HEROES = ("tamsin", "dorrum", "nerissa", "zahra", "pim")
FOES = ("regal-mothula", "darknut", "darknut", "moblin")


def _first_table():
    dm = User.objects.create_user("dm", role="dm")
    quest = postings.post(dm, key="load", title="The Table", story="Monsters.", party_size=5)
    for name in HEROES:
        party.join(quest, hero_of(User.objects.create_user(name), name))
    sessions.open_next(quest)


def _copy_everything(times):
    """Row by row, which takes a twentieth of the time of signing everyone up. The compendium is shared."""
    rows = {model: list(model._base_manager.values()) for model in site_models() if model is not Entry}
    step = {model: max(row["id"] for row in found) for model, found in rows.items() if found}

    def copied(model, field, value, n):
        if field.primary_key or (value and field.related_model in step):
            return value + n * step[field.related_model or model]
        if field.name == "quest_link":
            return reverse("quest", args=[1 + n])
        return f"{value}{n}" if field.unique and isinstance(value, str) else value

    for model in step:
        fields = model._meta.concrete_fields
        model._base_manager.bulk_create(
            model(**{each.attname: copied(model, each, row[each.attname], n) for each in fields})
            for n in range(1, times + 1)
            for row in rows[model]
        )
    count_ids_afresh()


def _signed_in(user):
    session = SessionStore()
    session[auth.SESSION_KEY], session[auth.HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.create()
    return session.session_key


def _wound_foes(battle, share):
    """To that share of their Hearts, so that the tables' first battles do not all end at once."""
    draft = Draft(battle)
    for foe in (each for each in draft.state.fighters.values() if each.side != PARTY):
        foe.hearts = ceil(foe.hearts * share)
    draft.record(None)


@transaction.atomic
def seat(count):
    """Fills an empty site with tables of a DM and five players in battle, and prints what a client needs."""
    _first_table()
    _copy_everything(count - 1)
    made, foes = [], {f"foe_{entry(key).pk}": n for key, n in Counter(FOES).items()}
    for quest in Quest.objects.order_by("id"):
        _wound_foes(start_battle(quest, *FOES), 1 - quest.pk * 0.618 % 1)
        cookies = [_signed_in(each.user) for each in quest.table.seats.select_related("user").order_by("id")]
        made.append({"table": quest.table_id, "quest": quest.pk, "cookies": cookies, "foes": foes})
    print(json.dumps(made))


def lengthen(table_id, lines):
    """Fills a log with chat, up to that many lines."""
    table = Table.objects.get(pk=table_id)
    said = {"voice": "Tamsin", "dm": False, "privacy": "", "text": "I look behind the waterfall, just in case."}
    numbers = range(table.last_number + 1, lines + 1)
    Line.objects.bulk_create([Line(table=table, number=n, kind="say", data=said) for n in numbers], 1000)
    Table.objects.filter(pk=table_id).update(last_number=lines)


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


def audit():
    """Prints what is stored."""
    lines = {table.pk: list(table.lines.values_list("number", flat=True)) for table in Table.objects.all()}
    stored = {
        "lines": lines,
        "said": [line.data["text"] for line in Line.objects.filter(kind="say")],
        "steps": [[step.battle_id, step.number, step.commands[:1]] for step in Step.objects.defer("state")],
        "closed": list(Battle.objects.exclude(closed_at=None).values_list("pk", flat=True)),
        "half_applied": list(_half_applied()),
    }
    print(json.dumps(stored))
