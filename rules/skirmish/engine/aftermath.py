"""Works out what an encounter leaves behind, and what it has won."""

from collections.abc import Mapping

from rules.adventures.phases import earlier_forms
from rules.game import PARTY, Aftermath, Drop, Payout, Share
from rules.skirmish.battle.state import Battle, Fighter


def aftermath_of(battle: Battle, fighter: Fighter) -> Aftermath:
    """Returns what a fighter takes out of the encounter. Ruling: Boons and Conditions end with the encounter."""
    sheet, pools = battle.cast[fighter.id], {"sp": fighter.sp, "wp": fighter.wp}
    used_up = [each.id for each in sheet.items if fighter.has_used_up(each)]
    if sheet.kin:  # a recruit's sheet never changes, so what it has used up is part of its condition
        return Aftermath(fighter.id, {**pools, "spent": used_up}, {})
    return Aftermath(fighter.id, pools, {}, used_up=tuple(used_up), revealed=tuple(fighter.struck))


def payout(battle: Battle, sharing: Mapping[str, bool]) -> Payout:
    if battle.winner != PARTY:
        return Payout()
    fighters = [(battle.fighters[id], battle.cast[id]) for id in (*earlier_forms(battle), *battle.order)]
    beaten = [(foe, sheet) for foe, sheet in fighters if sheet.kin and foe.side != PARTY and not foe.conscious]
    worth = sum(sheet.worth for _, sheet in beaten)

    def share(hero: Fighter) -> Share:
        why_not = "Was absent" if hero.id in sharing else "Was not with the party at the end"
        shares = sharing.get(hero.id, hero.present and hero.side == PARTY)
        return Share(hero.id, hero.name, {"advancement_points": worth if shares else 0}, "" if shares else why_not)

    left = (each for foe, sheet in beaten for each in sheet.items if not foe.has_used_up(each))
    return Payout(
        [share(hero) for hero, sheet in fighters if not sheet.kin],
        [Drop(each.item.name, entry=each.item) for each in left],
    )
