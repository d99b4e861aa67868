"""Runs the checks that the DM asks for, and a player rolls with one tap (X1-X5)."""

from collections.abc import Sequence

import msgspec
from django.db import transaction

from characters import belongings
from characters.models import Character
from combat.entrants import fighter_id
from compendium.models import Entry
from games.zurpg.quests.check_terms import check_of
from quests.camp.company import Company, named
from quests.locking import between_battles
from quests.models import AskedCheck, Quest
from rules.passages import Passage
from rules.refusal import Refusal
from rules.zurpg.exploring import checks
from rules.zurpg.outcome.carried_effects import is_dead
from tables import log
from tables.models import THE_DM, Audience, Seat

MOST_WAITING = 5


def _audience(private: bool, hero: Character) -> Audience:
    return [hero.owner_id, THE_DM] if private else None


@transaction.atomic
def ask(
    quest: Quest,
    heroes: Sequence[Character],
    check: checks.Check,
    private: bool = False,
    prize: Entry | None = None,
) -> None:
    quest = between_battles(quest)
    heroes = [hero for hero in heroes if not is_dead(hero.condition)]
    if not heroes:
        raise Refusal("The dead roll no checks.")
    if prize and len(heroes) > 1:
        raise Refusal(f"There is one {prize} to steal, so ask one hero at a time.")
    for member in quest.members.filter(character__in=heroes):
        if member.checks.filter(rolled=False).count() >= MOST_WAITING:
            raise Refusal(f"{member.character} already has {MOST_WAITING} checks to roll.")
        member.checks.create(terms=msgspec.to_builtins(check), private=private, prize=prize)
    for asked in [[hero] for hero in heroes] if private else [heroes]:
        told, told_to_dm = (
            [Passage(f"The DM asks {named(quest, asked)} to roll. {check.in_words(for_dm)}.", "effect")]
            for for_dm in (False, True)
        )
        log.tell(quest.table, told, told_to_dm, audience=_audience(private, asked[0]))


def _waiting(quest: Quest, seat: Seat, check_id: int) -> AskedCheck:
    waiting = AskedCheck.objects.filter(pk=check_id, member__quest=quest, rolled=False)
    asked = (waiting if seat.is_dm else waiting.filter(member__player=seat.user)).first()
    if asked is None:
        raise Refusal("That check has been rolled or withdrawn.")
    return asked


@transaction.atomic
def roll(quest: Quest, seat: Seat, check_id: int) -> None:
    quest = between_battles(quest)
    asked = _waiting(quest, seat, check_id)
    member, check = asked.member, check_of(asked)
    company, audience = Company(member.room, to_change=True), _audience(asked.private, member.character)
    # A fruitless search is remembered for the quest (X5). A hiding place holds only for its room.
    search = f"{check.memory} {member.room_id}" if check.memory and check.kind == "hide" else check.memory
    tried = bool(search) and member.checks.filter(fruitless=search).exists()
    outcome = checks.attempt(
        company.travellers, fighter_id(member.character_id), check, company.dice, tried, asked.private
    )
    found_nothing = outcome.succeeded == (check.kind == "hide")
    member.checks.filter(pk=asked.pk).update(rolled=True, fruitless=search if found_nothing else "")
    if seat.user != member.player:
        aside = [Passage(f"The DM rolls for {member.character}.", "quiet")]
        log.tell(quest.table, aside, aside, audience=audience)
    company.record(outcome, seat.user, audience)
    if asked.prize and outcome.succeeded:
        belongings.receive(
            member.character, asked.prize, by=quest.dm, why=f"Got {asked.prize}", secret=asked.private
        )
        taken = [Passage(f"{member.character} pockets {asked.prize}.", "effect")]
        log.tell(quest.table, taken, taken, audience=audience, recap=f"{member.character} stole {asked.prize}.")


@transaction.atomic
def forgo(quest: Quest, seat: Seat, check_id: int) -> None:
    """Drops a waiting check, because the DM withdraws it or its player does not try."""
    quest = between_battles(quest)
    asked = _waiting(quest, seat, check_id)
    hero = asked.member.character
    check = check_of(asked)
    if check.kind == "fall" and not seat.is_dm:
        raise Refusal("Nobody passes on a fall.")
    if seat.is_dm:
        _let_go(quest, asked, f"The DM withdraws {hero}'s {check.name}.")
    else:
        _let_go(quest, asked, f"{hero} passes on the {check.name}.")


def leave_behind(quest: Quest, heroes: Sequence[Character]) -> None:
    """Drops the waiting checks of heroes who move on, except a fall."""
    waiting = AskedCheck.objects.filter(member__quest=quest, member__character__in=heroes, rolled=False)
    for asked in waiting.select_related("member__character"):
        check = check_of(asked)
        if check.kind != "fall":
            _let_go(quest, asked, f"{asked.member.character} moves on, so the {check.name} is not rolled.")


def _let_go(quest: Quest, asked: AskedCheck, why: str) -> None:
    asked.delete()
    told = [Passage(why, "quiet")]
    log.tell(quest.table, told, told, audience=_audience(asked.private, asked.member.character))
