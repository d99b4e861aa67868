"""Fitting what was read into the game: bonuses that nothing explains, a new character's budget, and enemies."""

from collections.abc import Iterable

from msgspec import structs

from rules.words import signed
from rules.zurpg.build import BLANK, Build, budget
from rules.zurpg.entries import Enemy, Entry
from rules.zurpg.forum.labels import whole_number
from rules.zurpg.forum.profile import Box, Reading
from rules.zurpg.gear import slot_of
from rules.zurpg.language import MAX_MODIFIER, MAX_NAME, MAX_TEXT, Modifier
from rules.zurpg.sheet import more_initiative_dice
from rules.zurpg.terms import BOUGHT, Stat, label

CARRIED_OVER = "Carried over"


def _unexplained(reading: Reading, working: list[Entry]) -> dict[Stat, int]:
    return {
        stat: stated - sum(e.bonuses.get(stat, 0) for e in working) for stat, stated in reading.bonuses.items()
    }


def carried_over(
    reading: Reading, boxes: Iterable[Box], innate: Iterable[Entry]
) -> tuple[Entry | None, list[str]]:
    """An always-on entry for the bonuses that nothing explains, and warnings where the sheet states less."""
    working = [*innate, *(box.entry for box in boxes if box.equipped or not slot_of(box.entry))]
    bonuses, warnings = {}, []
    for stat, rest in _unexplained(reading, working).items():
        stated = reading.bonuses[stat]
        if rest * stated > 0:
            bonuses[stat] = max(-MAX_MODIFIER, min(rest, MAX_MODIFIER))
        if bonuses.get(stat, 0) != rest:
            given = signed(stated - rest + bonuses.get(stat, 0))
            warnings.append(
                f"{label(stat)}: the sheet's bonus is {signed(stated)}, but its gear and race give {given} here."
            )
    more_dice = max(0, reading.initiative.count - 1 - more_initiative_dice(working))
    if not bonuses and not more_dice:
        return None, warnings
    modifiers = (Modifier("initiative_dice", more_dice),) * bool(more_dice)
    text = "Bonuses from the forum profile that no item or skill explains."
    return Entry(CARRIED_OVER, "misc", text, always_on=True, bonuses=bonuses, modifiers=modifiers), warnings


def within_allowance(build: Build) -> Build:
    """The build itself if a new character may have it; else without Spirit, and with its highest stats lowered."""
    fitted = Build(dict(build.stats), tuple(a for a in build.affinities if a != "spirit"), build.passives)
    for _ in range(-budget(fitted).left):
        highest = max(BOUGHT, key=lambda stat: fitted.stats[stat] - BLANK[stat])
        fitted.stats[highest] = max(BLANK[highest], fitted.stats[highest] - 1)
    return fitted


def as_enemy(reading: Reading) -> Enemy:
    """An enemy's totals already count its abilities, so only the rest goes into its own stats."""
    profile = reading.profile
    # An enemy fights with all that it has, so nothing of its own needs a slot.
    abilities = [
        box.entry if box.equipped or not slot_of(box.entry) else structs.replace(box.entry, kind="skill", hands=0)
        for box in profile.boxes
    ]
    rest = _unexplained(reading, abilities)
    stats: dict[Stat, int] = {stat: profile.stats[stat] + max(0, rest.pop(stat, 0)) for stat in BOUGHT}
    stats |= {stat: amount for stat, amount in rest.items() if amount and stat != "initiative"}
    sides = max(2, reading.initiative.sides - sum(entry.bonuses.get("initiative", 0) for entry in abilities))
    purses = {drop: whole_number(drop, 100_000) for drop in reading.drops if "rupee" in drop.lower()}
    return Enemy(
        profile.name[:MAX_NAME] or "Unnamed",
        stats,
        text=" ".join([profile.description, *reading.unplaced]).strip()[:MAX_TEXT],
        initiative=structs.replace(reading.initiative, sides=sides),
        affinities=tuple(profile.affinities),
        abilities=tuple(abilities),
        reroll_points=profile.reroll_points,
        rupees=sum(filter(None, purses.values())) or min(profile.rupees, 100_000),
        drops=tuple(drop[:MAX_NAME] for drop in reading.drops if not purses.get(drop)),
    )
