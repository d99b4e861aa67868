"""Weighs each attack and Support Action that a fighter might take, against the battle as it stands."""

from operator import itemgetter
from typing import Literal

from rules.zurpg.analysis.autopilot import statuses
from rules.zurpg.analysis.autopilot.defences import NO_LIMIT, guard_of
from rules.zurpg.analysis.autopilot.estimates import KnownNumbers, Outlook, swing_odds, to_transfer
from rules.zurpg.analysis.autopilot.plans import Plan, Swing
from rules.zurpg.analysis.autopilot.statuses import A_BLOW
from rules.zurpg.analysis.autopilot.worth import Benefit, benefit_of
from rules.zurpg.battle.state import Fighter
from rules.zurpg.engine import abilities, numbers
from rules.zurpg.engine.evaluate import Context, amount_of, applies

A_MAGIC = 0.35
A_MAGIC_IN_NEED = 0.55  # to someone who has fewer than LOW_MAGIC
LOW_MAGIC = 3
A_LIFE = 12.0
WORTHWHILE = 0.4
Candidate = tuple[float, Plan, list[Fighter]]
_WORTH = itemgetter(0)


def _a_heart(lost: int, left: int) -> float:
    """Returns what one Heart is worth, which is more to someone who has lost more of them."""
    return 0.3 + 1.1 * lost / max(1, lost + left)


def _unblocking(fighter: Fighter) -> float:
    """Returns the worth of any help that Support Blocked will cancel (N23), so that the cheapest goes first."""
    return 5.0 if fighter.hearts <= A_BLOW else 1.5


def _best_few(plan: Plan, worths: list[tuple[float, Fighter]], base: float) -> Candidate:
    action = plan.ability.action
    most = sorted(worths, key=_WORTH, reverse=True)[: action.count if action.targets == "several" else None]
    return base + sum([worth for worth, _ in most]), plan, [each for _, each in most]


