"""Turns a stored character and its possessions into the types of ZURPG's rules."""

from collections.abc import Iterable

import msgspec
from msgspec import structs

from characters.models import Character, Claim, Possession, in_order_of_use
from rules.sums import Budget
from rules.zurpg.content import entries
from rules.zurpg.forum.profile import Profile
from rules.zurpg.sheets.build import Build, budget
from rules.zurpg.sheets.sheet import Holding, Sheet, hero_sheet


def rules_of(possession: Possession) -> entries.Entry:
    return possession.entry.read(entries.Entry)


def build_of(character: Character) -> Build:
    return msgspec.convert(character.build_data, Build)


def budget_of(character: Character) -> Budget:
    return budget(build_of(character), character.stat_points)


def _holding(possession: Possession) -> Holding:
    rules = rules_of(possession)
    is_worn = possession.equipped and rules.is_item
    return Holding(
        str(possession.pk),
        rules,
        is_worn,
        stolen=bool(possession.stolen_by),
        secret=possession.secret,
        look=possession.entry.picked_look,
    )


def sheet_with(character: Character, possessions: Iterable[Possession]) -> Sheet:
    """Returns the character's sheet with these possessions.

    Of the counter skills, only the enabled one comes along (K2).
    """
    holdings = tuple(
        _holding(each)
        for each in in_order_of_use(possessions)
        if each.equipped or not rules_of(each).is_counter_skill
    )
    race = character.race.read(entries.Race) if character.race else None
    sheet = hero_sheet(
        character.name, build_of(character), race, holdings, character.heart_containers, character.reroll_points
    )
    return structs.replace(sheet, look=character.own_look)


def sheet_of(character: Character) -> Sheet:
    return sheet_with(character, character.possessions.all())


def claimed_profile(claim: Claim) -> Profile:
    return msgspec.convert(claim.data, Profile)
