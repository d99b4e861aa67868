"""Holds the command that prints a generated dungeon's file. It opens no database."""

from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from rules.adventures.generating import dungeons
from rules.adventures.generating.orders import BANDS, FEWEST_ROOMS, LARGEST_PARTY, MOST_ROOMS, Order
from rules.games import default_game
from rules.refusal import Refusal


class Command(BaseCommand):
    help = "Prints a dungeon as an adventure's TOML. The same options always give the same one."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        usual = Order(default_game(), seed=0)
        parser.add_argument("--seed", type=int, required=True, help="any whole number from 0")
        for option, default, choices in (
            ("--rooms", usual.rooms, f"{FEWEST_ROOMS} to {MOST_ROOMS}"),
            ("--difficulty", usual.difficulty, ", ".join(BANDS)),
            ("--party", usual.party_size, f"1 to {LARGEST_PARTY} heroes"),
            ("--game", usual.game, "a game's key"),
        ):
            parser.add_argument(
                option, type=type(default), default=default, help=f"{choices} (default: {default})"
            )
        parser.add_argument("--theme", default="", help="a theme's key (default: the seed picks one)")

    def handle(self, *args: Any, **options: Any) -> None:
        order = Order(*(options[name] for name in ("game", "seed", "rooms", "theme", "difficulty", "party")))
        try:
            dungeon = dungeons.generate(order)
        except Refusal as refusal:
            raise CommandError(refusal.reason) from None
        self.stdout.write(dungeons.file_of(dungeon), ending="")
