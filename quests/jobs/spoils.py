"""This module takes what a battle of a run has won into the party's purse."""

from collections import Counter

from characters.models import Currency
from combat.models import Battle
from combat.payouts import entry_for, in_words
from compendium.models import Entry
from quests.camp import loot
from quests.camp.company import note, scene_of
from quests.jobs import purse
from quests.models import Quest
from rules.words import listed


def collect(quest: Quest, battle: Battle) -> None:
    """Ruling: the party wins in common, so it does not matter who was away or down."""
    state, room = battle.loaded, scene_of(quest)
    payout = battle.rules.payout(state, dict.fromkeys(battle.cast, True))
    rupees = sum(share.balances.get(Currency.RUPEES, 0) for share in payout.shares)
    for_each: Counter[str] = Counter()
    for share in payout.shares:
        for_each |= Counter(share.balances)
    del for_each[Currency.RUPEES]
    points: Counter[str] = Counter()
    for drop in payout.drops:
        if drop.balance:
            points[drop.balance] += drop.amount
    purse.add(quest, to_split=points, for_each=for_each)
    if points:
        note(room, f"Into the purse: {listed(in_words(*each) for each in points.items())}.")

    own = quest.adventure.own_items
    items = [entry_for(drop, None, quest.game, own) for drop in payout.drops if not drop.balance]
    items += [Entry.holding(item) for left in battle.rules.aftermath(state) for item in left.gained]
    if rupees or items:
        loot.give(room, None, loot.Find("", rupees, items))
