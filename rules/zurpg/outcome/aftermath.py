"""Works out what a battle leaves on the sheets of those who fought it (T8, C13)."""

import msgspec
from msgspec import structs

from rules.game import PARTY, Aftermath, Theft
from rules.words import unnumbered
from rules.zurpg.battle.state import Battle, Fighter


def aftermath_of(battle: Battle, fighter: Fighter) -> Aftermath:
    sheet, vitals = battle.cast[fighter.id], {"hearts": fighter.hearts, "magic": fighter.magic}
    if sheet.kin:  # a recruit's sheet never changes, so what it has used up is part of its condition
        spent = [holding.id for holding in sheet.holdings if f"{fighter.id}/{holding.id}" in battle.used_up]
        return Aftermath(fighter.id, {**vitals, "spent": spent}, {})
    # Ruling: what the party's own side has taken from a character goes back when the battle closes.
    foes = [f for f in battle.fighters.values() if battle.cast[f.id].kin and f.side != PARTY]
    thieves = {ref: thief for thief in foes for ref in thief.loot}
    used_up, stolen, recovered = [], [], []
    for holding in sheet.holdings:
        ref = f"{fighter.id}/{holding.id}"
        if thief := thieves.get(ref):
            its_sheet = structs.replace(battle.cast[thief.id], name=unnumbered(thief.name))
            stolen.append(Theft(holding.id, thief.name, msgspec.to_builtins(its_sheet)))
        elif ref in battle.used_up:
            if not holding.stolen:
                used_up.append(holding.id)
        elif holding.stolen:
            recovered.append(holding.id)
    taken = [ref for ref in fighter.loot if battle.cast[ref.split("/")[0]].kin and ref not in battle.used_up]
    return Aftermath(
        fighter=fighter.id,
        condition=vitals,
        balances={"reroll_points": fighter.reroll_points - sheet.reroll_points},
        used_up=tuple(used_up),
        stolen=tuple(stolen),
        recovered=tuple(recovered),
        revealed=tuple(each.id for each in sheet.holdings if f"{fighter.id}/{each.id}" in battle.shown),
        gained=tuple(map(battle.entry, taken)),
    )


def aftermath(battle: Battle) -> list[Aftermath]:
    return [aftermath_of(battle, fighter) for fighter in battle.in_order]
