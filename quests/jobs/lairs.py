"""This module gives a wanted poster a lair, which is a standing job, and pays the price to those who clear it.

The price is recorded as a paid `Hunt`, of which a hero has one for each poster. So neither a claim nor another
lair pays them again.
"""

from django.db import transaction

from accounts.models import User
from adventures.models import Adventure
from characters.models import Character
from quests import posters
from quests.jobs import publishing
from quests.models import Job, Poster
from quests.purses import has_rupees
from rules.refusal import Refusal, refuse_if
from ui.versions import refuse_if_stale, version_of


def may_choose(user: User, poster: Poster) -> bool:
    is_theirs = user.is_dm and poster.dm_id == user.pk
    return not (poster.character_id or poster.ended) and (is_theirs or (user.is_owner and not poster.dm_id))


def of(poster: Poster) -> Job | None:
    return Job.objects.filter(poster=poster).first()


def version(poster: Poster) -> int:
    return version_of(lair.pk if (lair := of(poster)) else None)


def why_not_a_lair(dm: User, source: Adventure) -> str | None:
    """Says why an adventure cannot be a lair. It may run the checker, so ask before a transaction."""
    if not has_rupees(source.game):
        return "A price is in Rupees, and that adventure's game has none."
    if Job.objects.filter(source=source, author=dm).exists():
        return None  # what parties play has been checked
    return publishing.why_not_publish(dm, source)


@transaction.atomic
def choose(poster: Poster, dm: User, source: Adventure | None, seen: int) -> None:
    """Makes an adventure that has passed `why_not_a_lair` the poster's lair, or leaves it with none.

    The DM's earlier lair is withdrawn, or it would turn up on the board unasked.
    """
    poster = posters.locked(poster)
    if not may_choose(dm, poster):
        raise Refusal("Only the DM who put a price on an NPC can give them a lair.")
    refuse_if_stale("The lair", seen=seen, now=version(poster))
    earlier = Job.objects.filter(poster=poster)
    earlier.exclude(author=None).update(is_withdrawn=True)
    earlier.update(poster=None)
    if source is None:
        return
    job = Job.objects.select_for_update().filter(source=source).first() or publishing.put_up_checked(dm, source)
    refuse_if(publishing.why_it_stays_off(job))
    if job.poster and not job.poster.ended:
        raise Refusal(f"{source} is already the lair of {job.poster}.")
    Job.objects.filter(pk=job.pk).update(poster=poster, is_withdrawn=False)


def why_no_price(poster: Poster, hero: Character) -> str | None:
    """Says why a hero whom the lair itself pays would get no share of the price."""
    if poster.ended == "paid":
        return "The price has been paid to others."
    if poster.dm_id == hero.owner_id:
        return "A price is not paid to the heroes of the DM who set it."
    if poster.hunts.paid().filter(hunter=hero).exists():
        return f"{hero} has already had this price."
    return None


def take_price(poster: Poster, hero: Character, share: int) -> int:
    """Records a hero's share, which settles any claim of theirs, and returns it. Lock the poster first."""
    if why_no_price(poster, hero):
        return 0
    poster.hunts.update_or_create(hunter=hero, defaults={"paid": share})
    return share
