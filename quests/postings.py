"""This module posts a quest, changes it, and passes it to another DM."""

from typing import Any

from django.db import transaction

from accounts.models import User, new_token
from accounts.notices.sending import notify
from adventures import writing
from adventures.models import Adventure
from quests import own_copies, party
from quests.exploring.expedition import FIRST_ROOM
from quests.locking import locked_quest
from quests.models import Quest, Status
from quests.per_game import GAME_QUESTS
from rules.adventures.model import blank
from rules.games import default_game
from rules.refusal import Refusal
from tables import log
from tables.models import Table
from ui.versions import refuse_if_stale, version_of

_SETS = ("issued", "prizes", "follows")
_COLUMNS = (
    "title",
    "story",
    "client",
    "place",
    "scenery",
    "difficulty",
    "length",
    "party_size",
    "admission",
    "splits",
    "spectators",
)


def notice_of(quest: Quest) -> dict[str, Any]:
    """Returns what the DM has written on the quest's notice, by field."""
    columns = {name: getattr(quest, name) for name in (*_COLUMNS, *GAME_QUESTS[quest.game].notice_fields())}
    return columns | {name: list(getattr(quest, name).order_by("id")) for name in _SETS}


def _write(quest: Quest, posting: dict[str, Any]) -> None:
    for name, value in posting.items():
        if name in _SETS:
            getattr(quest, name).set(value)
        else:
            setattr(quest, name, value)
    quest.save(update_fields=[*posting.keys() - _SETS, "folded_name", "folded_text"])


@transaction.atomic
def post(dm: User | None, adventure: Adventure | None = None, **posting: Any) -> Quest:
    """Posts a quest that plays its own copy of an adventure, or else a new one of a single room."""
    if adventure:
        own = writing.copy(adventure, dm, is_a_quests=True)
    else:
        content = blank(posting.get("game", default_game()), posting["title"], FIRST_ROOM)
        own = writing.create(dm, content, is_a_quests=True)
    quest = Quest.objects.create(dm=dm, table=Table.objects.create(), adventure=own, game=own.game)
    quest.rooms.create(key=own.content.start, is_scene=True)
    if dm:
        quest.table.seats.create(user=dm, is_dm=True)
    _write(quest, posting)
    return quest


def post_from(dm: User | None, adventure: Adventure, **posting: Any) -> Quest:
    """Posts a quest with the adventure's words and the game's usual rewards, but for what is given."""
    usual = {name: field.initial for name, field in GAME_QUESTS[adventure.game].notice_fields().items()}
    return post(dm, adventure, **(usual | own_copies.notice_from(adventure) | posting))


def refuse_if_changed(quest: Quest, version: int) -> None:
    """Refuses if the notice has changed since `version`, and locks the quest until the transaction ends."""
    refuse_if_stale("The notice", seen=version, now=version_of(notice_of(locked_quest(quest))))


@transaction.atomic
def revise(quest: Quest, **posting: Any) -> None:
    quest = locked_quest(quest)
    old_title = quest.title
    _write(quest, posting)
    own_copies.follow_renaming(quest, old_title)
    if (joined := quest.members.count()) > quest.party_size:
        raise Refusal(f"{joined} players have already joined, so the party cannot be smaller than that.")
    log.note(quest.table, "The DM has changed the quest's notice.")
    if not quest.spectators:
        quest.table.seats.filter(watching=True).delete()
        quest.shown_out.clear()
    if quest.status == Status.RUNNING:
        party.set_out(quest)
    party.fill_seats(quest)


@transaction.atomic
def renew_invitation(quest: Quest, version: int) -> None:
    refuse_if_stale("The invitation", seen=version, now=version_of(locked_quest(quest).invitation))
    Quest.objects.filter(pk=quest.pk).update(invitation=new_token())


def _change_dm(quest: Quest, dm: User, by: User) -> None:
    told = {quest.dm, dm, *quest.players()} - {by}
    writing.hand_over(Adventure.objects.get(pk=quest.adventure_id), dm)
    quest.pass_to(dm)
    log.note(quest.table, f"{dm} is now the DM.")
    notify(filter(None, told), f"{dm} is now the DM of {quest}.", quest.get_absolute_url())
    party.fill_seats(quest)


@transaction.atomic
def pass_on(quest: Quest, by: User, to: User) -> None:
    quest = locked_quest(quest)
    if quest.dm != by:
        raise Refusal("You have already passed this quest on.")
    if member := quest.members.filter(player=to).first():
        raise Refusal(f"{to} plays {member.character} in this quest, and must leave the party first.")
    _change_dm(quest, to, by)


@transaction.atomic
def take_over(quest: Quest, owner: User) -> None:
    """Makes the site's owner the quest's DM, since one who has vanished would hold up the party for ever."""
    quest = locked_quest(quest)
    if quest.job_id:
        raise Refusal("A standing job has no DM to replace. One steps in when its party calls.")
    if quest.dm != owner:
        if (member := quest.members.filter(player=owner).first()) and not owner.is_only_dm:
            raise Refusal(
                f"Nobody rewards their own character, so take {member.character} out of the party first."
            )
        _change_dm(quest, owner, owner)
