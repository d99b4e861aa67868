"""Runs in the server's own environment, to fill its database and to audit it."""

import json
from collections import Counter

from django.db import transaction
from django.db.models import Sum

from accounts.models import User
from characters.models import Character, Currency
from combat.models import Battle, Step
from quests import party, postings, sessions
from tables.models import Line, Table
from tests.site.world import client_of, entry, hero_of

HEROES = ("tamsin", "dorrum", "nerissa", "zahra", "pim")
FOES = {"moblin": 2, "wolfos": 1, "keese": 1}


@transaction.atomic
def seat(count):
    """Prints, for each new table of a DM and five players, what a client needs to play at it."""
    made, first = [], Table.objects.count()
    foes = {f"foe_{entry(key).pk}": n for key, n in FOES.items()}
    for number in range(first, first + count):
        dm = User.objects.create_user(f"dm {number}", role="dm")
        quest = postings.post(dm, key=f"load {number}", title=f"Table {number}", story="Monsters.", party_size=5)
        heroes = [hero_of(User.objects.create_user(f"{name} {number}"), name) for name in HEROES]
        for hero in heroes:
            party.join(quest, hero)
        sessions.open_next(quest)
        cookies = [client_of(user).cookies["zurpg_session"].value for user in (dm, *(h.owner for h in heroes))]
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
    for hero in Character.objects.all():
        sums = Counter(dict(hero.ledger.order_by().values_list("currency").annotate(Sum("amount"))))
        if any(sums[currency] != getattr(hero, currency) for currency in Currency.values):
            yield f"the ledger of character {hero.pk} does not add up"
        if hero.in_battle and not Battle.objects.open().filter(combatants__character=hero).exists():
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
