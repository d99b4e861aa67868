"""Fits what was read into the game: bonuses that nothing explains, a new character's budget, and enemies."""

from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from msgspec import structs

from rules.dice import Handful
from rules.words import folded, label, signed
from rules.zurpg.content.entries import Enemy, Entry, Race
from rules.zurpg.forum.labels import whole_number
from rules.zurpg.forum.matching import agrees, is_on_every_sheet
from rules.zurpg.forum.profile import LARGEST_STAT, Box, Profile, Reading
from rules.zurpg.language import MAX_MODIFIER, MAX_NAME, MAX_TEXT, Modifier
from rules.zurpg.language.terms import BOUGHT, Stat
from rules.zurpg.sheets.build import BLANK, Build, budget
from rules.zurpg.sheets.gear import slot_of, why_not_equip
from rules.zurpg.sheets.sheet import Holding, Sheet, hero_sheet, more_initiative_dice

CARRIED_OVER = "Carried over"


@dataclass(frozen=True)
class Outcome:
    """Holds the character that an import makes, once a DM has granted all of it."""

    profile: Profile  # with its race's rules, and with `carried_over` among its boxes
    sheet: Sheet
    carried_over: Entry | None
    warnings: list[str]  # those that depend on the race and on what is brought


def _brought(boxes: Iterable[Box], race: Race | None, warnings: list[str]) -> list[Box]:
    """Returns the boxes without what every sheet of the race has, or a skill's second listing."""
    kept: list[Box] = []
    seen: set[bytes] = set()
    for box in boxes:
        if ours := is_on_every_sheet(box, race):
            if not agrees(box, ours):
                warnings.append(f"{ours.name} comes with the sheet, so the site's rules replace the profile's.")
        elif (same := msgspec.json.encode((box.entry, box.role))) not in seen or box.entry.is_item:
            kept.append(box)
            seen.add(same)
    return kept


def _holdings(profile: Profile, warnings: list[str]) -> tuple[tuple[Holding, ...], list[Entry]]:
    """Returns what the sheet would hold, and what is labelled Equipped but cannot be."""
    holdings: list[Holding] = []
    worn: list[Entry] = []
    misfits = []
    for box in profile.boxes:
        if box.stolen_by or (box.entry.is_counter_skill and not box.equipped):
            continue
        for copy in range(min(box.copies, 2)):  # a third copy is in no hand, and adds nothing
            wanted = box.equipped and bool(slot_of(box.entry))
            reason = why_not_equip(box.entry, worn, profile.stats) if wanted else None
            if wanted and not reason:
                worn.append(box.entry)
            elif reason and not copy:
                misfits.append(box.entry)
                warnings.append(f"{reason} So {box.entry.name} goes into the bag.")
            holdings.append(Holding(str(len(holdings)), box.entry, wanted and not reason))
    return tuple(holdings), misfits


def _bonus_of(sheet: Sheet, stat: Stat) -> int:
    """Returns a bonus as a forum sheet states it, with the Heart Containers in it."""
    if stat == "initiative":
        return sheet.initiative.sides - Handful().sides
    return sheet.sum(stat).total - sheet.stats.get(stat, 0)


def _unexplained(reading: Reading, sheet: Sheet, warnings: list[str]) -> dict[Stat, int]:
    """Finds the stated bonuses that differ from the sheet's, each as it would be without Heart Containers."""
    stated = {}
    for stat, written in reading.bonuses.items():
        containers = sheet.heart_containers if stat == "hearts" and not reading.containers_apart else 0
        apart = sheet.heart_containers if stat == "hearts" and reading.containers_apart else 0
        if _bonus_of(sheet, stat) == written + apart:
            continue
        stated[stat] = written - containers if written >= containers else written
        if 0 < written < containers:
            warnings.append(
                f"Hearts: the sheet's bonus of {signed(written)} is too small to hold its Heart Containers, "
                "so they are counted on top of it."
            )
    return stated


