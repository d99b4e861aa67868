import json
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from accounts.models import User
from characters import importing
from characters.models import Claim
from common.fields import NameField
from rules.refusal import Refusal
from rules.zurpg.forum import markup
from rules.zurpg.forum.boxes import attacks_of
from rules.zurpg.forum.fitting import carried_over
from rules.zurpg.forum.profile import Box, Reading
from rules.zurpg.forum.reader import read_profile
from rules.zurpg.terms import label


def _box(box: Box) -> dict[str, Any]:
    attacks = [
        {
            "attack": a.roll,
            "dice": a.dice if isinstance(a.dice, int) else 0,
            "defend": a.against,
            "damage": a.damage,
        }
        for a in attacks_of(box.entry)
    ]
    entry = box.entry
    return {
        "name": entry.name,
        "equipped": box.equipped,
        "attacks": attacks,
        "kind": entry.kind,
        "bonuses": entry.bonuses,
        "kept_as_text": entry.note,
    }


def preview(reading: Reading) -> dict[str, Any]:
    profile = reading.profile
    extra, warnings = carried_over(reading, profile.boxes, ())
    return {
        "name": profile.name,
        **{str(stat): value for stat, value in profile.stats.items()},
        "heart_containers": profile.heart_containers,
        "rupees": profile.rupees,
        "affinities": [label(affinity) for affinity in profile.affinities],
        "race": profile.race,
        "entries": [_box(box) for box in profile.boxes],
        "carried_over": dict(sorted(extra.bonuses.items())) if extra else {},
        "warnings": reading.warnings + warnings,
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
                source = markup.decode(file.read(markup.MAX_BYTES + 1))
            reading = read_profile(source)
            reading.profile.name = options["name"] or reading.profile.name
            if options["preview"]:
                self.stdout.write(json.dumps(preview(reading), indent=2))
            else:
                self.save(reading, options["owner"], markup.clean(source))
        except OSError as error:
            raise CommandError(f"{options['file']} cannot be read ({str(error.strerror).lower()}).") from error
        except Refusal as refusal:
            raise CommandError(refusal.reason) from refusal

    def save(self, reading: Reading, owner_name: str, source: str) -> None:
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
        profile.description = "\n".join(filter(None, [profile.description, *reading.unplaced]))[:4000]
        character = importing.save(
            owner, reading, race, importing.as_suggested(importing.matches_for(profile.boxes), race), source
        )
        waits = Claim.objects.filter(character=character).exists()
        self.stdout.write(
            f"Saved {character} for {owner}." + " What exceeds a new character's allowance waits for a DM." * waits
        )
        for warning in reading.warnings + ["It has no race that the site knows; choose one in the builder."] * (
            not race
        ):
            self.stdout.write(warning)
