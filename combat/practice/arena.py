"""Setting up a practice, answering a challenge, and starting its battles."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone

from accounts.models import User, notify
from characters.models import Entry
from combat.entrants import fighter_id
from combat.models import Practice
from combat.steps import Draft
from rules.game import FOES, PARTY, Entrant, Opening
from rules.games import GAMES, ZURPG
from rules.practice import lesson, without_secrets
from rules.refusal import Refusal
from tables import log
from tables.models import Table

MOST_KEPT = 20  # for each host; the oldest go, with their replays
_PAGE = "page"


def _seat(practice: Practice, user: User, sheet: Any) -> None:
    sheet = without_secrets(sheet) if practice.sparrers.count() > 1 else sheet
    practice.sparrers.filter(user=user).update(sheet=msgspec.to_builtins(sheet))
    practice.table.seats.get_or_create(user=user)


def discard(practices: Iterable[Practice]) -> None:
    for table in (
        Table.objects.select_for_update().filter(pk__in=[each.table_id for each in practices]).order_by("id")
    ):
        log.wake(table.pk)
        table.delete()


@transaction.atomic
def set_up(
    host: User,
    *,
    game: str,
    title: str,
    sheet: Any,
    foes: Sequence[Any],
    others: Mapping[User, str],
    map: Entry | None = None,
    is_lesson: bool = False,
) -> Practice:
    """`others` are asked, each to a side. With nobody to wait for, it starts at once."""
    User.objects.locked(host)
    discard(Practice.objects.filter(host=host)[MOST_KEPT - 1 :])
    practice = Practice.objects.create(
        table=Table.objects.create(in_play=True),
        host=host,
        game=game,
        title=title,
        foes=msgspec.to_builtins(foes),
        map=map,
        is_lesson=is_lesson,
    )
    for user, side in {host: PARTY, **others}.items():
        practice.sparrers.create(user=user, side=side)
    _seat(practice, host, sheet)
    for user, side in others.items():
        verb = "challenges you to" if side == FOES else "asks you along to"
        notify([user], f"{host} {verb} a practice battle.", practice.get_absolute_url())
    if not others:
        start(practice, host)
    return practice


def begin_lesson(user: User) -> Practice:
    hero, _, foe = lesson().sheets
    return set_up(user, game=ZURPG, title="Your first battle", sheet=hero, foes=[foe], others={}, is_lesson=True)


@transaction.atomic
def answer(practice: Practice, user: User, sheet: Any | None) -> None:
    """With no sheet, they decline or leave. Someone who accepts during a battle is in the next one."""
    table = log.locked_table(practice.table_id)
    if sheet is not None:
        _seat(practice, user, sheet)
        log.note(table, f"{user} is ready, with {sheet.name}.")
        return
    practice.sparrers.filter(user=user).delete()
    table.seats.filter(user=user).delete()
    for battle in table.battles.open():
        battle.combatants.filter(player=user).delete()
    log.note(table, f"{user} is not taking part.")


@transaction.atomic
def start(practice: Practice, by: User, after: int = 0) -> None:
    """`after` is the battle that the sender saw, if any. Only the host gives up one that is not over."""
    table, rules = log.locked_table(practice.table_id), GAMES[practice.game]
    if last := table.battles.open().first():
        if last.pk != after:
            raise Refusal("The next battle has already begun.")
        if last.waiting_for and by != practice.host:
            raise Refusal("Only the host can start again before this battle is over.")
        table.battles.open().update(closed_at=timezone.now(), waiting_for="", asked_at=None)
    ready = list(practice.sparrers.filter(sheet__isnull=False).select_related("user"))
    entrants = [Entrant(fighter_id(each.pk), each.side, rules.load_sheet(each.sheet or {})) for each in ready]
    entrants += [Entrant(_PAGE, PARTY, lesson().sheets[1])] if practice.is_lesson else []
    entrants += [Entrant("", FOES, rules.load_sheet(sheet)) for sheet in practice.foes]
    if len({each.side for each in entrants}) < 2:
        raise Refusal("There is nobody to fight until a challenge is accepted.")
    battle = table.battles.create(
        game=practice.game, title=practice.title, format=rules.format, foes_on_autopilot=True
    )
    for each in ready:
        battle.combatants.create(fighter=fighter_id(each.pk), player=each.user)
    draft = Draft(battle)
    opening = Opening(map=practice.map.content if practice.map else None)
    draft.state, draft.events = rules.start(entrants, draft.dice, opening)
    log.note(table, f"Battle: {practice}", heading=True)
    draft.record(by)
