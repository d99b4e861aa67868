"""This module deletes everything that one person typed.

Names, titles and rules stay: others' play is told in them.
"""

import re
from collections.abc import Collection
from functools import partial

from django.db.models import F, Q, QuerySet

from accounts.models import Notice, User
from characters.models import Character, Claim, Comment, LedgerLine, Status, Version
from characters.per_game import TypedWords
from combat.models import Battle, Practice, Recruit, Sparrer, Step, Thief
from compendium.models import Entry
from quests.models import CampStep, Hunt, Member, Poster, Quest
from tables.models import Line
from ui import pictures
from zurpg_site.people.erasing_adventures import entries_of_their_adventures
from zurpg_site.people.erasing_jobs import erase_jobs, erase_stepping_in
from zurpg_site.people.erasing_quests import erase_quests
from zurpg_site.people.rewriting import GONE, cut, erased, redraw, rewrite, texts_in
from zurpg_site.people.typed_words import steps_typed_by

_PROSE = ("text",)  # how a thing looks. Its `note` is a rule, which other players' items may live by.
_IN_STEPS = ("commands", "events", "state")
# How the site's own reasons for a payment begin. Any other was typed with an award.
_SITES_REASON = re.compile(
    r"(Battle:|Between|Bought|Brought|Cleared|Finished|Found:|From|Given to|Sold|Starting|The price on) "
)


def tables_with_copies(user: User) -> set[int]:
    """Returns the tables that may hold copies of the user's entries.

    What a DM has published, by itself or in a job, may have been in anyone's battle.
    """
    runs = set(Quest.objects.filter(job__author=user).values_list("table", flat=True))
    if not (runs or Entry.objects.filter(author=user, published=True).exists()):
        return set()
    return runs.union(*(each.objects.values_list("table", flat=True) for each in (Battle, Practice)))


def _in_descriptions(user: User, tables: Collection[int]) -> None:
    """Erases the descriptions in their entries, wishes and imports, and in each copy in a sheet or a battle."""
    written = [
        Entry.objects.filter(author=user),
        entries_of_their_adventures(user),
        Version.objects.filter(author=user),
        Claim.objects.filter(character__owner=user),
    ]
    typed = texts_in((data for rows in written for data in rows.values_list("data", flat=True)), _PROSE)
    if not typed:
        return
    # What they started from, or what someone else has written too, is not theirs alone.
    others = [
        Entry.objects.exclude(author=user).exclude(key="", author=None),
        Version.objects.filter(author=F("proposal__character__owner")).exclude(author=user),
        Claim.objects.exclude(character__owner=user),
    ]
    typed -= texts_in((data for rows in others for data in rows.values_list("data", flat=True)), _PROSE)
    for version in Version.objects.filter(proposal__character__owner=user).exclude(author=user):
        earlier = version.proposal.versions.filter(author=user, number__lt=version.number)
        typed -= texts_in([version.data], _PROSE) - texts_in(earlier.values_list("data", flat=True), _PROSE)
    erase = erased(_PROSE, typed)
    entries = rewrite(Entry.objects.filter(Q(author=user) | Q(key="", author=None)), ["data"], erase)
    for entry in Entry.objects.in_bulk(entries).values():  # some columns are copied from the data
        Entry.objects.filter(pk=entry.pk).update(**Entry.columns_for(entry.content))
    rewrite(Version.objects.all(), ["data"], erase)
    rewrite(Practice.objects.filter(table__in=tables), ["foes"], erase)
    for copies in (Sparrer.objects.filter(practice__table__in=tables), Recruit.objects.all(), Thief.objects.all()):
        rewrite(copies, ["sheet"], erase)
    rewrite(CampStep.objects.filter(quest__table__in=tables), ["changes"], erase)
    battles = rewrite(Battle.objects.filter(table__in=tables), ["cast", "state"], erase)
    steps = rewrite(Step.objects.filter(battle__in=battles), _IN_STEPS, erase)
    redraw(rewrite(Line.objects.filter(table__in=tables, kind="told"), ["data"], erase), steps)


