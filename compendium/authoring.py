"""This module writes, revises, publishes and retires a DM's own compendium entries."""

from django.db import transaction

from accounts.models import User
from compendium.models import Entry
from compendium.per_game import GAME_COMPENDIUMS
from rules.cards import Content
from rules.games import game_of
from rules.refusal import Refusal, refuse_if
from rules.words import folded, with_article
from ui.look_form import Pick, stored
from ui.versions import use_up_version


def may_edit(user: User, entry: Entry) -> bool:
    return user.is_dm and entry.author_id is not None and (entry.author_id == user.pk or user.is_owner)


def may_retire(user: User, entry: Entry) -> bool:
    return may_edit(user, entry) or (user.is_dm and bool(entry.key))


@transaction.atomic
def write(dm: User, content: Content, pick: Pick | None = None) -> Entry:
    content = GAME_COMPENDIUMS[game_of(content).key].settled(content, dm, None)
    return Entry.objects.create(author=dm, **Entry.columns_for(content), **stored(pick or Pick()))


def _refuse_if_name_is_taken(entry: Entry, name: str) -> None:
    # An import finds an entry by its name, and so do people.
    if Entry.objects.offered(entry.game).filter(folded_name=folded(name)).exclude(pk=entry.pk).exists():
        raise Refusal(
            f"The compendium already has {with_article(name)}. Give this one another name, or retire that one."
        )


@transaction.atomic
def revise(entry: Entry, version: int, content: Content, pick: Pick | None = None) -> None:
    """Saves an edit of an entry. Without a `pick`, it keeps its look.

    Sheets follow the change. Battles and replays keep the copy that they began with.
    """
    content = entry.part.settled(content, entry.author, entry.content)
    if entry.published and not entry.retired and folded(content.name) != entry.folded_name:
        _refuse_if_name_is_taken(entry, content.name)
    look = stored(pick, replacing=entry.picture) if pick else {}
    with entry.part.following_edit(entry, content):
        use_up_version(entry, version, entry, **Entry.columns_for(content), **look)


@transaction.atomic
def set_standing(entry: Entry, *, published: bool, retired: bool) -> None:
    """Sets whether an entry is published and whether it is retired. Whoever has a retired one keeps it."""
    if published and not retired:
        _refuse_if_name_is_taken(entry, entry.name)
    elif entry.retired and not retired:
        refuse_if(entry.part.why_not_restore(entry))
    Entry.objects.filter(pk=entry.pk).update(published=published, retired=retired)
