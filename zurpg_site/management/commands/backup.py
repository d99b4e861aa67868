"""The `backup` command writes the site to one file."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from zurpg_site.backups import saving


class Command(BaseCommand):
    help = "Writes the whole site, uploads included, to one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        summary = saving.back_up(file)
        self.stdout.write(
            f"The site in {summary.source} is backed up in {file}: {summary}. "
            "It holds password hashes and whispers: keep it private."
        )
