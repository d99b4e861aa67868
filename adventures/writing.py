"""This module makes every write of an adventure. What it stores has no faults, a square for each room, and ids."""

import secrets
from collections.abc import Mapping
from itertools import count
from typing import Any

import msgspec
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.text import slugify

from accounts.models import User
from adventures.covers import cover_of
from adventures.models import Adventure, EntryKey, Picture
from adventures.pictures import let_go_of_replaced
from compendium.models import Entry
from rules.adventures import model
from rules.adventures.faults import MOST, faults_in
from rules.adventures.layout import laid_out
from rules.adventures.names import entries_named
from rules.cards import Fault
from rules.games import GAMES
from rules.refusal import Refusal
from rules.words import folded
from ui.look_form import Pick, stored
from ui.versions import use_up_version

Entries = Mapping[str, Entry]  # by the adventure's own keys for them

# Sent with an `adventure` and its new `content`, in the transaction and before the write. A receiver may refuse.
revising = Signal()


class Faulty(Refusal):
    """Refuses an adventure. `path` leads to the field that is at fault."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.reason)
        self.path = fault.path


def new_id() -> str:
    return secrets.token_hex(4)


def new_key(sort: str) -> str:
    """Returns a key for a new room, token or person. It is never one that a quest remembers from before."""
    return f"{sort}-{new_id()}"


def key_for(entry: Entry, own: Entries) -> str:
    """Returns the key by which an adventure names an entry. If it is new and not the entry's, add it to `own`."""
    for key, each in own.items():
        if each == entry:
            return key
    if entry.key and entry.key not in own:
        return entry.key
    stem, taken = slugify(entry.name)[:70] or entry.kind, {*own, *GAMES[entry.game].content.built_in()}
    return next(key for n in count(1) if (key := stem if n == 1 else f"{stem}-{n}") not in taken)


def _faults(content: model.Adventure, own: Entries) -> list[Fault]:
    game = GAMES[content.game]
    contents = dict(game.content.built_in())
    if dropped := entries_named(content) - {*contents, *own}:  # by a later release, which keeps their rows
        contents |= {each.key: each.content for each in Entry.objects.filter(game=game.key, key__in=dropped)}
    return list(faults_in(content, game, contents | {key: entry.content for key, entry in own.items()}))


def _columns(content: model.Adventure) -> dict[str, Any]:
    data = msgspec.json.decode(msgspec.json.encode(laid_out(content).with_ids(new_id)))
    try:
        msgspec.convert(data, model.Adventure)  # only reading checks the lengths, and what is stored must open
    except msgspec.ValidationError as error:
        raise Refusal(f"That does not fit in an adventure: {error}.") from None
    return {
        "data": data,
        "title": content.title,
        "story": content.story,
        "folded_name": folded(content.title),
        "folded_text": folded(f"{content.title} {content.story}"),
        "cover": msgspec.to_builtins(cover_of(content)),
        "people": data.get("people", {}),
    }


def _link(adventure: Adventure, content: model.Adventure, entries: Entries) -> None:
    EntryKey.objects.bulk_create(EntryKey(adventure=adventure, key=k, entry=e) for k, e in entries.items())
    pictures = [Picture(adventure=adventure, name=name) for name in sorted(content.pictures())]
    Picture.objects.bulk_create(pictures, ignore_conflicts=True)


@transaction.atomic
def create(owner: User | None, content: model.Adventure, own: Entries | None = None, **columns: Any) -> Adventure:
    """Stores a new adventure. Its pictures must be uploads that the owner may use."""
    for fault in _faults(content, own or {}):
        raise Faulty(fault)
    adventure = Adventure.objects.create(owner=owner, game=content.game, **_columns(content), **columns)
    _link(adventure, content, own or {})
    return adventure


@transaction.atomic
def revise(adventure: Adventure, version: int, content: model.Adventure, more: Entries | None = None) -> Adventure:
    """Stores a change to the `version` that was seen, and returns the adventure afresh.

    `more` are entries that it has no keys for yet. A fault that it had before does not stand in the way.
    """
    more = {key: entry for key, entry in (more or {}).items() if key not in adventure.own_entries}
    if faults := _faults(content, {**adventure.own_entries, **more}):
        before = {fault.reason for fault in _faults(adventure.content, adventure.own_entries)}
        for fault in faults:
            if fault.reason not in before:
                raise Faulty(fault)
    revising.send(Adventure, adventure=adventure, content=content)
    use_up_version(adventure, version, adventure, changed_at=timezone.now(), **_columns(content))
    _link(adventure, content, more)
    revised, most = Adventure.objects.get(pk=adventure.pk), MOST["entries"]
    might_be_over = len(adventure.own_entries) + len(more) > most
    if might_be_over and len(revised.entries_in_use) > max(most, len(adventure.entries_in_use)):
        raise Refusal(f"An adventure has at most {most} enemies, items and maps that do not come with the game.")
    return revised


def _for_another(entry: Entry, owner: User | None) -> Entry:
    """Returns an entry that the owner can rely on: another DM's draft is copied, since they may change it."""
    if entry.published or entry.author_id in (None, owner and owner.pk):
        return entry
    look = stored(Pick(entry.figure, entry.picture))
    return Entry.objects.create(**Entry.columns_for(entry.content), **look)


def with_drops(adventure: Adventure, entries: Entries) -> dict[str, Entry]:
    """Adds the custom items that these entries drop by name, as the owner's compendium has them."""
    found, rules = dict(entries), GAMES[adventure.game].content
    dropped = {folded(name) for each in found.values() for name in rules.drops_named(each.content)}
    if adventure.owner and (dropped := dropped - {each.folded_name for each in found.values()}):
        for entry in Entry.objects.items(adventure.game, adventure.owner).filter(folded_name__in=dropped):
            if entry.folded_name in dropped and not entry.key:
                found[key_for(entry, {**adventure.own_entries, **found})] = entry
            dropped.discard(entry.folded_name)  # a payout takes the first of a name
    return found


@transaction.atomic
def copy(adventure: Adventure, owner: User | None, *, is_a_quests: bool = False, **changes: Any) -> Adventure:
    """Stores a private copy. `changes` are to the fields of its content."""
    content = msgspec.structs.replace(adventure.content, **changes)
    made = Adventure.objects.create(
        owner=owner,
        game=adventure.game,
        is_a_quests=is_a_quests,
        source=adventure,
        source_version=adventure.version,
        family=adventure.family,
        **_columns(content),
    )
    entries = with_drops(adventure, adventure.entries_in_use)
    _link(made, content, {key: _for_another(entry, owner) for key, entry in entries.items()})
    return made


@transaction.atomic
def hand_over(adventure: Adventure, owner: User) -> None:
    """Leaves a new owner with what a copy would have: none of another DM's drafts, and nothing to undo."""
    if adventure.owner_id == owner.pk:
        return
    entries = with_drops(adventure, adventure.entries_in_use)
    adventure.entry_keys.all().delete()
    _link(adventure, adventure.content, {key: _for_another(entry, owner) for key, entry in entries.items()})
    adventure.revisions.all().delete()
    let_go_of_replaced(adventure)