def _in_the_workshop(user: User) -> None:
    Comment.objects.filter(author=user).delete()
    own = Version.objects.filter(author=user)
    rewrite(own, ["wish", "message"], erased(["wish", "message"]))
    for version in own.filter(proposal__character__owner=user).exclude(status=Status.APPROVED):
        if not version.proposal.versions.filter(status=Status.APPROVED).exists():  # so no log tells of it
            Version.objects.filter(pk=version.pk).update(data={**version.data, "name": GONE})
    for decided in (Version.objects.filter(decided_by=user), Claim.objects.filter(decided_by=user)):
        rewrite(decided, ["reply"], erased(["reply"]))


def _in_a_battle(battle: Battle, own: QuerySet[Step], typed: TypedWords) -> list[int]:
    """Erases what they typed in one battle, and returns the ids of the steps that changed."""
    keys = [typed.in_command, typed.in_events]
    if not typed.is_carried_on:
        return rewrite(own, ["commands", "events"], erased(keys))
    texts = texts_in(own.values_list("commands", flat=True), [typed.in_command])
    if not texts:
        return []
    erase = erased(keys, texts | {" ".join(each.split()) for each in texts})
    rewrite(Battle.objects.filter(pk=battle.pk), ["state"], erase)
    return rewrite(battle.steps.all(), _IN_STEPS, erase)


def _in_battles(user: User) -> None:
    for fields, steps in steps_typed_by(user):
        for battle in Battle.objects.filter(pk__in=steps.values("battle")).only("pk"):
            own = steps.filter(battle=battle)
            redraw([], [step for typed in fields for step in _in_a_battle(battle, own, typed)])


def _as_a_judge(user: User) -> None:
    awards = Notice.objects.filter(text__startswith=f"{user} gave ").values_list("text", flat=True)
    typed = tuple(found[1] for text in awards if (found := re.search(r" [+-][\d,]+ [\w ]+: (.+)", text)))
    payments = LedgerLine.objects.filter(by=user).exclude(amount=0)
    # An award's notice gives its reason away even if that begins like one of the site's.
    rewrite(payments, ["why"], lambda _, why: why if _SITES_REASON.match(why) and why not in typed else GONE)
    recorded = f", recorded by {user}"
    blessing = re.compile(rf".*(?={re.escape(recorded)}(?: \(|$))")
    blessed = Character.objects.filter(blessing__contains=recorded)
    rewrite(blessed, ["blessing"], lambda _, text: blessing.sub("A spirit", text, count=1))


def _in_notices(user: User) -> None:
    """Cuts short the notices that quote the user."""
    quoting = {
        r"(@ gave .*? [+-][\d,]+ [\w ]+): .*": r"\1.",
        r"(@ has (?:approved|declined) .*?'s import\.) .*": r"\1",
        r"(@ asks (?:again )?for) .*(, (?:as|for) .*)": r"\1 something\2",
        r"(@ commented) on .*": r"\1 in the workshop.",
    }
    notices = Notice.objects.filter(text__startswith=f"{user} ")
    for wording, rest in quoting.items():
        pattern = re.compile("^" + wording.replace("@", re.escape(user.username)), re.DOTALL)
        rewrite(notices, ["text"], partial(cut, pattern, rest))


def _in_pictures(user: User) -> None:
    """Deletes what they uploaded for entries and posters, which fall back to their drawings."""
    entries = (Entry.objects.filter(author=user) | entries_of_their_adventures(user)).exclude(picture="")
    posters = Poster.objects.filter(dm=user).exclude(picture="")
    for row in (*entries.select_for_update(), *posters.select_for_update()):
        pictures.discard(row.picture)
    entries.update(picture="", version=F("version") + 1)
    posters.update(picture="")


def erase_words(user: User, tables: Collection[int]) -> None:
    """Erases all but chat, which is deleted first. `user` has the new name, and `tables` are locked."""
    _in_descriptions(user, tables)
    _in_the_workshop(user)
    _in_battles(user)
    _as_a_judge(user)
    _in_notices(user)
    erase_quests(Quest.objects.filter(dm=user))  # one that they passed on is its new DM's
    erase_stepping_in(user)
    erase_jobs(user)
    _in_pictures(user)
    rewrite(Poster.objects.filter(dm=user), ["story"], erased(["story"]))
    Member.objects.filter(player=user).update(proposal=None)
    Hunt.objects.filter(hunter__owner=user).update(account=GONE)
