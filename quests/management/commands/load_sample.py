"""This command adds the sample world."""

from typing import Any

from django.core.management import BaseCommand, call_command

from compendium.models import Entry
from quests.sample import load_sample
from rules.games import default_game
from rules.words import counted


class Command(BaseCommand):
    help = "Adds the sample world: ready-made heroes, a starter quest and a few notices. Safe to repeat."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        added = load_sample()
        heroes = counted(Entry.objects.heroes(default_game()).count(), "ready-made hero", "ready-made heroes")
        self.stdout.write(
            f"Added {counted(added, 'quest')}; the builder offers {heroes}."
            if added
            else "The sample world is already here."
        )
