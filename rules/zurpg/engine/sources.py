"""Gathers a fighter's abilities from their sources: statuses, then the sheet, then the field.

Triggers fire in that order.
"""

from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from rules.game import Viewer
from rules.sums import Part
from rules.words import SECRET_ITEM
from rules.zurpg.battle.state import BASIC, Battle, Fighter, Held
from rules.zurpg.content.common_statuses import PLACE
from rules.zurpg.content.entries import Entry
from rules.zurpg.language import Abilities, Action, Changeable, Hook, Modifier, Quirk, Trigger
from rules.zurpg.language.terms import BOUGHT, Stat
from rules.zurpg.sheets.sheet import SECRET_EFFECT, Sheet


class Source(NamedTuple):
    name: str
    abilities: Abilities
    ref: str
    held: Held | None = None

    @property
    def id(self) -> str:
        return f"status/{self.held.key}" if self.held else self.ref


def source_key(battle: Battle, name: str, ref: str, status: str) -> str:
    """Returns what a source is known by, for its limits and its consequences. Copies of one thing share it."""
    if ref and name == SECRET_ITEM:  # its limits must outlast the secret
        name = battle.entry(ref).name
    return f"{name}#{battle.fingerprint(ref)}{status}"


def source_key_of(battle: Battle, source: Source) -> str:
    return source_key(battle, source.name, source.ref, source.held.key if source.held else "")


class Ability(NamedTuple):
    """Holds one action of one thing that a fighter has."""

    id: str
    source: Source
    action: Action


def carried(battle: Battle, fighter: Fighter) -> list[str]:
    """Lists a fighter's things, equipped or not: its own, less what is used up or stolen, and its loot."""
    taken = {ref for other in battle.fighters.values() for ref in other.loot}
    own = (f"{fighter.id}/{h.id}" for h in battle.cast[fighter.id].holdings)
    return [ref for ref in (*(r for r in own if r not in taken), *fighter.loot) if ref not in battle.used_up]


def kept_secret(battle: Battle, fighter: Fighter, viewer: Viewer) -> set[str]:
    """Returns what a fighter has in its bag that this viewer must not know of."""
    if viewer.dm:
        return set()
    secret = {ref for ref in carried(battle, fighter) if battle.is_secret(ref)}
    return {ref for ref in secret if ref.split("/")[0] not in viewer.own} - set(fighter.equipped)


def equipped(battle: Battle, fighter: Fighter) -> list[Entry]:
    return [battle.entry(ref) for ref in fighter.equipped]


class Kit:
    """Indexes sources of abilities by what the engine asks of them. One is never changed once it is made."""

    __slots__ = ("actions", "bonuses", "derived", "forbids", "modifiers", "quirks", "sources", "triggers")

    def __init__(self, sources: list[Source]) -> None:
        self.sources = sources
        self.actions: list[Ability] = []
        self.bonuses: dict[Stat, list[Source]] = {}
        self.modifiers: dict[Changeable, list[tuple[Source, Modifier]]] = {}
        self.triggers: dict[Hook, list[tuple[Source, int, Trigger]]] = {}
        self.quirks: dict[Quirk, Source] = {}
        self.forbids = [source for source in sources if source.abilities.forbids]
        self.derived: dict[str, Any] = {}  # what others work out from these sources alone
        for source in sources:
            has = source.abilities
            for place, action in enumerate(has.actions):
                self.actions.append(Ability(f"{source.id}/{place}", source, action))
            for stat in has.bonuses:
                self.bonuses.setdefault(stat, []).append(source)
            for modifier in has.modifiers:
                self.modifiers.setdefault(modifier.change, []).append((source, modifier))
            for place, trigger in enumerate(has.triggers):
                self.triggers.setdefault(trigger.on, []).append((source, place, trigger))
            for quirk in has.quirks:
                self.quirks.setdefault(quirk, source)


def _from_entry(battle: Battle, fighter: Fighter, ref: str, entry: Entry) -> Source:
    """Makes an entry's source, under a stand-in name if it is secret.

    Every sum, question and line takes its name from here, so none can name what works from a secret bag.
    """
    is_unseen = battle.came_secret(ref) and ref not in fighter.equipped
    return Source(SECRET_ITEM if is_unseen else entry.name, entry, ref)


