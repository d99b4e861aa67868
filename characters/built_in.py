from characters.models import Entry
from rules.cards import built_in
from rules.games import GAMES


def install_built_in() -> None:
    """Copies the content that comes with the site into the compendium. Entries without a key are not ours."""
    stored = {(entry.game, entry.key): entry for entry in Entry.objects.exclude(key="")}
    for game in GAMES:
        for key, content in built_in(game).items():
            columns = Entry.columns_for(content)
            if (entry := stored.pop((game, key), None)) is None:
                Entry.objects.create(key=key, published=True, **columns)
            elif entry.data != columns["data"]:
                Entry.objects.filter(pk=entry.pk).update(**columns)
    # Sheets may still hold what a release has dropped.
    Entry.objects.filter(pk__in=[entry.pk for entry in stored.values()]).update(retired=True)
