"""Holds the command that runs the checker on adventures' files (V11 to V14). It opens no database."""

import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from adventures.files.from_disk import complaint, opened_at
from rules.adventures.checking.checker import check, in_words
from rules.games import default_game
from rules.refusal import Refusal

_FIELDS = ("finishable", "can_get_stuck", "unreachable")


class Command(BaseCommand):
    help = "Says whether each adventure can be finished, whether a party can get stuck, and what none can reach."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", metavar="file", nargs="+", type=Path)
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: Any, **options: Any) -> None:
        refused = 0
        for path in options["files"]:
            try:
                adventure = opened_at(path, default_game(), needs_pictures=False).reading.adventure
            except Refusal as refusal:
                self.stderr.write(complaint(path, refusal))
                refused += 1
                continue
            verdict = check(adventure)
            if options["json"]:
                self.stdout.write(json.dumps({field: getattr(verdict, field) for field in _FIELDS}))
            else:
                said = " ".join(in_words(adventure, verdict))
                self.stdout.write(
                    f"{path}: {''.join(filter(str.isprintable, said))}"
                )  # a name is not for the terminal to obey
        if refused:
            raise CommandError(f"{refused} of {len(options['files'])} could not be checked.")
