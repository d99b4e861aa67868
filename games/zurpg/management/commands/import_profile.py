"""Holds the command that previews a forum profile, or imports it for a player."""

import json
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from msgspec import structs

from accounts.models import User
from characters.models import Claim
from games.zurpg.imports import importing
from rules.refusal import Refusal
from rules.words import folded, label
from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.entries import Entry, Race
from rules.zurpg.forum import markup
from rules.zurpg.forum.fitting import outcome_of
from rules.zurpg.forum.matching import agrees, attacks_of, is_our_wording
from rules.zurpg.forum.profile import LONGEST_DESCRIPTION, Box, Reading
from ui.fields import NameField


def _box(box: Box) -> dict[str, Any]:
    entry = box.entry
    attacks = [
        {
            "attack": attack.roll,
            "dice": attack.dice if isinstance(attack.dice, int) else 0,
            "defend": attack.against,
            "defend_dice": attack.defence_dice,
            "damage": attack.damage,
            "hits": attack.hits,
            "reach": attack.reach,
            "targets": action.targets,
            **({"count": action.count} if action.targets == "several" else {}),
            "magic": action.magic,
        }
        for action, attack in attacks_of(entry)
    ]
    return {
        "name": entry.name,
        "equipped": box.equipped,
        "amount": box.amount,
        "attacks": attacks,
        "kind": entry.kind,
        "bonuses": entry.bonuses,
        "kept_as_text": entry.note,
    }


def _as_built_in(box: Box) -> Box:
    """Returns the box with the built-in entry that it describes, since our own BBCode gives one only in words."""
    for entry in built_in().values() if is_our_wording(box) else ():
        if isinstance(entry, Entry) and entry.name == box.entry.name and agrees(box, entry):
            return structs.replace(box, entry=entry, exact=True)
    return box


def preview(reading: Reading) -> dict[str, Any]:
    """Returns a summary of what the profile would import as.

    It opens no database, so it knows only the races and entries that come with the site.
    """
    profile = structs.replace(reading.profile, boxes=[_as_built_in(box) for box in reading.profile.boxes])
    races = {folded(each.name): each for each in built_in().values() if isinstance(each, Race)}
    outcome = outcome_of(
        structs.replace(reading, profile=profile), profile.race_rules or races.get(folded(profile.race))
    )
    return {
        "name": profile.name,
        **{str(stat): value for stat, value in profile.stats.items()},
        "heart_containers": profile.heart_containers,
        "rupees": profile.rupees,
        "experience": profile.experience,
        "affinities": [label(affinity) for affinity in profile.affinities],
        "race": profile.race,
        "initiative": str(reading.initiative or outcome.sheet.initiative),
        "entries": [_box(box) for box in profile.boxes],
        "carried_over": dict(sorted(outcome.carried_over.bonuses.items())) if outcome.carried_over else {},
        "warnings": reading.warnings + outcome.warnings,
    }


class Command(BaseCommand):
    help = "Reads a forum profile (BBCode or page text) or an exported character, and shows it or saves it."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        what = parser.add_mutually_exclusive_group(required=True)
        what.add_argument("--preview", action="store_true", help="print what was read as JSON, and save nothing")
        what.add_argument("--owner", metavar="NAME", help="save it as this user's character")
        parser.add_argument("--name", help="the character's name, if the profile has none or it is taken")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with options["file"].open("rb") as file:
                reading = importing.read(markup.decode(file.read(markup.MAX_BYTES + 1)))
            reading.profile.name = options["name"] or reading.profile.name
            if options["preview"]:
                self.stdout.write(json.dumps(preview(reading), indent=2))
            else:
                self.save(reading, options["owner"])
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be read ({str(error.strerror).lower()}).") from error
        except Refusal as refusal:
            raise CommandError(refusal.reason) from refusal

    def save(self, reading: Reading, owner_name: str) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        profile = reading.profile
        try:
            owner = User.objects.get_by_natural_key(owner_name)
            profile.name = NameField(max_length=40).clean(profile.name)
        except User.DoesNotExist:
            raise Refusal(f"Nobody called {owner_name} has an account.") from None
        except ValidationError:
            raise Refusal("The profile has no name of 1 to 40 visible characters; give one with --name.") from None
        race = importing.race_for(profile)
        profile.description = reading.description[:LONGEST_DESCRIPTION]
        profile.boxes = [match.suggested for match in importing.matches_for(profile.boxes)]
        outcome = outcome_of(reading, race.read(Race) if race else profile.race_rules)
        character = importing.save(owner, reading, outcome, importing.portrait_of(reading))
        self.stdout.write(f"Saved {character} for {owner}.")
        if Claim.objects.filter(character=character).exists():
            self.stdout.write("What exceeds a new character's allowance waits for a DM.")
        if not outcome.profile.race:
            self.stdout.write("It has no race that the site knows; choose one in the builder.")
        for warning in reading.warnings + outcome.warnings:
            self.stdout.write(warning)
