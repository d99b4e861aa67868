"""This module deletes a DM's adventures, and erases the copies that their quests played and what those told.

Other DMs' copies are theirs, as is a quest that was passed on.
"""

import re
from collections.abc import Iterable
from functools import partial

import msgspec
from django.db.models import F, Q, QuerySet

from accounts.models import User
from adventures import library
from adventures.models import Adventure, EntryKey, Picture, Revision, Standing
from adventures.pictures import let_go
from combat.models import Battle
from compendium.models import Entry
from quests.models import CampStep, Member, Quest, Room
from tables.models import Line
from zurpg_site.people.rewriting import GONE, changed, cut, erased, redraw, rewrite, texts_in

_WORDS = {
    "story",
    "name",
    "text",
    "notes",
    "hint",
    "failure",
    "ends",
    "reason",
    "question",
    "answers",
    "hints",
    "keepsake",
}
# The site's sentences that quote an adventure, and what is left of them.
_QUOTING = {
    r"^(The adventure can end here:) .*( The party may explore on first\.)$": rf"\1 {GONE}\2",
    r"( found a secret way: .*?[.!?]) .*": r"\1",
    r"^(looks closer:) “.*”$": rf"\1 {GONE}",
}


def entries_of_their_adventures(user: User) -> QuerySet[Entry]:
    """Returns the entries that belong to their adventures, and to nobody else's.

    The copies that their jobs play have no owner, and count as theirs.
    """
    of_their_jobs = Q(pk__in=user.jobs.values("adventure")) | Q(quest__job__author=user)
    written = Adventure.objects.filter(Q(owner=user) | of_their_jobs)
    theirs, others = (
        EntryKey.objects.filter(adventure__in=written),
        EntryKey.objects.exclude(adventure__in=written),
    )
    return Entry.objects.filter(key="", author=None, pk__in=theirs.values("entry")).exclude(
        pk__in=others.values("entry")
    )


def delete_adventures(user: User, *, shared_too: bool) -> None:
    doomed = user.adventures.in_the_library().only("pk")
    for adventure in doomed if shared_too else doomed.filter(standing=Standing.PRIVATE):
        library.delete(adventure)


def _without_words(key: str, text: str) -> str:
    return "" if key == "picture" else erased(_WORDS)(key, text)


def erase_copy(adventure: Adventure, title: str, visited: Iterable[str] = ()) -> None:
    """Erases a quest's or a job's adventure, but for the names of the `visited` rooms, which a log tells of."""
    data = changed(adventure.data, _without_words) | {"title": title}
    for key in set(visited) & set(data["rooms"]):
        data["rooms"][key]["name"] = adventure.data["rooms"][key]["name"]
    adventure.data, adventure.people, adventure.version = data, data.get("people", {}), F("version") + 1
    adventure.title, adventure.story = title, data.get("story", "")
    adventure.save()


def _in_the_log(lines: QuerySet[Line]) -> set[str]:
    """Erases what adventures told, and returns the pictures that it showed."""
    shown: set[str] = set()

    def without_picture(key: str, text: str) -> str:
        if key != "picture":
            return text
        shown.add(text)
        return ""

    pages = lines.filter(kind="page")
    told = [page.pk for page in pages if page.data["label"] != "Found"]  # the site words what was found
    spoken = lines.filter(kind="voice", author=None)
    revised = rewrite(Line.objects.filter(pk__in=told) | spoken, ["data"], erased(["text"]))
    revised += rewrite(Line.objects.filter(pk__in=told) | spoken, ["data"], without_picture)
    endings = lines.filter(kind="note", data__contains='"The adventure can end here: ')
    revised += rewrite(endings, ["data"], erased(["recap"]))
    for wording, rest in _QUOTING.items():
        quoting = partial(cut, re.compile(wording, re.DOTALL), rest)
        revised += rewrite(lines.filter(kind__in=["note", "act"]), ["data"], quoting)
    redraw(revised)
    return shown - {""}


def _in_phases(battles: QuerySet[Battle]) -> None:
    """Erases what the phases of these battles tell. A battle keeps its own copy of them."""
    for battle in battles.filter(cast__contains='"phases":').only("cast"):
        script = msgspec.json.decode(battle.cast.get("script", b"{}"))
        if phases := script.get("phases"):
            script["phases"] = changed(phases, erased(["text"]))
            Battle.objects.filter(pk=battle.pk).update(cast={**battle.cast, "script": script})
            redraw([], battle.steps.filter(events__contains='"PhaseBegan"').values_list("pk", flat=True))


def _in_the_endings_of_runs(runs: QuerySet[Quest]) -> None:
    """Erases the endings that runs have told. Those have none of the site's words to be known by."""
    if endings := texts_in(runs.values_list("adventure__data", flat=True), ["ends"]):
        notes = Line.objects.filter(table__quest__in=runs, kind="note")
        redraw(rewrite(notes, ["data"], erased(["text", "recap"], endings)))


def erase_adventures(quests: QuerySet[Quest]) -> None:
    """Erases the adventures of quests that have ended, with their pictures."""
    _in_the_endings_of_runs(quests.exclude(job=None))
    for quest in quests.select_related("adventure"):
        erase_copy(quest.adventure, quest.title, quest.rooms.values_list("key", flat=True))
    Revision.objects.filter(adventure__quest__in=quests).delete()
    CampStep.objects.filter(quest__in=quests).delete()
    Member.objects.filter(quest__in=quests).update(proposal=None, way="")
    Room.objects.filter(quest__in=quests).update(ways={})
    _in_phases(Battle.objects.filter(table__quest__in=quests))
    held = Picture.objects.filter(adventure__quest__in=quests)
    names = _in_the_log(Line.objects.filter(table__quest__in=quests)) | set(held.values_list("name", flat=True))
    held.delete()
    let_go(names)
