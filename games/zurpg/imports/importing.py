"""Imports a forum profile. What a new character may have is given at once; the rest waits for a DM."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.db import transaction
from django.utils.text import Truncator
from msgspec import structs

from accounts.models import User
from accounts.notices.sending import notify
from characters import belongings, portraits
from characters.appearance import known_colours
from characters.models import Character, Claim, Possession, ProposalKind
from compendium.models import Entry
from games.zurpg.characters import building, shop
from games.zurpg.characters.sheets import rules_of
from rules.refusal import Refusal
from rules.words import folded
from rules.zurpg import ZURPG
from rules.zurpg.content import entries
from rules.zurpg.forum.fitting import Outcome, within_allowance
from rules.zurpg.forum.matching import agrees
from rules.zurpg.forum.profile import LARGEST_STAT, Box, Profile, Reading
from rules.zurpg.forum.reader import read_profile
from rules.zurpg.language.terms import KINDS
from rules.zurpg.projection.dm_notes import for_players
from rules.zurpg.sheets.build import STAT_POINTS, Build, budget
from rules.zurpg.sheets.gear import unmet
from ui import pictures
from ui.crops import Crop

MAX_BOXES = belongings.MAX_POSSESSIONS + 100  # a profile also lists its race's skills, and passives to spare
MOST_IN_PASSIVES = STAT_POINTS - 15  # five affinities must still fit beside them


@dataclass
class Match:
    """Pairs one box of a profile with the compendium's entry of the same name, which may be retired."""

    box: Box
    entry: Entry | None
    agrees: bool

    @property
    def as_ours(self) -> Box:
        if not self.entry:
            return self.box
        ours = self.entry.read(entries.Entry)
        is_own = self.box.role in ProposalKind.values  # then its player reads all of it, in the workshop
        return structs.replace(self.box, entry=for_players(ours) if is_own else ours)

    @property
    def suggested(self) -> Box:
        return self.as_ours if self.agrees else self.box


def read(text: str) -> Reading:
    """Reads a profile, with a warning of any colour that the site does not have, which the rules cannot know."""
    reading = read_profile(text)
    known = known_colours(reading.appearance)
    unknown = [f"{part}: {colour}" for part, colour in reading.appearance.items() if part not in known]
    if unknown:
        names = Truncator(", ".join(unknown)).chars(120)
        reading.warnings.append(f"The site has no such colour, so the figure stays as drawn there ({names}).")
    return reading


def matches_for(boxes: Sequence[Box]) -> list[Match]:
    published = Entry.objects.filter(game=ZURPG, published=True, kind__in=KINDS).order_by("retired", "id")
    namesakes = defaultdict(list)
    for entry in published.filter(folded_name__in={folded(box.entry.name) for box in boxes}):
        namesakes[entry.folded_name].append(entry)
    matches = []
    for box in boxes:
        named = namesakes[folded(box.entry.name)]
        same = next((entry for entry in named if agrees(box, entry.read(entries.Entry))), None)
        matches.append(Match(box, same or next(iter(named), None), same is not None))
    return matches


def race_for(profile: Profile) -> Entry | None:
    """Finds the compendium's race that the profile has, even if it is retired."""
    name = profile.race_rules.name if profile.race_rules else profile.race
    named = Entry.objects.filter(game=ZURPG, published=True, kind="race", folded_name=folded(name))
    for race in named.order_by("retired", "id"):
        if profile.race_rules in (None, race.content, for_players(race.content)):
            return race
    return None


def portrait_of(reading: Reading) -> UploadedFile | None:
    """Redraws the export's portrait, if it has one. It is slow, so it comes before the transaction."""
    if not reading.portrait:
        return None
    try:
        return pictures.redrawn(SimpleUploadedFile("portrait", reading.portrait), Crop())
    except Refusal as refusal:
        raise Refusal(f"The export's portrait cannot be used. {refusal.reason}") from None


@dataclass
class _Shares:
    """Sorts a profile's things into passives, purchases and what waits for a DM."""

    passives: list[Possession] = field(default_factory=list)
    bought: list[Possession] = field(default_factory=list)
    waiting: list[Box] = field(default_factory=list)
    build: Build = field(init=False)  # what a new character may have of the profile's


