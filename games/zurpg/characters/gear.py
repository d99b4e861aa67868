"""Equips items, and enables a counter skill (C8-C10)."""

from collections.abc import Sequence

from django.db import transaction

from characters.belongings import add_all, owned
from characters.locks import change
from characters.models import Character, Possession
from compendium.models import Entry
from games.zurpg.characters.sheets import build_of, rules_of
from rules.refusal import refuse_if
from rules.zurpg.content import entries
from rules.zurpg.sheets import gear


def why_not_equip(character: Character, possession: Possession) -> str | None:
    others = [rules_of(other) for other in character.possessions.all() if other.equipped and other != possession]
    return gear.why_not_equip(rules_of(possession), others, build_of(character).stats)


def take_up_all(character: Character, things: Sequence[Possession]) -> None:
    """Saves new things all at once. One that is marked as equipped or enabled stays so only if there is room."""
    held = Possession.objects.filter(character=character)
    wanted = [thing for thing in things if thing.equipped]
    in_use = [rules_of(other) for other in held.filter(equipped=True).select_related("entry")] if wanted else []
    for thing in wanted:
        if thing.stolen_by:
            thing.equipped = False
        elif rules_of(thing).is_counter_skill:
            thing.equipped = not any(rules.is_counter_skill for rules in in_use)
        else:
            thing.equipped = not gear.why_not_equip(rules_of(thing), in_use, build_of(character).stats)
        if thing.equipped:
            in_use.append(rules_of(thing))
    add_all(character, things)


def take_up(possession: Possession, *, equip: bool) -> None:
    possession.equipped = equip
    take_up_all(possession.character, [possession])


@transaction.atomic
def set_equipped(character: Character, possession_id: int, equipped: bool, *, version: int) -> Possession:
    character = change(character, version)
    possession = owned(character, possession_id)
    if rules_of(possession).is_counter_skill:  # one at a time (K2)
        rivals = [other.pk for other in character.possessions.all() if rules_of(other).is_counter_skill]
        character.possessions.filter(pk__in=rivals).update(equipped=False)
    elif equipped:
        refuse_if(why_not_equip(character, possession))
    possession.equipped = equipped
    if equipped:
        possession.secret = False
    possession.save(update_fields=["equipped", "secret"])
    return possession


def unequip_misfits(character: Character, last: Entry | None = None) -> list[str]:
    """Unequips what no longer fits after a rebuild or a new version of an item, and says what.

    Where two things clash, `last` gives way.
    """
    stats = build_of(character).stats
    kept: list[entries.Entry] = []
    said = []
    equipped = Possession.objects.filter(character=character, equipped=True).select_related("entry")
    for possession in sorted(equipped, key=lambda possession: possession.entry == last):
        if rules_of(possession).is_counter_skill:
            continue
        if reason := gear.why_not_equip(rules_of(possession), kept, stats):
            equipped.filter(pk=possession.pk).update(equipped=False)
            said.append(f"{reason} It is now in the bag.")
        else:
            kept.append(rules_of(possession))
    return said
