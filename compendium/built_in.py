"""Puts each game's own content in the compendium when the site starts."""

import msgspec

from compendium.models import Entry
from rules.cards import Content
from rules.games import GAMES


def _holds(entry: Entry | None, content: Content) -> bool:
    return entry is not None and entry.data == msgspec.json.decode(msgspec.json.encode(content))


def install_built_in() -> None:
    """Copies the content that comes with the site into the compendium. Entries without a key are not ours."""
    stored = {(entry.game, entry.key): entry for entry in Entry.objects.exclude(key="")}
    for game, rules in GAMES.items():
        built_in = rules.content.built_in()
        if not all(_holds(stored.get((game, key)), content) for key, content in built_in.items()):
            rules.content.check_built_in()
        for key, content in built_in.items():
            columns = Entry.columns_for(content)
            if (entry := stored.pop((game, key), None)) is None:
                Entry.objects.create(key=key, published=True, **columns)
            elif any(getattr(entry, name) != value for name, value in columns.items()):
                Entry.objects.filter(pk=entry.pk).update(**columns)
    # Sheets may still hold what a release has dropped.
    Entry.objects.filter(pk__in=[entry.pk for entry in stored.values()]).update(retired=True)
    _index_entries()


def _index_entries() -> None:
    """Works out what search needs for entries that have none of it. A migration asks for this by blanking it."""
    for entry in Entry.objects.filter(folded_text="", key="").iterator():
        columns = Entry.columns_for(entry.content)
        searched = {name: columns[name] for name in ("affinities", "folded_name", "folded_text")}
        Entry.objects.filter(pk=entry.pk).update(**searched)