def _share_out(profile: Profile) -> _Shares:
    shares, points, purse = _Shares(), 0, settings.STARTING_RUPEES
    others = []
    for match in matches_for([structs.replace(box, exact=True) for box in profile.boxes]):
        box, entry = match.box, match.entry
        on_offer = entry if entry and match.agrees and not entry.retired else None
        if on_offer and box.is_spare:
            continue  # the builder offers it anyway
        if on_offer and box.points and points + box.points <= MOST_IN_PASSIVES:
            shares.passives.append(Possession(entry=on_offer, equipped=box.equipped))
            points += box.points
        else:
            others.append((box, on_offer))
    shares.build = within_allowance(Build(profile.stats, tuple(profile.affinities), points))
    for box, on_offer in others:
        left, price = max(1, box.copies), box.entry.price
        # What only the full build can wear waits with it, so that it is put on when that is granted.
        needs_the_build = box.equipped and unmet(box.entry, shares.build.stats)
        while on_offer and not needs_the_build and left and price is not None and price <= purse:
            shares.bought.append(Possession(entry=on_offer, equipped=box.equipped, stolen_by=box.stolen_by))
            purse, left = purse - price, left - 1
        if left:
            shares.waiting.append(structs.replace(box, amount=left))
    return shares


def _points_beyond_allowance(profile: Profile) -> int:
    passives = sum(box.points for box in profile.boxes)
    needed = -budget(Build(profile.stats, tuple(profile.affinities), passives)).left
    if needed > max(LARGEST_STAT, profile.awarded_points):
        raise Refusal(
            f"This profile takes {needed:,} more Stat Points than a new character has, "
            f"and {LARGEST_STAT:,} is the most."
        )
    return max(profile.awarded_points, needed)


def _claim(character: Character, profile: Profile, shares: _Shares, warnings: list[str]) -> None:
    signatures = sum(1 for box in shares.waiting if box.role == "signature" and not box.entry.is_item)
    excess = structs.replace(
        profile,
        description="",
        other_bonuses="",
        rupees=profile.rupees - character.rupees,
        signature_skills=max(profile.signature_skills, signatures - 1),
        awarded_points=_points_beyond_allowance(profile),
        blessing=profile.blessing or ("a spirit" if "spirit" in profile.affinities else ""),
        race_rules=None if character.race else profile.race_rules,
        boxes=shares.waiting,
    )
    if excess == Profile(profile.name, profile.stats, profile.race, profile.affinities):
        return
    claim = Claim.objects.create(
        character=character,
        data=msgspec.to_builtins(excess),
        has_build=(shares.build.stats, list(shares.build.affinities)) != (profile.stats, profile.affinities),
        warnings=warnings[:100],
    )
    text = f"{character.owner} has imported {character}, with more than a new character has."
    notify(User.objects.dms().exclude(pk=character.owner_id), text, claim.get_absolute_url())


@transaction.atomic
def save(owner: User, reading: Reading, outcome: Outcome, portrait: UploadedFile | None = None) -> Character:
    """Saves the profile as a new character. A race or an entry counts as the compendium's only if it equals it."""
    profile = outcome.profile
    copies = sum(box.copies for box in profile.boxes)
    if len(profile.boxes) > MAX_BOXES or copies > belongings.MAX_POSSESSIONS:
        raise Refusal(
            f"A sheet holds at most {belongings.MAX_POSSESSIONS} things, and this profile has "
            f"{max(copies, len(profile.boxes)):,}. Leave some out."
        )
    shares, race = _share_out(profile), race_for(profile)
    plan = building.Plan(
        profile.name,
        race if race and not race.retired else None,
        shares.build.stats,
        shares.build.affinities,
        [each.entry for each in shares.passives],
        profile.description,
        profile.other_bonuses,
        known_colours(reading.appearance),
    )
    spent = sum(rules_of(each).price or 0 for each in shares.bought)
    character = building.create(owner, plan, rupees=profile.rupees + spent)
    Character.objects.filter(pk=character.pk).update(imported_from=reading.source)
    enabled = [each.entry for each in shares.passives if each.equipped and rules_of(each).is_counter_skill]
    character.possessions.filter(entry__in=enabled[:1]).update(equipped=True)
    shop.acquire(character, shares.bought, "Brought")
    _claim(character, profile, shares, reading.warnings + outcome.warnings)
    if portrait:
        portraits.set_portrait(character, portrait)
    return character