def outcome_of(reading: Reading, race: Race | None, *, carry_over: bool = True) -> Outcome:
    """Returns the character that a reading makes.

    Bonuses that nothing explains become one always-on entry. Any other difference is a warning.
    """
    warnings: list[str] = []
    boxes = _brought(reading.profile.boxes, race, warnings)
    profile = structs.replace(reading.profile, race=race.name if race else "", race_rules=race, boxes=boxes)
    holdings, misfits = _holdings(profile, warnings)
    build = Build(profile.stats, tuple(profile.affinities))
    sheet = hero_sheet(profile.name, build, race, holdings, profile.heart_containers)
    bonuses = {}
    for stat, stated in _unexplained(reading, sheet, warnings).items():
        given = sheet.sum(stat).unbounded() - sum(part.amount for part in sheet.base(stat))
        # What waits in the bag explains its bonus too, or equipping it later would count that twice.
        rest = stated - given - sum(entry.bonuses.get(stat, 0) for entry in misfits)
        if carry_over and rest * stated > 0:
            bonuses[stat] = max(-MAX_MODIFIER, min(rest, MAX_MODIFIER))
            given += bonuses[stat]
        if given != stated:
            warnings.append(
                f"{label(stat)}: the sheet's bonus is {signed(stated)}, "
                f"but its gear and race give {signed(given)} here."
            )
    more_dice = reading.initiative.count - sheet.initiative.count if reading.initiative else 0
    modifiers = (Modifier("initiative_dice", more_dice),) if carry_over and more_dice > 0 else ()
    extra = None
    if bonuses or modifiers:
        text = "Bonuses from the forum profile that no item or skill explains."
        # Equal always-on items do not add up, so a second one needs a name of its own.
        earlier = sum(1 for box in boxes if folded(box.entry.name).startswith(folded(CARRIED_OVER)))
        name = f"{CARRIED_OVER} {earlier + 1}" if earlier else CARRIED_OVER
        extra = Entry(name, "misc", text, always_on=True, bonuses=bonuses, modifiers=modifiers)
        boxes.append(Box(extra, exact=True))
        sheet = structs.replace(sheet, holdings=(*sheet.holdings, Holding("carried", extra)))
    if reading.initiative and reading.initiative.count != sheet.initiative.count:
        warnings.append(f"Initiative: the sheet has {reading.initiative}, and it is {sheet.initiative} here.")
    return Outcome(profile, sheet, extra, warnings)


def within_allowance(build: Build) -> Build:
    """Keeps a build that a new character may have. Any other loses Spirit, and has its highest stats lowered."""
    fitted = Build(dict(build.stats), tuple(a for a in build.affinities if a != "spirit"), build.passives)
    for _ in range(-budget(fitted).left):
        highest = max(BOUGHT, key=lambda stat: fitted.stats[stat] - BLANK[stat])
        fitted.stats[highest] = max(BLANK[highest], fitted.stats[highest] - 1)
    return fitted


def _abilities(boxes: Iterable[Box]) -> list[Entry]:
    """Returns an enemy's abilities.

    It fights with all that it has, so whatever has no slot to go in becomes a skill.
    """
    abilities: list[Entry] = []
    for box in boxes:
        entry = structs.replace(box.entry, requires={})
        if slot_of(entry) and (not box.equipped or why_not_equip(entry, abilities, {})):
            entry = structs.replace(entry, kind="skill", hands=0)
        if slot_of(entry) or entry not in abilities:
            abilities.append(entry)
    return abilities


def as_enemy(reading: Reading) -> Enemy:
    """Turns a reading into an enemy.

    Its totals already count its abilities, so only the rest goes into its own stats.
    """
    profile, abilities = reading.profile, _abilities(reading.profile.boxes)
    rest = {
        stat: stated - sum(entry.bonuses.get(stat, 0) for entry in abilities)
        for stat, stated in reading.bonuses.items()
    }
    stats: dict[Stat, int] = {
        stat: max(BLANK[stat], min(profile.stats[stat] + rest.pop(stat, 0), LARGEST_STAT)) for stat in BOUGHT
    }
    initiative = Handful()
    if stated := reading.initiative:
        sides = stated.sides - sum(entry.bonuses.get("initiative", 0) for entry in abilities)
        initiative = Handful(max(1, stated.count - more_initiative_dice(abilities)), max(2, min(sides, 1000)))
    rest.pop("initiative", None)
    stats |= {stat: max(-MAX_MODIFIER, min(amount, LARGEST_STAT)) for stat, amount in rest.items() if amount}
    purses = {drop: whole_number(drop, 100_000) for drop in reading.drops if "rupee" in drop.lower()}
    return Enemy(
        profile.name[:MAX_NAME] or "Unnamed",
        stats,
        text=" ".join(reading.description.split())[:MAX_TEXT],
        initiative=initiative,
        affinities=tuple(profile.affinities),
        abilities=tuple(abilities),
        reroll_points=min(profile.reroll_points, 100_000),
        rupees=min(sum(filter(None, purses.values())) or profile.rupees, 100_000),
        experience=min(profile.experience, 100_000),
        drops=tuple(drop[:MAX_NAME] for drop in reading.drops if not purses.get(drop)),
    )
