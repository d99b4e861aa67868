"""Bringing a forum profile across. What a new character may have is given at once; the rest waits for a DM."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from django.conf import settings
from django.db import transaction
from msgspec import structs

from accounts.models import User, notify
from characters import belongings, building, ledger
from characters.models import Character, Claim, Currency, Entry, Possession
from rules.refusal import Refusal
from rules.zurpg import entries
from rules.zurpg.basic_skills import BASIC_SKILLS
from rules.zurpg.build import STAT_POINTS, Build, budget
from rules.zurpg.forum.boxes import attacks_of, same_numbers
from rules.zurpg.forum.fitting import carried_over, within_allowance
from rules.zurpg.forum.labels import folded
from rules.zurpg.forum.profile import LARGEST_STAT, Box, Profile, Reading
from rules.zurpg.terms import KINDS

MAX_BOXES = 400
MOST_IN_PASSIVES = STAT_POINTS - 15  # five affinities must still fit beside them


@dataclass
class Match:
    """One box of a profile, and the compendium's entry of the same name."""

    box: Box
    entry: Entry | None

    @property
    def agrees(self) -> bool:
        """The profile says nothing that the compendium's entry does not."""
        if not self.entry or self.box.role:
            return False
        ours, theirs = self.entry.read(entries.Entry), self.box.entry
        if self.box.exact:
            return ours == theirs
        effects = [action.effects for action in theirs.actions if action.effects]
        # RULES is how our own export words the compendium's rules.
        if theirs.triggers not in ((), ours.triggers) or any(
            not line.startswith("RULES:") for line in theirs.note.splitlines()
        ):
            return False
        if any(each not in [action.effects for action in ours.actions] for each in effects):
            return False
        has_numbers = attacks_of(theirs) or theirs.bonuses
        return theirs.points in (0, ours.points) and (not has_numbers or same_numbers(ours, theirs))


def matches_for(boxes: Iterable[Box]) -> list[Match]:
    known = {folded(entry.name): entry for entry in Entry.objects.offered().filter(kind__in=KINDS)}
    return [Match(box, known.get(folded(box.entry.name))) for box in boxes]


def race_for(profile: Profile) -> Entry | None:
    return next((race for race in Entry.objects.races() if folded(race.name) == folded(profile.race)), None)


def innate_of(race: Entry | None) -> tuple[entries.Entry, ...]:
    return race.read(entries.Race).innate if race else ()


def has_already(box: Box, race: Entry | None) -> bool:
    """A profile lists the Basic Skills and its race's own, which every sheet here has without asking."""
    names = {folded(entry.name) for entry in (*innate_of(race), *BASIC_SKILLS.values())}
    return not box.exact and not box.role and not box.equipped and folded(box.entry.name) in names


def as_suggested(matches: list[Match], race: Entry | None) -> list[Box]:
    return [
        structs.replace(match.box, entry=match.entry.read(entries.Entry))
        if match.entry and match.agrees
        else match.box
        for match in matches
        if not has_already(match.box, race)
    ]


def _split(boxes: list[Box]) -> tuple[list[Entry], list[tuple[Entry, bool]], list[Box]]:
    """The passives and the purchases that a new character can have, and what is left over."""
    passives: list[Entry] = []
    bought: list[tuple[Entry, bool]] = []
    rest: list[Box] = []
    purse = settings.STARTING_RUPEES
    for match in matches_for(structs.replace(box, exact=True) for box in boxes):
        box, entry = match.box, match.entry if match.agrees else None
        left = box.amount if box.entry.is_item else 1
        if entry and not box.entry.is_item and entry in (*passives, *(each for each, _ in bought)):
            continue  # a skill that the profile lists twice
        if entry and box.entry.points and building.points_in([*passives, entry]) <= MOST_IN_PASSIVES:
            passives.append(entry)
            continue
        while entry and left and box.entry.price is not None and box.entry.price <= purse:
            bought.append((entry, box.equipped))
            purse, left = purse - box.entry.price, left - 1
        rest += [structs.replace(box, amount=left)] * bool(left)
    return passives, bought, rest


@transaction.atomic
def save(owner: User, reading: Reading, race: Entry | None, boxes: list[Box], source: str) -> Character:
    """`boxes` are the reading's, as corrected. One counts as the compendium's only if it equals it."""
    profile = reading.profile
    if len(boxes) > MAX_BOXES or sum(box.amount for box in boxes) > belongings.MAX_POSSESSIONS - 1:
        raise Refusal(
            f"A profile brings at most {MAX_BOXES} items and skills, in {belongings.MAX_POSSESSIONS - 1} copies."
        )
    extra, warnings = carried_over(reading, boxes, innate_of(race))
    passives, bought, rest = _split([*boxes, *([Box(extra)] if extra else [])])
    whole = Build(profile.stats, tuple(profile.affinities), building.points_in(passives))
    fitted = within_allowance(whole)
    plan = building.Plan(
        profile.name, race, fitted.stats, fitted.affinities, passives, profile.description, profile.other_bonuses
    )
    spent = sum(entry.read(entries.Entry).price or 0 for entry, _ in bought)
    character = building.create(owner, plan, rupees=profile.rupees + spent)
    Character.objects.filter(pk=character.pk).update(imported_from=source)
    for entry, equipped in bought:
        price = entry.read(entries.Entry).price or 0
        ledger.record(character, Currency.RUPEES, -price, by=owner, why=f"Brought {entry}")
        belongings.take_up(Possession(character=character, entry=entry, paid=price), equip=equipped)
    needed = -budget(structs.replace(whole, passives=whole.passives + sum(box.entry.points for box in rest))).left
    if needed > LARGEST_STAT:
        raise Refusal(
            f"This profile takes {needed:,} more Stat Points than a new character has, "
            f"and {LARGEST_STAT:,} is the most."
        )
    excess = structs.replace(
        profile,
        description="",
        other_bonuses="",
        rupees=profile.rupees - character.rupees,
        signature_skills=max(profile.signature_skills, sum(box.role == "signature" for box in rest) - 1),
        awarded_points=max(profile.awarded_points, needed),
        blessing=profile.blessing or "a spirit" * ("spirit" in profile.affinities),
        boxes=rest,
    )
    if (
        fitted != whole
        or rest
        or any(
            (
                excess.rupees,
                excess.awarded_points,
                excess.heart_containers,
                excess.reroll_points,
                excess.signature_skills,
                excess.blessing,
            )
        )
    ):
        claim = Claim.objects.create(
            character=character,
            data=msgspec.to_builtins(excess),
            has_build=fitted != whole,
            warnings=(reading.warnings + warnings)[:100],
        )
        dms = User.objects.dms().exclude(pk=owner.pk)
        notify(
            dms, f"{owner} has imported {character}, with more than a new character has.", claim.get_absolute_url()
        )
    return character
