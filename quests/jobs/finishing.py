"""This module ends a run: it clears the job and pays those whom it owes, or gives it up (V22)."""

from contextlib import suppress
from itertools import cycle

from django.db import IntegrityError, transaction

from accounts.models import User
from accounts.notices.sending import notify
from characters import belongings, ledger, locks
from characters.models import Character, Currency
from combat import closing
from combat.payouts import in_words
from quests import endings
from quests.exploring.expedition import play_of
from quests.jobs import lairs, leading, losing
from quests.locking import locked_quest, refuse_in_battle
from quests.models import Admission, Clear, Job, Loot, Poster, Quest, Status
from rules.refusal import Refusal
from rules.rewards import shares
from rules.words import listed, tallied
from tables import log
from tables.models import Seat


def why_not_pay(job: Job, hero: Character) -> str | None:
    """Says why clearing a job would be only for the fun of it, for this hero."""
    if job.author_id == hero.owner_id:
        return "A job does not pay its author's heroes."
    if not Job.objects.in_good_standing().contains(job):
        return "This job's author is banned, so it pays nothing."
    if job.day and Clear.objects.filter(player=hero.owner_id, day=job.day, was_paid=True).exists():
        return "This dungeon has already paid your account."
    if job.clears.filter(character=hero, was_paid=True).exists():
        return f"This job has already paid {hero}."
    return None


def _record(quest: Quest, job: Job, hero: Character) -> Clear:
    clear = Clear(job=job, run=quest.run, character=hero, player=hero.owner, day=job.day)
    if not why_not_pay(job, hero):
        # Two heroes of one account may be clearing a day's dungeon at once, at two tables.
        with suppress(IntegrityError), transaction.atomic():
            clear.was_paid = True
            clear.save()
            return clear
    clear.was_paid, clear.earned = False, why_not_pay(job, hero) or ""
    clear.save()
    return clear


def _balances(quest: Quest, job: Job, place: int, heroes: int, price: int) -> dict[str, int]:
    """Returns one hero's pay. The share of a hero who is not owed it goes to nobody."""
    owed = [job.reward, {Currency.RUPEES: price}]
    if job.pays_finds:
        owed += [quest.run.for_each, {name: shares(n, heroes)[place] for name, n in quest.run.purse.items()}]
    totals = {name: sum(each.get(name, 0) for each in owed) for name in Currency.values}
    return {name: total for name, total in totals.items() if total}


def _deal_out_what_lies(quest: Quest, heroes: list[Character], by: User) -> None:
    for loot, hero in zip(Loot.objects.filter(room__quest=quest), cycle(heroes), strict=False):
        with suppress(Refusal), transaction.atomic():  # their bag is full
            belongings.receive(hero, loot.entry, by=by, why=f"Found {loot}", issued=True)


def _pay(quest: Quest, job: Job, by: User) -> None:
    poster = Poster.objects.select_for_update().filter(pk=quest.run.poster_id or 0).first()  # before the heroes
    locks.hold(quest.members.values_list("character", flat=True))
    clears = [_record(quest, job, hero) for hero in quest.party()]
    if job.pays_finds:
        _deal_out_what_lies(quest, [clear.character for clear in clears if clear.was_paid], by)
    for place, clear in enumerate(clears):
        hero = clear.character
        if clear.was_paid:
            price = lairs.take_price(poster, hero, shares(poster.rupees, len(clears))[place]) if poster else 0
            balances, why = _balances(quest, job, place, len(clears), price), f"Cleared {job}"
            changes = [ledger.Change(Currency(name), amount, why) for name, amount in balances.items()]
            ledger.record_all(hero, changes, by=job.author)
            got = [in_words(*each) for each in balances.items()]
            if job.pays_finds:
                found = hero.possessions.filter(issued=True)
                got += tallied(found.filter(secret=False).values_list("entry__name", flat=True))
                found.update(issued=False)
            clear.earned = f"{hero} earns {listed(got) or 'nothing'}."
            clear.save(update_fields=["earned"])
        told = clear.earned if clear.was_paid else f"{hero} played for the fun of it."
        log.note(quest.table, told)
        if hero.owner != by:
            notify([hero.owner], f"{quest} is finished. {told}", quest.table.get_absolute_url())


def _end(quest: Quest, status: Status, heading: str) -> None:
    quest.run.called_at = None
    quest.run.save(update_fields=["called_at", "ending"])
    Quest.objects.filter(pk=quest.pk).update(admission=Admission.INVITED)  # the board keeps no finished runs
    endings.end(quest, status, heading)


@transaction.atomic
def finish(quest: Quest, seat: Seat, number: int) -> None:
    """Clears the job at the leader's word, with the ending of this place among those on offer."""
    quest = locked_quest(quest)
    leading.as_leader(quest, seat.user_id)
    refuse_in_battle(quest)
    on_offer = play_of(quest).endings()
    if not 0 <= number < len(on_offer):
        raise Refusal("The party has not reached that ending.")
    quest.run.ending = on_offer[number].ends
    _pay(quest, quest.run.job, seat.user)
    _end(quest, Status.FINISHED, "The job is done!")


def give_up(quest: Quest, by: User) -> None:
    """Ends a run whose last hero has left. It needs the quest's lock."""
    closing.break_off(quest.table, by)
    losing.return_what_was_stolen(quest)
    _end(quest, Status.ABANDONED, "The job is given up.")
