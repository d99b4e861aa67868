"""Holds the command that prints an adventure's file as our TOML, or saves it in a DM's library."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from accounts.models import User
from adventures.files import importing
from adventures.files.from_disk import complaint, opened_at
from rules.adventures.files.printing import printed
from rules.games import GAMES, default_game
from rules.refusal import Refusal


def _dm_called(name: str) -> User:
    call_command("migrate", interactive=False, verbosity=0)
    try:
        owner = User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        raise CommandError(f"Nobody called {name} has an account.") from None
    if not owner.is_dm:
        raise CommandError(f"{owner} is not a DM, and only a DM has a library. The site's owner appoints them.")
    return owner


class Command(BaseCommand):
    help = "Reads an adventure (our TOML, a zip of it, or One Page Dungeon's JSON), and shows it or saves it."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--preview", action="store_true", help="print it as our TOML, and save nothing")
        what.add_argument("--owner", metavar="NAME", help="save it in this DM's library")
        parser.add_argument("--game", choices=GAMES, help=f"for a One Page Dungeon (default: {default_game()})")

    def handle(self, *args: Any, **options: Any) -> None:
        path, game = options["file"], options["game"]
        try:
            file = opened_at(path, game or default_game())
            if game not in (None, own := file.reading.adventure.game):
                raise Refusal(f"It is written for {GAMES[own].name}. --game is only for a One Page Dungeon.")
            if options["preview"]:
                if isinstance(sys.stdout, TextIOWrapper):
                    sys.stdout.reconfigure(encoding="utf-8")  # as TOML is, whatever the console's is
                self.stdout.write(printed(file.reading), ending="")
            else:
                owner = _dm_called(options["owner"])
                self.stdout.write(f"Saved {importing.save(owner, importing.made_ready(file))} for {owner}.")
        except Refusal as refusal:
            raise CommandError(complaint(path, refusal)) from None
        for sentence in importing.noticed(file.reading):
            self.stderr.write(sentence, self.style.WARNING)
