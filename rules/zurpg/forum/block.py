"""Reads the stats at the top of a profile.

Hand-kept sheets do not add up, so this warns, and changes no number silently.
"""

import re

from rules.dice import Handful
from rules.words import counted, label, listed
from rules.zurpg.content.entries import Race
from rules.zurpg.forum.export import NO_RACE, from_site_data, name_as_read
from rules.zurpg.forum.labels import plain_case, whole_number
from rules.zurpg.forum.profile import LARGEST_STAT, LARGEST_SUM, Profile, Reading
from rules.zurpg.language.terms import AFFINITIES, BOUGHT, Stat
from rules.zurpg.sheets.build import BLANK, STAT_POINTS, Build, budget

ALLOWANCE = STAT_POINTS + 1  # as most sheets count, with the Heart that everyone has
_FLAT: dict[str, Stat] = {"attack dice": "attack_dice", "defense dice": "defense_dice", "armor": "armor"}
LABELS = (*BOUGHT, *_FLAT, "name", "race", "initiative", "stat points", "stat points (used)", "heart containers")
LABELS += ("rupees", "affinities", "reroll points", "earned signature skills", "blessing", "drop")
LABELS += ("experience", "race data")
SPELLINGS = {"affinity": "affinities", "defence dice": "defense dice", "armour": "armor", "drops": "drop"}
SPELLINGS |= {
    "stat points used": "stat points (used)",
    "used": "stat points (used)",
    "stat points(used)": "stat points (used)",
}

_STAT = re.compile(
    r"(?:(-?[0-9]{1,10}) ?/ ?)?([0-9]{1,4})(?: ?\( ?([+-]?) ?([0-9]{1,10})(?:/[+-]?[0-9]{1,10})? ?\))?"
)
_LEVEL = r"(?:level|lvl?)\.?(?: ?:)? ?[0-9]{1,3}"
LEVEL = re.compile(rf"\( ?{_LEVEL} ?\)|(?:^|[-–—,] ){_LEVEL}$", re.IGNORECASE)


def read_initiative(text: str) -> Handful | None:
    found = re.fullmatch(r"(?:roll )?(?:\$init )?\$?([0-9]{0,2})d([0-9]{1,4})", plain_case(text))
    if not found:
        return None
    count, sides = int(found[1] or 1), int(found[2])
    return Handful(count, sides) if 1 <= count <= 20 and 2 <= sides <= 1000 else None


