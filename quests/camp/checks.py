"""This module runs the checks that are asked of heroes, and that a player rolls with one tap (X1-X5)."""

from collections.abc import Sequence

from characters import belongings
from characters.models import Character
from combat.entrants import fighter_id
from compendium.models import Entry
from quests.camp.company import Company, audience_of, named, room_of
from quests.models import AskedCheck, Member, Quest
from rules.adventures.model import Check
from rules.camp import Checks
from rules.games import GAMES
from rules.passages import Passage
from rules.refusal import Refusal
from tables import absence, log
from tables.models import THE_DM, Audience, Seat

MOST_WAITING = 5


def _rules(quest: Quest) -> Checks:
    return GAMES[quest.game].camp.checks


def audience_of_check(quest: Quest, hero: Character, private: bool) -> Audience:
    return [hero.owner_id, THE_DM] if private else audience_of(room_of(quest, hero))


def ask(
    quest: Quest,
    heroes: Sequence[Character],
    check: Check,
    opponent: Entry | None = None,
    prize: Entry | None = None,
    thing: str = "",
) -> None:
    """Asks heroes for a check. `thing` is the id of the thing whose trial it is, if any."""
    heroes = [hero for hero in heroes if not GAMES[quest.game].camp.is_down(hero.condition)]
    if not heroes:
        raise Refusal("Whoever is down rolls no checks.")
    if prize and len(heroes) > 1:
        raise Refusal(f"There is one {prize} to steal, so ask one hero at a time.")
    terms = _rules(quest).terms(check, opponent.sheet if opponent else None)
    groups: dict[int, list[Character]] = {}  # who read of it together
    for member in quest.members.filter(character__in=heroes):
        waiting = member.checks.filter(rolled=False)
        if thing and waiting.filter(thing=thing).exists():
            continue
        if not thing and waiting.count() >= MOST_WAITING:
            raise Refusal(f"{member.character} already has {MOST_WAITING} checks to roll.")
        member.checks.create(terms=terms, private=check.private, prize=prize, thing=thing)
        groups.setdefault(member.pk if check.private else member.room_id, []).append(member.character)
    if not groups:
        raise Refusal("That check already waits for its roll.")
    asker = "The adventure" if quest.runs_itself else "The DM"
    for asked in groups.values():
        told, told_to_dm = (
            [Passage(f"{asker} asks {named(quest, asked)} to roll. {words}.", "effect")]
            for words in (_rules(quest).in_words(terms, for_dm) for for_dm in (False, True))
        )
        log.tell(quest.table, told, told_to_dm, audience=audience_of_check(quest, asked[0], check.private))


def waiting_check(quest: Quest, seat: Seat, check_id: int) -> AskedCheck:
    """Returns a check that the seat may roll. In a job's run, that includes those of a player who is away."""
    waiting = AskedCheck.objects.filter(pk=check_id, member__quest=quest, rolled=False)
    asked = (waiting if seat.is_dm or quest.job_id else waiting.filter(member__player=seat.user)).first()
    if asked is None:
        raise Refusal("That check has been rolled or withdrawn.")
    member = asked.member
    is_theirs_to_roll = seat.is_dm or member.player_id == seat.user_id or member.is_away
    if not is_theirs_to_roll and (wait := absence.until_away(quest.table, member.player_id, quest.posted_at)):
        raise Refusal(f"{member.player} still has time to roll. Try again in {wait}.")
    return asked


def roll(quest: Quest, seat: Seat, asked: AskedCheck) -> bool:
    """Rolls a waiting check, and says whether it passed. One that has no counter does."""
    member, hero, rules = asked.member, asked.member.character, _rules(quest)
    company, audience = (
        Company(room_of(quest, hero), to_change=True),
        audience_of_check(quest, hero, asked.private),
    )
    search = rules.search(asked.terms, member.room_id)
    tried = bool(search) and member.checks.filter(fruitless=search).exists()
    outcome = rules.attempt(
        company.travellers, fighter_id(hero.pk), asked.terms, company.dice, tried=tried, private=asked.private
    )
    fruitless = search if rules.was_in_vain(asked.terms, outcome.succeeded) else ""
    member.checks.filter(pk=asked.pk).update(rolled=True, fruitless=fruitless)
    if seat.user != member.player:
        aside = [Passage(f"{'The DM' if seat.is_dm else 'The party'} rolls for {hero}.", "quiet")]
        log.tell(quest.table, aside, aside, audience=audience)
    company.record(outcome, seat.user, audience)
    if asked.prize and outcome.succeeded:
        why, is_lent = f"Got {asked.prize}", bool(quest.job_id)
        belongings.receive(hero, asked.prize, by=quest.dm, why=why, issued=is_lent, secret=asked.private)
        taken = [Passage(f"{hero} pockets {asked.prize}.", "effect")]
        log.tell(quest.table, taken, taken, audience=audience, recap=f"{hero} stole {asked.prize}.")
    return outcome.succeeded is not False


def forgo(quest: Quest, seat: Seat, asked: AskedCheck) -> None:
    """Drops a waiting check, because the DM withdraws it or its player does not try."""
    hero, name = asked.member.character, _rules(quest).name(asked.terms)
    _let_go(quest, asked, f"The DM withdraws {hero}'s {name}." if seat.is_dm else f"{hero} passes on the {name}.")


def leave_behind(quest: Quest, members: Sequence[Member]) -> None:
    """Drops the waiting checks of heroes who move on, unless there is no avoiding them."""
    for asked in AskedCheck.objects.filter(member__in=members, rolled=False).select_related("member__character"):
        if not _rules(quest).is_unavoidable(asked.terms):
            name = _rules(quest).name(asked.terms)
            _let_go(quest, asked, f"{asked.member.character} moves on, so the {name} is not rolled.")


def _let_go(quest: Quest, asked: AskedCheck, why: str) -> None:
    asked.delete()
    told = [Passage(why, "quiet")]
    log.tell(quest.table, told, told, audience=audience_of_check(quest, asked.member.character, asked.private))