class Scales(Outlook):
    fears_a_strike_back = False  # whether one has counted against any attack so far
    kept_magic = 0  # what it needs to heal a friend

    def good_for(self, benefit: Benefit, fighter: Fighter) -> float:
        good = benefit.good
        if not benefit.depends:
            return good
        for gift in benefit.gives:
            good += statuses.of_giving(self, gift, fighter)
        if benefit.renewed and not any(each.source == benefit.name for each in fighter.bonuses):
            good += benefit.renewed
        if benefit.hearts or benefit.magic:
            good += self._recovery(benefit, fighter)
        if fighter.statuses or fighter.bonuses:
            for effect in benefit.removes:
                good += statuses.of_removing(self, effect, benefit.ref, fighter)
        for what in benefit.transfers:
            good += self._transfer(what, fighter)
        if benefit.releases and self.user.stored:
            good += self.good_for(benefit_of(self.user.stored, {}, fighter.side == self.user.side), fighter)
        return good

    def _recovery(self, benefit: Benefit, fighter: Fighter) -> float:
        its, left, good = self.numbers_of(fighter), self.hearts(fighter), 0.0
        if "no_recovery" in its.kit.quirks:
            return 0.0
        if benefit.hearts and (lost := its.most - left) > 0:
            good += min(benefit.hearts, lost) * _a_heart(lost, left)
        if benefit.magic and fighter.id not in self.hidden and fighter.magic < LOW_MAGIC:
            room = numbers.stat(self.battle, fighter, "magic") - fighter.magic
            good += A_MAGIC_IN_NEED * min(benefit.magic, room)
        return good

    def _transfer(self, what: Literal["hearts", "magic"], taker: Fighter) -> float:
        """Returns a transfer's worth: what the taker gains, less what the user gives up."""
        user = self.user
        if not (amount := to_transfer(self.battle, user, taker, what)):
            return 0
        if what == "magic":
            return amount * (A_MAGIC_IN_NEED - A_MAGIC) if taker.magic < LOW_MAGIC else 0
        left = user.hearts - amount
        gain = _a_heart(self.numbers_of(taker).most - taker.hearts, taker.hearts)
        return amount * (gain - _a_heart(self.me.most - left, left))

    def _hurt(self, hearts: float, death: float) -> float:
        """Returns what it costs the user to lose these Hearts, with this chance of dying."""
        return hearts * _a_heart(self.me.most - self.user.hearts, self.user.hearts) + 2 * A_LIFE * death

    def _price(self, plan: Plan) -> float:
        magic = plan.ability.action.magic
        price = A_MAGIC * magic - plan.besides
        if not magic:
            return price
        if self.is_cautious and not plan.is_tender:
            if self.is_easy:  # Magic carries on through a quest (T8)
                price += 2 * A_MAGIC * magic
            if self.user.magic - magic < self.kept_magic:
                price += A_BLOW
        if self.me.hearts_for_magic:
            lost = int(magic * self.me.hearts_for_magic)
            price += self._hurt(lost, 1 if lost >= self.user.hearts else 0)
        return price

    def _thrift(self, plan: Plan) -> float:
        """Returns what it costs to use an item up. In an easy battle, only to save someone is worth it."""
        if not self.is_cautious:
            return 0.0
        if not self.is_easy:
            return plan.rarity
        return plan.rarity * (20 if plan.swings else 3)

    def _backlash(self, swing: Swing, struck: Fighter, pools: tuple[int, int], hit: float, kill: float) -> float:
        """Returns what the user can expect one roll to cost it, by Thorns and the like."""
        it, mine, cost = self.numbers_of(struck), self.user.hearts, 0.0
        for each in it.strike_backs:
            context = Context(self.battle, struck, self.user, swing.blow, each.source.ref)
            if not (applies(context, each.trigger) and applies(context, each.damage)):
                continue
            armor = 0 if each.damage.neutral else self.me.armor
            if each.reflects:
                _, lost, death = swing_odds(*pools, swing.damage - armor, swing.a_margin, mine, NO_LIMIT)
                cost += self._hurt(lost / 2, death)  # Thorns must be sprung by someone, sooner or later
            else:
                chance = {"was_hit": hit * swing.times, "blocked": 1 - hit, "died": kill}.get(each.trigger.on, 1)
                lost = max(0, amount_of(context, each.damage.amount) - armor)
                cost += chance * self._hurt(lost, 1 if lost >= mine else 0)
        if cost:
            self.fears_a_strike_back = True
        return cost

    def _against_guard(self, swing: Swing, struck: Fighter, it: KnownNumbers) -> tuple[int, int, float, int]:
        """Returns the defender's further dice, and the blow's damage, slope and limit, after its modifiers."""
        key = (swing.blow.name, swing.blow.tags, swing.damage, swing.a_margin)
        if blunted := it.blunted.get(key):
            return blunted
        guard = guard_of(self.battle, struck, it.kit, self.user, swing.blow)
        armor = it.armor + guard.armor if swing.meets_armor else 0
        more = guard.more_damage if swing.damage or swing.a_margin else 0
        damage = (swing.damage + (more - armor) * (swing.a_margin or 1)) * guard.times
        blunted = guard.defense_dice, int(damage), swing.a_margin * guard.times, guard.at_most
        if guard.lasts:
            it.blunted[key] = blunted
        return blunted

    def attacks(self, plans: list[Plan], *, for_damage_alone: bool = False) -> list[Candidate]:
        """Lists attacks best first.

        A foe is worth the harm that it does, so the weak and the dangerous go first.
        """
        me, found, leaning = self.me, [], self.leaning
        goes_by_damage = for_damage_alone or leaning.is_reckless
        is_wary = self.is_cautious and not goes_by_damage
        targets = []
        for enemy in self.enemies:
            struck = self.battle.coverer_of(enemy) or enemy
            targets.append((enemy, struck, self.numbers_of(struck), self.hearts(struck)))
        weakest = min([each[3] for each in targets], default=0) if leaning.bullies else NO_LIMIT
        for plan in plans:
            action, benefit, worths = plan.ability.action, plan.on_target, []
            has_effects = (benefit.good or benefit.depends) and not for_damage_alone
            for enemy, struck, it, hearts in targets:
                hit = lost = kill = backlash = 0.0
                for swing in plan.swings:
                    attack = me.stats[swing.roll] + me.attack_dice + swing.dice
                    defence = it.stats[swing.against] + it.defense_dice + swing.defence_dice
                    if it.has_guard:
                        dice, damage, slope, at_most = self._against_guard(swing, struck, it)
                        defence += dice
                    else:
                        damage, slope, at_most = swing.damage, swing.a_margin, NO_LIMIT
                        if it.armor and swing.meets_armor:
                            damage -= int(it.armor * (slope or 1))
                    hit, taken, kills = swing_odds(attack, defence, damage, slope, hearts, at_most)
                    lost, kill = lost + taken * swing.times, kill + kills * swing.times
                    if it.strike_backs and is_wary:
                        backlash += self._backlash(swing, struck, (attack, defence), hit, kills)
                if goes_by_damage:
                    worth = lost
                else:
                    share = lost / hearts + 0.6 * kill
                    worth = 0.25 * lost + it.threat * 0.55 * (share if share < 1.6 else 1.6)
                if has_effects and kill < 1 and not it.blocks_effects:
                    worth -= (hit - kill) * 0.8 * self.good_for(benefit, struck)
                if hearts > weakest:
                    worth *= 0.3
                worths.append((worth - backlash, enemy))
            price = 0.0 if for_damage_alone else self._price(plan) - 0.6 * self.good_for(plan.on_self, self.user)
            if plan.rarity and not for_damage_alone:
                price += self._thrift(plan)
            if action.targets != "one":
                found.append(_best_few(plan, worths, -price))
            if action.targets != "all":
                found += [(worth - price, plan, [enemy]) for worth, enemy in worths]
        found.sort(key=_WORTH, reverse=True)
        return found

    def _cover(self, ally: Fighter) -> float:
        """Returns the worth of covering an ally: someone sturdy shields someone who would fall to one blow."""
        user = self.user
        if user.covering:
            return -1
        if ally.hearts <= A_BLOW + 1 and user.hearts >= ally.hearts + A_BLOW:
            worth = 3.5 - 0.3 * ally.hearts
        elif self.leaning.guards and self.battle.cast[ally.id].temper != "guardian":
            worth = 1 / ally.hearts
        else:
            return -1
        if self.battle.coverer_of(ally):
            return -1
        return worth + 3 if self.leaning.guards else worth

    def _help(self, plan: Plan, fighter: Fighter) -> float:
        if plan.covers:
            return self._cover(fighter)
        if plan.revives:
            # The players' heroes enter a battle before their companions, and so are raised first.
            worth = 0.0 if fighter.alive else A_LIFE - 0.001 * list(self.battle.fighters).index(fighter.id)
        else:
            worth = self.good_for(plan.on_target, fighter)
            if worth > 0 and fighter.statuses and fighter.held("support-blocked"):
                worth = _unblocking(fighter)
        if fighter is self.user:
            return worth + 0.01  # to settle a tie
        if fighter.side != self.user.side:
            return -worth
        return worth * self.leaning.care

    def supports(self, plans: list[Plan]) -> list[Candidate]:
        """Lists the worthwhile Support Actions, best first."""
        battle, user, found = self.battle, self.user, []
        for plan in plans:
            if plan.is_tender and (self.leaning.is_reckless or self._has_nobody_to_tend(plan)):
                continue
            targets = plan.ability.action.targets
            base = self.good_for(plan.on_self, user) - self._price(plan)
            if targets == "self":
                found.append((base + self._help(plan, user), plan, [user]))
                continue
            worths = [
                (self._help(plan, each), each) for each in abilities.within_reach(battle, user, plan.ability)
            ]
            if targets in ("all", "several"):
                found.append(_best_few(plan, worths, base))
            else:
                found += [(base + worth, plan, [each]) for worth, each in worths if base + worth > WORTHWHILE]
        found = [
            (worth - self._thrift(plan) if plan.rarity else worth, plan, at)
            for worth, plan, at in found
            if worth > WORTHWHILE
        ]
        return sorted([each for each in found if each[0] > WORTHWHILE], key=_WORTH, reverse=True)

    def _has_nobody_to_tend(self, plan: Plan) -> bool:
        """Rules out a Cover or a plain heal at a glance, which saves weighing it for each friend."""
        if plan.covers:
            return not self.leaning.guards and min([each.hearts for each in self.friends]) > A_BLOW + 1
        return plan.only_heals and all(each.hearts >= self.numbers_of(each).most for each in self.friends)
