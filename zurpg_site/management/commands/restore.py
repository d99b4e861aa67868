"""The `restore` command brings a backup back."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from zurpg_site.backups import saving


class Command(BaseCommand):
    help = "Brings a backup back into an empty site, on either database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            summary = saving.restore(file)
        except OSError as error:
            raise CommandError(f"{file} could not be read: {error.strerror}.") from None
        self.stdout.write(
            f"The site is restored from {file} into {summary.source}: {summary}. "
            "Everyone signs in again, with the same password."
        )
