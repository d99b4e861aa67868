from characters.models import Entry
from rules.games import DEFAULT_GAME
from rules.zurpg.compendium import built_in


def install_built_in() -> None:
    """Copies the content that comes with the site into the compendium. Entries without a key are not ours."""
    stored = {entry.key: entry for entry in Entry.objects.filter(game=DEFAULT_GAME).exclude(key="")}
    for key, content in built_in().items():
        columns = Entry.columns_for(content)
        if (entry := stored.pop(key, None)) is None:
            Entry.objects.create(key=key, published=True, **columns)
        elif entry.data != columns["data"]:
            Entry.objects.filter(pk=entry.pk).update(**columns)
    # Sheets may still hold what a release has dropped.
    Entry.objects.filter(pk__in=[entry.pk for entry in stored.values()]).update(retired=True)
