"""Making and rebuilding a character (C1-C3, C12)."""

import msgspec
from django.conf import settings
from django.db import transaction

from accounts.models import User
from characters import belongings, ledger
from characters.locks import change
from characters.models import Character, Currency, Entry
from rules.refusal import Refusal, refuse_if
from rules.zurpg.build import Build, faults, faults_during_quest
from rules.zurpg.entries import Hero

MAX_CHARACTERS = 200


def faults_of(build: Build, race: Entry | None, saved: Character | None) -> dict[str, str]:
    """Why this build cannot be saved over that character, or as a new one, by the field at fault."""
    if saved is None:
        return faults(build)
    found = faults(build, awarded=saved.stat_points, blessed=bool(saved.blessing))
    if saved.on_quest:
        found |= faults_during_quest(saved.build, build)
        if race != saved.race:
            found["race"] = "A race cannot change during a quest."
    return found


def why_not_named(owner: User, name: str, saved: Character | None) -> str | None:
    if owner.characters.filter(name=name).exclude(pk=saved.pk if saved else 0).exists():
        return f"You already have a character called {name}."
    return None


def _check(owner: User, name: str, build: Build, race: Entry, saved: Character | None) -> None:
    refuse_if(why_not_named(owner, name, saved) or " ".join(faults_of(build, race, saved).values()))


@transaction.atomic
def create(
    owner: User, *, name: str, race: Entry, build: Build, description: str = "", other_bonuses: str = ""
) -> Character:
    _check(owner, name, build, race, None)
    if owner.characters.count() >= MAX_CHARACTERS:
        raise Refusal(f"An account holds at most {MAX_CHARACTERS} characters.")
    character = owner.characters.create(
        name=name,
        race=race,
        build_data=msgspec.to_builtins(build),
        description=description,
        other_bonuses=other_bonuses,
    )
    ledger.record(character, Currency.RUPEES, settings.STARTING_RUPEES, by=owner, why="Starting purse")
    return character


@transaction.atomic
def adopt(owner: User, hero: Hero) -> Character:
    """A ready-made hero, who buys what the starting purse allows of their gear."""
    entries = {entry.key: entry for entry in Entry.objects.offered().filter(key__in=[hero.race, *hero.gear])}
    build = Build(hero.stats, hero.affinities)
    character = create(owner, name=hero.name, race=entries[hero.race], build=build, description=hero.text)
    for key in hero.gear:
        if key in entries and not belongings.why_not_buy(character, entries[key]):
            belongings.acquire(character, entries[key])
    return character


@transaction.atomic
def rebuild(
    character: Character,
    *,
    version: int,
    name: str,
    race: Entry,
    build: Build,
    description: str,
    other_bonuses: str,
) -> list[str]:
    """Returns a sentence for each item that had to be unequipped."""
    character = change(character, version)
    _check(character.owner, name, build, race, character)
    character.name, character.race, character.build_data = name, race, msgspec.to_builtins(build)
    character.description, character.other_bonuses = description, other_bonuses
    character.save(update_fields=["name", "race", "build_data", "description", "other_bonuses"])
    return belongings.unequip_misfits(character)