def _new_sheet_kit(battle: Battle, fighter: Fighter) -> Kit:
    sheet = battle.cast[fighter.id]
    refs = [*carried(battle, fighter), *(f"{BASIC}/{skill}" for skill in sheet.basic_skills)]
    working = sheet.at_work((ref, battle.entry(ref), ref in fighter.equipped) for ref in refs)
    return Kit([_from_entry(battle, fighter, ref, entry) for ref, entry in working])


def _sheet_kit_key(battle: Battle, fighter: Fighter) -> tuple[object, ...]:
    sheet, own = battle.cast[fighter.id], f"{fighter.id}/"
    gone = [ref for ref in battle.used_up if ref.startswith(own)]
    return (id(sheet.holdings), id(sheet.stats), sheet.basic_skills, own, *fighter.equipped, "", *gone)


@cached(LRUCache(2048), key=_sheet_kit_key, lock=Lock())
def _shared_sheet_kit(battle: Battle, fighter: Fighter) -> tuple[Kit, Sheet]:
    """Caches a sheet's kit, since every move and simulated battle meets the same sheets.

    The sheet is kept, so that its ids stay its own.
    """
    return _new_sheet_kit(battle, fighter), battle.cast[fighter.id]


def sheet_kit(battle: Battle, fighter: Fighter) -> Kit:
    """Returns the fighter's kit without its statuses and the field."""
    if any(other.loot for other in battle.fighters.values()):  # then it depends on others' sheets too
        return _new_sheet_kit(battle, fighter)
    return _shared_sheet_kit(battle, fighter)[0]


def _from_status(battle: Battle, held: Held) -> Source:
    status = battle.status(held)
    return Source(SECRET_EFFECT if held.secret else status.name, status, held.ref, held)


def kit(battle: Battle, fighter: Fighter) -> Kit:
    """Returns all that works for the fighter just now.

    It is kept while all that it was made from stays the same.
    """
    field = battle.field if battle.field and fighter.standing else None
    known = battle.kits.get(fighter.id)
    if known and known[1] == fighter.equipped and known[2] == battle.used_up and known[3] == fighter.loot:
        if known[4] == fighter.statuses and known[5] is field:
            return known[0]  # type: ignore[no-any-return]
        plain = known[6]
    else:
        plain = sheet_kit(battle, fighter)
    made: Kit = plain
    if fighter.statuses or field:
        held = sorted(fighter.statuses, key=lambda held: PLACE.get(held.key, len(PLACE)))
        last = [_from_status(battle, field)] if field else []
        made = Kit([*[_from_status(battle, each) for each in held], *plain.sources, *last])
    lists = fighter.equipped[:], battle.used_up[:], fighter.loot[:], fighter.statuses[:]
    battle.kits[fighter.id] = (made, *lists, field, plain)
    return made


def plain_kit(battle: Battle, fighter: Fighter) -> Kit:
    kit(battle, fighter)
    return battle.kits[fighter.id][6]  # type: ignore[no-any-return]


def sources(battle: Battle, fighter: Fighter) -> list[Source]:
    return kit(battle, fighter).sources


def with_quirk(battle: Battle, fighter: Fighter, quirk: Quirk) -> Source | None:
    return kit(battle, fighter).quirks.get(quirk)


def forbidding(battle: Battle, fighter: Fighter, tags: tuple[str, ...]) -> Source | None:
    for source in kit(battle, fighter).forbids:
        if any(tag in tags for tag in source.abilities.forbids):
            return source
    return None


def unmodified_parts(battle: Battle, fighter: Fighter, stat: Stat) -> list[Part]:
    """Lists a stat's base, gear, statuses and Bonuses, but no modifiers, whose conditions may read it."""
    parts = battle.cast[fighter.id].base(stat)
    for source in kit(battle, fighter).bonuses.get(stat, ()):
        parts.append(
            Part(source.abilities.bonuses[stat] * (source.held.stacks if source.held else 1), source.name)
        )
    return parts + [Part(gained.amount, gained.source) for gained in fighter.bonuses if gained.stat == stat]


def unmodified_stat(battle: Battle, fighter: Fighter, stat: Stat, known: Kit) -> int:
    """Returns the total of `unmodified_parts`, without making them."""
    sheet = battle.cast[fighter.id]
    total = sheet.stats.get(stat, 0) + (sheet.heart_containers if stat == "hearts" else 0)
    for source in known.bonuses.get(stat, ()):
        total += source.abilities.bonuses[stat] * (source.held.stacks if source.held else 1)
    for gained in fighter.bonuses:
        if gained.stat == stat:
            total += gained.amount
    return 0 if total < 0 and stat in BOUGHT else total