class _Block:
    def __init__(self, values: dict[str, str]) -> None:
        self.values = values
        self.reading = Reading(Profile(values.get("name", ""), dict(BLANK), values.get("race", "")))
        self.first_hearts = 0

    def unreadable(self, name: str, instead: object) -> None:
        written = self.values[name][:40]
        self.reading.warnings.append(f"{name.title()} could not be read from “{written}”, so it is {instead}.")

    def _beyond_allowance(self, warning: str) -> None:
        self.reading.warnings.append(warning)
        self.reading.of_allowances.append(warning)

    def number(self, name: str) -> int | None:
        number = whole_number(self.values[name], LARGEST_SUM) if name in self.values else None
        if number is None and name in self.values:
            self.unreadable(name, 0)
        return number

    def stats(self) -> None:
        reading = self.reading
        for stat in BOUGHT:
            if stat not in self.values:
                reading.warnings.append(f"The sheet has no {label(stat)}, so it is {BLANK[stat]}.")
            elif (found := _STAT.fullmatch(plain_case(self.values[stat])[:60])) and int(found[2]) >= BLANK[stat]:
                # Of two numbers the second is the base; the first may be the current value or the total.
                reading.profile.stats[stat] = int(found[2])
                reading.bonuses[stat] = int(f"{found[3] or ''}{found[4] or 0}")
                self.first_hearts = int(found[1] or 0) if stat == "hearts" else self.first_hearts
            else:
                self.unreadable(stat, BLANK[stat])
        for name in filter(self.values.__contains__, _FLAT):
            if flat := re.fullmatch(r"([+-]?) ?([0-9]{1,5})(?: \(\+?0\))?", plain_case(self.values[name])):
                reading.bonuses[_FLAT[name]] = int(flat[1] + flat[2])
        for name in _FLAT:
            if name in self.values and _FLAT[name] not in reading.bonuses:
                self.unreadable(name, "left to the gear")

    def initiative(self) -> None:
        if "initiative" not in self.values:
            return
        self.reading.initiative = dice = read_initiative(self.values["initiative"])
        if not dice:
            self.unreadable("initiative", "left as the usual roll")
            return
        self.reading.bonuses["initiative"] = dice.sides - Handful().sides

    def affinities(self) -> None:
        written = self.values.get("affinities", "")[:500]
        if LEVEL.search(written):
            self.reading.warnings.append(
                f"Affinities have no levels here, so those in “{written[:80]}” are left out."
            )
        words = re.findall(r"[^\W_]+", plain_case(LEVEL.sub(" ", written)))
        found = [affinity for word in dict.fromkeys(words) for affinity in AFFINITIES if word == affinity]
        self.reading.profile.affinities = found
        if odd := [word for word in words if word not in (*AFFINITIES, "none", "and", "n", "a")]:
            self.reading.warnings.append(
                f"Affinities: {listed(f'“{word[:30]}”' for word in odd[:6])} could not be read."
            )
        if "spirit" in found:
            self._beyond_allowance("The Spirit affinity needs a blessing, so it waits for a DM.")

    def points(self, passives: int) -> None:
        """Takes the reading of Hearts that makes the points add up."""
        reading, profile = self.reading, self.reading.profile
        used, unspent = self.number("stat points (used)"), self.number("stat points") or 0
        base, containers = profile.stats["hearts"], profile.heart_containers
        spent = budget(Build(profile.stats, tuple(profile.affinities), passives)).used
        # Most sheets count the forced Heart as a used point. The rulebook's blank one does not.
        forced = {ALLOWANCE: (1,), STAT_POINTS: (0,)}.get((used or 0) + unspent, (1, 0))
        readings = [0, containers] if 0 < containers < base else [0]
        adding_up = [inside for heart in forced for inside in readings if spent - inside + heart == used]
        inside = adding_up[0] if adding_up else 0
        profile.stats["hearts"] = base - inside
        if inside:
            taken = counted(inside, "Heart Container")
            reading.warnings.append(
                f"The points add up if Hearts {base} holds {taken}, so the base is {base - inside}."
            )
        if len(readings) > 1 and len(set(adding_up)) != 1:
            reading.warnings.append(
                f"The sheet does not settle whether Hearts {base} holds its Heart Containers. "
                f"The base is {base} if not, and {base - containers} if so: check it."
            )
        if used is not None and not adding_up:
            reading.warnings.append(
                f"The sheet says that {used} Stat Points are used, but what it lists takes {spent + 1}."
            )
        if (most := max(used or 0, spent - inside + 1)) > ALLOWANCE:
            self._beyond_allowance(
                f"{most} Stat Points are used, and a new character has {ALLOWANCE}, counting its first Heart: "
                "the rest waits for a DM."
            )
        stated = (used or 0) - 1 + unspent - STAT_POINTS
        needed = spent - inside + unspent - STAT_POINTS
        profile.awarded_points = max(0, min(stated, LARGEST_SUM), min(needed, LARGEST_STAT))
        bonus = reading.bonuses.get("hearts", 0)
        reading.containers_apart = bool(inside) or self.first_hearts == base + bonus + containers


def read_block(values: dict[str, str], passives: int) -> Reading:
    """Reads the stats from `values`, by label. `passives` is the points in the passives that the profile lists."""
    block = _Block(values)
    reading, profile = block.reading, block.reading.profile
    block.stats()
    block.initiative()
    block.affinities()
    profile.heart_containers, profile.reroll_points = (
        block.number("heart containers") or 0,
        block.number("reroll points") or 0,
    )
    profile.rupees, profile.blessing = block.number("rupees") or 0, values.get("blessing", "")
    reading.drops = [drop.strip() for drop in re.split(r",(?![0-9]{3})", values.get("drop", "")) if drop.strip()]
    profile.signature_skills = block.number("earned signature skills") or 0
    profile.experience = block.number("experience") or 0
    if profile.race == NO_RACE and "race data" not in values:
        profile.race, reading.is_raceless = "", True
    if "race data" in values:
        rules = from_site_data(values["race data"], Race)
        profile.race_rules = (
            rules if rules and plain_case(name_as_read(rules.name)) == plain_case(profile.race) else None
        )
    block.points(passives)
    return reading
