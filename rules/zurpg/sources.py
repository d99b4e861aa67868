"""Where a fighter's abilities come from: statuses, then the sheet, then the field. Triggers fire in that order."""

from typing import NamedTuple

from rules.sums import Part
from rules.zurpg.entries import Entry
from rules.zurpg.language import Abilities, Quirk
from rules.zurpg.state import BASIC, Battle, Fighter, Held
from rules.zurpg.statuses import PLACE
from rules.zurpg.terms import Stat


class Source(NamedTuple):
    name: str
    abilities: Abilities
    ref: str
    held: Held | None = None

    @property
    def id(self) -> str:
        return f"status/{self.held.key}" if self.held else self.ref


def carried(battle: Battle, fighter: Fighter) -> list[str]:
    """What it has with it, equipped or not: its own, less what is used up or stolen, and what it has stolen."""
    taken = {ref for other in battle.fighters.values() for ref in other.loot}
    own = (f"{fighter.id}/{h.id}" for h in battle.cast[fighter.id].holdings)
    return [ref for ref in (*(r for r in own if r not in taken), *fighter.loot) if ref not in battle.used_up]


def equipped(battle: Battle, fighter: Fighter) -> list[Entry]:
    return [battle.entry(ref) for ref in fighter.equipped]


def _from_sheet(battle: Battle, fighter: Fighter) -> list[Source]:
    loot = tuple((other.id, *other.loot) for other in battle.fighters.values() if other.loot)
    key = (fighter.id, tuple(fighter.equipped), tuple(battle.used_up), loot)
    if key not in battle.cache:
        sheet = battle.cast[fighter.id]
        refs = [*carried(battle, fighter), *(f"{BASIC}/{skill}" for skill in sheet.basic_skills)]
        working = sheet.at_work((ref, battle.entry(ref), ref in fighter.equipped) for ref in refs)
        battle.cache[key] = [Source(entry.name, entry, ref) for ref, entry in working]
    found: list[Source] = battle.cache[key]
    return found


def _from_status(battle: Battle, held: Held) -> Source:
    status = battle.status(held)
    return Source(status.name, status, held.ref, held)


def sources(battle: Battle, fighter: Fighter) -> list[Source]:
    found = _from_sheet(battle, fighter)
    if fighter.statuses:
        held = sorted(fighter.statuses, key=lambda held: PLACE.get(held.key, len(PLACE)))
        found = [*(_from_status(battle, each) for each in held), *found]
    return [*found, _from_status(battle, battle.field)] if battle.field and fighter.standing else found


def with_quirk(battle: Battle, fighter: Fighter, quirk: Quirk) -> Source | None:
    return next((source for source in sources(battle, fighter) if quirk in source.abilities.quirks), None)


def forbidding(battle: Battle, fighter: Fighter, tags: tuple[str, ...]) -> Source | None:
    return next((s for s in sources(battle, fighter) if any(tag in tags for tag in s.abilities.forbids)), None)


def flat_parts(battle: Battle, fighter: Fighter, stat: Stat) -> list[Part]:
    """A stat with its gear, statuses and Bonuses, but without modifiers, whose conditions may read it."""
    parts = battle.cast[fighter.id].base(stat)
    for source in sources(battle, fighter):
        if stat in source.abilities.bonuses:
            parts.append(
                Part(source.abilities.bonuses[stat] * (source.held.stacks if source.held else 1), source.name)
            )
    return parts + [Part(gained.amount, gained.source) for gained in fighter.bonuses if gained.stat == stat]
