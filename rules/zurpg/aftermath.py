"""What a battle leaves on the sheets of players' characters (T8, Q2, C13)."""

from collections.abc import Collection

import msgspec
from msgspec import structs

from rules.game import PARTY, Aftermath, Theft
from rules.rewards import shares
from rules.zurpg.roster import unnumbered
from rules.zurpg.state import Battle, Fighter


def _of(battle: Battle, hero: Fighter, rupees: int) -> Aftermath:
    sheet = battle.cast[hero.id]
    # Ruling: what the party's own side has taken from a character goes back when the battle closes.
    foes = [f for f in battle.fighters.values() if battle.cast[f.id].kin and f.side != PARTY]
    thieves = {ref: thief for thief in foes for ref in thief.loot}
    used_up, stolen, recovered = [], [], []
    for holding in sheet.holdings:
        ref = f"{hero.id}/{holding.id}"
        if thief := thieves.get(ref):
            its_sheet = structs.replace(battle.cast[thief.id], name=unnumbered(thief.name))
            stolen.append(Theft(holding.id, thief.name, msgspec.to_builtins(its_sheet)))
        elif ref in battle.used_up:
            used_up += [holding.id] * (not holding.stolen)
        elif holding.stolen:
            recovered.append(holding.id)
    taken = [
        battle.entry(ref) for ref in hero.loot if battle.cast[ref.split("/")[0]].kin and ref not in battle.used_up
    ]
    return Aftermath(
        fighter=hero.id,
        condition={"hearts": hero.hearts, "magic": hero.magic},
        balances={"rupees": rupees, "reroll_points": hero.reroll_points - sheet.reroll_points},
        used_up=tuple(used_up),
        stolen=tuple(stolen),
        recovered=tuple(recovered),
        gained=tuple(taken),
    )


def aftermath(battle: Battle, absent: Collection[str]) -> list[Aftermath]:
    heroes = [fighter for fighter in battle.in_order if not battle.cast[fighter.id].kin]
    winners = [hero.id for hero in heroes if hero.present and hero.side == PARTY == battle.winner]
    winners = [id for id in winners if id not in absent]  # T7
    dropped = sum(battle.cast[f.id].rupees_dropped for f in battle.in_order if f.side != PARTY and not f.alive)
    purse = dict(zip(winners, shares(dropped, len(winners)), strict=True))
    return [_of(battle, hero, purse.get(hero.id, 0)) for hero in heroes]


def drops(battle: Battle) -> list[str]:
    beaten = [f for f in battle.in_order if battle.winner == PARTY != f.side and not f.alive]
    return [name for fighter in beaten for name in battle.cast[fighter.id].drops]
