"""Estimates what a status is worth to the fighter who has it or would get it, as the battle stands."""

from collections.abc import Collection

from rules.game import PARTY
from rules.zurpg import language
from rules.zurpg.analysis.autopilot.estimates import Outlook
from rules.zurpg.analysis.autopilot.plans import Plan, plans_of
from rules.zurpg.analysis.autopilot.worth import Gift, gift_of
from rules.zurpg.battle.state import Fighter
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine.evaluate import Context
from rules.zurpg.engine.reach import removable

A_BLOW = 6  # Hearts: whoever has no more than this is in danger
_USUAL_HEARTS = 15
_USUAL_DEFENCE = 16  # dice
_A_DIE = 0.7  # successes


def _blow(outlook: Outlook, fighter: Fighter, plan: Plan) -> float:
    """Returns roughly what an attack would take from an ordinary foe."""
    its = outlook.numbers_of(fighter)
    total = 0.0
    for swing in plan.swings:
        margin = _A_DIE * (its.stats[swing.roll] + its.attack_dice + swing.dice - _USUAL_DEFENCE)
        hit = min(1.0, max(0.0, 0.5 + margin / 10))
        total += swing.times * hit * max(0.0, swing.damage + swing.a_margin * max(2.0, margin))
    return total


def _lost_to(outlook: Outlook, fighter: Fighter, forbids: Collection[str]) -> float:
    """Returns how much weaker a fighter's best attack is while some are forbidden."""
    known, key = outlook.numbers_of(fighter).lost_to, (fighter.magic, *forbids)
    if key not in known:
        best = allowed = 0.0
        for plan in plans_of(outlook.battle, fighter):
            if plan.swings and not plan.rarity and plan.ability.action.magic <= fighter.magic:
                blow = _blow(outlook, fighter, plan)
                best = max(best, blow)
                if not any(tag in forbids for tag in plan.swings[0].blow.tags):
                    allowed = max(allowed, blow)
        known[key] = best - allowed
    return known[key]


def _of_field(outlook: Outlook, key: str) -> float:
    """Returns a field's worth to the user's side: it must burden more of the enemy than of its own."""

    def burden(fighter: Fighter) -> float:
        if key == "whirlwind":
            return 1.0 if outlook.numbers_of(fighter).stats["power"] <= 14 else 0.0
        if key == "feedback-field":
            return 1.0 if fighter.id in outlook.hidden else min(2.0, fighter.magic / 4)
        return 1.5 if key in ("frozen-field", "heatwave") else 0.0

    return sum(map(burden, outlook.enemies)) - sum(map(burden, outlook.friends))


def _of_having(outlook: Outlook, gift: Gift, fighter: Fighter) -> float:
    worth, hearts = gift.worth, outlook.hearts(fighter)
    if fighter.id in outlook.hidden:
        return worth
    if gift.status.forbids:
        bonuses = 0 if gift.key in COMMON else worth
        return bonuses - _lost_to(outlook, fighter, gift.status.forbids) * min(gift.rounds, 3)
    if "cannot_die" in gift.status.quirks:
        return 5.0 if hearts <= A_BLOW else 0.0
    if gift.key in ("shield", "disillusion"):
        return worth * min(1.5, max(0.7, _USUAL_HEARTS / max(1, hearts)))
    if gift.key == "cursed":
        return worth * min(2.0, fighter.magic / 4)
    if gift.key == "delayed":  # it only puts an attack off, so it gains most if the attacker may not last
        return worth * (2.0 if hearts <= A_BLOW or fighter.charge else 0.6)
    if worth < 0 and gift.rounds > 2:  # a lasting harm is worth more on one who will last
        return worth * min(2.0, max(0.4, hearts / _USUAL_HEARTS))
    return worth


def of_giving(outlook: Outlook, gift: Gift, fighter: Fighter) -> float:
    """Returns nothing for a status that the fighter has already, or is known to resist."""
    if gift.status.field:
        if outlook.battle.field:  # or two sides would spend the battle replacing each other's
            return 0.0
        return _of_field(outlook, gift.key) if gift.key in COMMON else gift.worth
    if fighter.held(gift.key):
        return 0.0
    if gift.key == "hidden":
        # An attack would end it. And whoever hid every turn would leave a player all the blows, or no target.
        has_attacked, is_in_danger = not outlook.battle.combat_left, fighter.hearts <= A_BLOW
        return gift.worth if has_attacked and is_in_danger and outlook.is_cautious and fighter.side == PARTY else 0
    resists = outlook.numbers_of(fighter).resists
    if gift.key in resists or gift.status.category in resists:
        return 0.0
    return _of_having(outlook, gift, fighter)


def of_removing(outlook: Outlook, effect: language.Remove, ref: str, fighter: Fighter) -> float:
    """Returns what the fighter gains by losing just what this effect would end, the good with the bad."""
    battle, gains = outlook.battle, []
    for held in removable(Context(battle, outlook.user, ref=ref), fighter, effect):
        if held is not battle.field and not held.secret:
            status = battle.status(held)
            gains.append(-0.8 * _of_having(outlook, gift_of(held.key, status, None, 0), fighter))
    total = max(gains, default=0.0) if effect.one else sum(gains)
    if effect.bonuses != "none" and fighter.id not in outlook.hidden:
        ends_boosts = effect.bonuses == "boosts"
        total -= 0.5 * sum(each.amount for each in fighter.bonuses if (each.amount > 0) == ends_boosts)
    return total
