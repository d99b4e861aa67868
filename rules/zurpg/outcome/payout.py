"""Works out what a won battle pays, and to whom (Q2, T7, X7, X8)."""

import re
from collections.abc import Mapping

from rules.adventures.phases import earlier_forms
from rules.game import PARTY, Drop, Payout, Share
from rules.rewards import shares
from rules.words import folded
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.content.entries import Entry
from rules.zurpg.sheets.sheet import Sheet

_POINTS = re.compile(r"([0-9]{1,4}) (stat|reroll) points?", re.IGNORECASE)


def _why_no_share(hero: Fighter, sharing: Mapping[str, bool]) -> str:
    if sharing.get(hero.id):
        return ""
    if not hero.present or hero.side != PARTY:
        return "Was not with the party at the end"
    if hero.sat_out:
        return "Was dead throughout"
    return "Was absent" if hero.id in sharing else ""


def _drop(sheet: Sheet, name: str) -> Drop:
    if points := _POINTS.fullmatch(name):
        return Drop(name, f"{points[2].lower()}_points", int(points[1]))
    own = (each.entry for each in sheet.holdings if folded(each.entry.name) == folded(name) and each.entry.is_item)
    if carried := next(own, None):
        return Drop(carried.name, entry=carried)
    return Drop(name, entry=Entry(name, "misc"), is_only_a_name=True)


def payout(battle: Battle, sharing: Mapping[str, bool]) -> Payout:
    if battle.winner != PARTY:
        return Payout()
    heroes = [fighter for fighter in battle.in_order if not battle.cast[fighter.id].kin]
    everyone = [battle.fighters[id] for id in (*earlier_forms(battle), *battle.order)]
    beaten = [(f, battle.cast[f.id]) for f in everyone if f.side != PARTY and not f.alive]
    sharers = [hero.id for hero in heroes if not _why_no_share(hero, sharing)]
    purse = shares(sum(sheet.rupees_dropped for _, sheet in beaten), len(sharers))

    def share(hero: Fighter) -> Share:
        if hero.id not in sharers:
            return Share(hero.id, hero.name, {"rupees": 0, "experience": 0}, _why_no_share(hero, sharing))
        earned = sum(sheet.experience for foe, sheet in beaten if hero.id in (foe.ambushed_by or sharers))
        return Share(hero.id, hero.name, {"rupees": purse[sharers.index(hero.id)], "experience": earned})

    return Payout(list(map(share, heroes)), [_drop(sheet, name) for _, sheet in beaten for name in sheet.drops])
