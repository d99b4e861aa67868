"""This module sets up a practice, takes the answers to its challenges, and starts its battles."""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User, name_key
from accounts.notices.sending import notify
from combat.entrants import fighter_id
from combat.models import Practice
from combat.per_game import GAME_BATTLES
from combat.steps import Draft
from compendium.models import Entry
from rules.game import FOES, PARTY, Entrant, Opening
from rules.games import GAMES
from rules.refusal import Refusal
from rules.words import listed, tallied
from tables import log
from tables.models import Table
from ui.art.catalogue import drawings

MOST_KEPT = 20  # of those that a host fought alone; the oldest go, with their replays
MOST_FRIENDS = 5


def _seat(practice: Practice, user: User, sheet: Any) -> None:
    sheet = GAMES[practice.game].content.without_secrets(sheet) if practice.sparrers.count() > 1 else sheet
    practice.sparrers.filter(user=user).update(sheet=msgspec.to_builtins(sheet))
    practice.table.seats.get_or_create(user=user)


def _ask(practice: Practice, user: User, side: str) -> None:
    host, verb = practice.host, "challenges you to" if side == FOES else "asks you along to"
    notify([user], f"{host} {verb} a practice battle.", practice.get_absolute_url())


def _follow_the_roster(practice: Practice) -> None:
    """Updates a practice's host and title to match who is left.

    A host who has gone is followed by the first friend who accepted.
    """
    sparrers = list(practice.sparrers.select_related("user"))
    ready = [each for each in sparrers if each.sheet and each.user.is_active]
    host = next((each for each in ready if each.user_id == practice.host_id), next(iter(ready), None))
    if not host or practice.is_lesson:
        return
    if host.user_id != practice.host_id:
        log.note(practice.table, f"{host.user} now hosts this practice.")
    against = [str(each.user) for each in sparrers if each.side != host.side]
    against += tallied(foe["name"] for foe in practice.foes) if host.side == PARTY else []
    practice.host, practice.title = host.user, f"{host.user} against {listed(against) or 'nobody yet'}"[:120]
    practice.save(update_fields=["host", "title"])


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
    scenery: str = "",
    is_lesson: bool = False,
) -> Practice:
    """Creates a practice, and asks `others` to it, each to a side. With nobody to wait for, it starts at once.

    With no `scenery`, chance picks one.
    """
    User.objects.locked(host)
    discard(Practice.objects.filter(host=host).solitary()[MOST_KEPT - 1 :])
    practice = Practice.objects.create(
        table=Table.objects.create(kind="practice", in_play=True),
        host=host,
        game=game,
        title=title,
        foes=msgspec.to_builtins(foes),
        map=map,
        scenery=scenery or random.choice(list(drawings("scenery"))),
        is_lesson=is_lesson,
    )
    for user, side in {host: PARTY, **others}.items():
        practice.sparrers.create(user=user, side=side)
    _seat(practice, host, sheet)
    for user, side in others.items():
        _ask(practice, user, side)
    if not others:
        start(practice, host)
    return practice


def _locked(practice: Practice) -> Practice:
    """Locks the practice's table and returns a fresh copy of the practice, since its host may have changed."""
    table = log.locked_table(practice.table_id)
    return table.practice


@transaction.atomic
def answer(practice: Practice, user: User, sheet: Any | None) -> None:
    """Accepts a challenge with a sheet, or with None declines or leaves.

    Someone who accepts during a battle is in the next one.
    """
    practice = _locked(practice)
    table = practice.table
    if sheet is None:
        practice.sparrers.filter(user=user).delete()
        table.seats.filter(user=user).delete()
        for battle in table.battles.open():
            battle.combatants.filter(player=user).delete()
        log.note(table, f"{user} is not taking part.")
    elif practice.sparrers.filter(user=user).exists():
        _seat(practice, user, sheet)
        log.note(table, f"{user} is ready, with {sheet.name}.")
    _follow_the_roster(practice)


def pass_on(practices: QuerySet[Practice]) -> None:
    """Finds new hosts for practices whose host can no longer come."""
    for practice in practices.order_by("table"):
        _follow_the_roster(_locked(practice))


def may_invite(practice: Practice) -> bool:
    """Says whether more people may be asked to the practice.

    Nobody is asked to the lesson, nor to a log in which a hero who fought alone may have given Weaknesses away.
    """
    rules = GAMES[practice.game]
    sheets = [rules.load_sheet(each.sheet) for each in practice.sparrers.all() if each.sheet]
    return not practice.is_lesson and all(rules.content.without_secrets(sheet) == sheet for sheet in sheets)


@transaction.atomic
def invite(practice: Practice, host: User, name: str, as_rival: bool) -> None:
    practice = _locked(practice)
    if host != practice.host or not may_invite(practice):
        raise Refusal("You cannot ask anyone to this practice. Set up a new one.")
    if not (user := User.objects.filter(name_key=name_key(name), is_active=True).first()):
        raise Refusal(f"Nobody here is called {name}." if name else "Type a friend's name.")
    if practice.sparrers.filter(user=user).exists():
        raise Refusal(f"{user} has already been asked.")
    if practice.sparrers.count() > MOST_FRIENDS:
        raise Refusal(f"A practice takes at most {MOST_FRIENDS} friends.")
    own_side = practice.sparrers.get(user=host).side
    other_side = FOES if own_side == PARTY else PARTY
    practice.sparrers.create(user=user, side=other_side if as_rival else own_side)
    _ask(practice, user, FOES if as_rival else PARTY)
    log.note(practice.table, f"{host} asks {user} to join.")
    _follow_the_roster(practice)


@transaction.atomic
def start(practice: Practice, by: User, after: int = 0) -> None:
    """Starts the practice's next battle.

    `after` is the battle that the sender saw, if any. Only the host gives up one that is not over.
    """
    practice = _locked(practice)
    table, rules = practice.table, GAMES[practice.game]
    if last := table.battles.open().first():
        if last.pk != after:
            raise Refusal("The next battle has already begun.")
        if last.waiting_for and by != practice.host:
            raise Refusal("Only the host can start again before this battle is over.")
        table.battles.open().update(closed_at=timezone.now(), waiting_for="", asked_at=None)
    ready = list(practice.sparrers.filter(sheet__isnull=False, user__is_active=True).select_related("user"))
    entrants = [Entrant(fighter_id(each.pk), each.side, rules.load_sheet(each.sheet or {})) for each in ready]
    if practice.is_lesson:
        entrants += GAME_BATTLES[practice.game].lesson_allies()
    entrants += [Entrant("", FOES, rules.load_sheet(sheet)) for sheet in practice.foes]
    if len({each.side for each in entrants}) < 2:
        raise Refusal("There is nobody to fight until a challenge is accepted.")
    battle = table.battles.create(
        game=practice.game,
        title=practice.title,
        scenery=practice.scenery,
        format=rules.format,
        foes_on_autopilot=True,
    )
    for each in ready:
        battle.combatants.create(fighter=fighter_id(each.pk), player=each.user)
    draft = Draft(battle)
    opening = Opening(map=practice.map.content if practice.map else None)
    draft.state, draft.events = rules.start(entrants, draft.dice, opening)
    log.note(table, f"Battle: {practice}", heading=True)
    draft.record(by)
