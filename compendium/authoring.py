"""A DM's own compendium entries."""

from django.db import transaction

from accounts.models import User
from characters.locks import locked, pin_condition
from characters.models import Possession
from compendium.models import Entry
from games.skirmish.compendium.following import follow_edit
from games.skirmish.compendium.writing import refuse_a_twin, settled
from games.zurpg.characters.gear import unequip_misfits
from rules.cards import Content
from rules.refusal import Refusal
from rules.skirmish.content.entries import Map
from rules.words import folded, with_article
from rules.zurpg import ZURPG
from rules.zurpg.content import entries
from rules.zurpg.content.renaming import renamed
from rules.zurpg.language.terms import KINDS
from ui.versions import use_up_version


def may_edit(user: User, entry: Entry) -> bool:
    return user.is_dm and entry.author_id is not None and (entry.author_id == user.pk or user.is_owner)


def may_retire(user: User, entry: Entry) -> bool:
    return may_edit(user, entry) or (user.is_dm and bool(entry.key))


def write(dm: User, content: Content) -> Entry:
    return Entry.objects.create(author=dm, **Entry.columns_for(settled(content, dm)))


def _refuse_if_name_is_taken(entry: Entry, name: str) -> None:
    # An import finds an entry by its name, and so do people.
    if Entry.objects.offered(entry.game).filter(folded_name=folded(name)).exclude(pk=entry.pk).exists():
        raise Refusal(
            f"The compendium already has {with_article(name)}. Give this one another name, or retire that one."
        )


def _follow_new_name(entry: Entry, old: str, new: str) -> None:
    """An enemy's drops and a `using` condition name an entry. A private one is meant only by its own author."""
    known = Entry.objects.known_to(None if entry.published else entry.author).filter(game=ZURPG, retired=False)
    if known.filter(kind__in=KINDS, folded_name=folded(old)).exclude(pk=entry.pk).exists():
        return  # the name means that one
    others = Entry.objects.filter(game=ZURPG, key="", folded_text__contains=folded(old)).exclude(pk=entry.pk)
    for other in (others if entry.published else others.filter(author=entry.author)).select_for_update():
        if (content := renamed(other.content, old, new)) != other.content:
            use_up_version(other, other.version, other, **Entry.columns_for(content))


@transaction.atomic
def revise(entry: Entry, version: int, content: Content) -> None:
    """Sheets follow the change. Battles and replays keep the copy that they began with."""
    before = entry.content
    content = settled(content, entry.author, before)
    if entry.published and not entry.retired and folded(content.name) != entry.folded_name:
        _refuse_if_name_is_taken(entry, content.name)
    holders = locked(Possession.objects.filter(entry=entry).values_list("character", flat=True))
    if holders and getattr(content, "points", 0) != getattr(entry.content, "points", 0):
        raise Refusal(
            "Characters have spent points on this, so its cost cannot change. Retire it and make a copy."
        )
    for character in holders:
        pin_condition(character)
    use_up_version(entry, version, entry, **Entry.columns_for(content))
    if not getattr(content, "drawback", None):
        Possession.objects.filter(entry=entry).update(with_drawback=False)
    for character in holders if entry.game == ZURPG else ():
        unequip_misfits(character, last=entry)
    follow_edit(entry, before, content)
    if isinstance(content, entries.Entry) and before.name != content.name:
        _follow_new_name(entry, before.name, content.name)


@transaction.atomic
def set_standing(entry: Entry, *, published: bool, retired: bool) -> None:
    """Retiring only takes it off the shelves: whoever has it keeps it."""
    if published and not retired:
        _refuse_if_name_is_taken(entry, entry.name)
    elif isinstance(entry.content, Map) and entry.retired and not retired:
        refuse_a_twin(entry.content, entry.author)
    Entry.objects.filter(pk=entry.pk).update(published=published, retired=retired)
