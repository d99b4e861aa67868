"""Picks the best legal move for the fighter whose turn it is."""

from collections.abc import Collection, Iterator
from itertools import islice
from operator import itemgetter
from typing import Literal

from rules.words import SECRET_ITEM
from rules.zurpg.analysis.autopilot.answers import answer_to
from rules.zurpg.analysis.autopilot.estimates import KnownNumbers, swing_odds, to_transfer
from rules.zurpg.analysis.autopilot.plans import Plan, plans_of
from rules.zurpg.analysis.autopilot.worth import Benefit, benefit_of, status_worth
from rules.zurpg.battle.commands import Answer, Charge, Command, EndTurn, UseAbility
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.engine import abilities, numbers
from rules.zurpg.engine.sources import Ability, kit
from rules.zurpg.language import Action

A_MAGIC = 0.35
A_MAGIC_IN_NEED = 0.55  # to someone who has fewer than LOW_MAGIC
LOW_MAGIC = 3
WORTHWHILE = 0.4
MOST_REPEATS = 6  # of one ability in a turn
Candidate = tuple[float, Plan, list[Fighter]]


def _is_unpriced(action: Action) -> bool:
    return action.speed != "action" and not (action.magic or action.limit or action.charge)


def _a_heart(lost: int, left: int) -> float:
    """Returns what one Heart is worth, which is more to someone who has lost more of them."""
    return 0.3 + 1.1 * lost / (lost + left)


class Chooser:
    def __init__(self, battle: Battle, user: Fighter, hidden: Collection[str]) -> None:
        self.battle, self.user, self.hidden = battle, user, hidden
        standing = battle.standing
        self.friends = [each for each in standing if each.side == user.side]
        self.enemies = [each for each in standing if each.side != user.side]

    def numbers_of(self, fighter: Fighter) -> KnownNumbers:
        key = (fighter.id, fighter.id in self.hidden)
        known: KnownNumbers | None = self.battle.cache.get(key)
        if not known or known.bonuses != fighter.bonuses or known.kit is not kit(self.battle, fighter):
            known = KnownNumbers(self.battle, fighter, key[1])
            if known.lasts:
                self.battle.cache[key] = known
        return known

    def hearts(self, fighter: Fighter) -> int:
        return 15 if fighter.id in self.hidden else fighter.hearts

    def good_for(self, benefit: Benefit, fighter: Fighter) -> float:
        good = benefit.good
        for key, worth in benefit.gives:
            if not fighter.held(key):
                good += worth
        if benefit.hearts and (lost := self.numbers_of(fighter).most - self.hearts(fighter)) > 0:
            good += min(benefit.hearts, lost) * _a_heart(lost, self.hearts(fighter))
        if benefit.magic and fighter.id not in self.hidden and fighter.magic < LOW_MAGIC:
            good += A_MAGIC_IN_NEED * min(
                benefit.magic, numbers.stat(self.battle, fighter, "magic") - fighter.magic
            )
        if benefit.cleanses and fighter.statuses:
            good -= 0.5 * sum(
                min(0, status_worth(held.key, self.battle.status(held), 0)) for held in fighter.statuses
            )
        for what in benefit.transfers:
            good += self._transfer(what, fighter)
        if benefit.releases and self.user.stored:
            good += self.good_for(benefit_of(self.user.stored, {}, fighter.side == self.user.side), fighter)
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
        return amount * (gain - _a_heart(self.numbers_of(user).most - left, left))

    def _price(self, plan: Plan) -> float:
        return A_MAGIC * plan.ability.action.magic - plan.besides

    def attacks(self, plans: list[Plan], *, for_damage_alone: bool = False) -> list[Candidate]:
        """Lists attacks best first.

        A foe is worth the harm that it does, so the weak and the dangerous go first.
        """
        me, found = self.numbers_of(self.user), []
        targets = []
        for enemy in self.enemies:
            struck = self.battle.coverer_of(enemy) or enemy
            targets.append((enemy, struck, self.numbers_of(struck), self.hearts(struck)))
        for plan in plans:
            action, benefit, worths = plan.ability.action, plan.on_target, []
            has_effects = bool(benefit.good or benefit.gives or benefit.releases) and not for_damage_alone
            for enemy, struck, it, hearts in targets:
                hit = lost = kill = 0.0
                for swing in plan.swings:
                    hit, taken, kills = swing_odds(
                        me.stats[swing.roll] + me.attack_dice + swing.dice,
                        it.stats[swing.against] + it.defense_dice + swing.defence_dice,
                        swing.damage - (int(it.armor * (swing.a_margin or 1)) if swing.meets_armor else 0),
                        swing.a_margin,
                        hearts,
                    )
                    lost, kill = lost + taken * swing.times, kill + kills * swing.times
                worth = (
                    lost
                    if for_damage_alone
                    else 0.25 * lost + it.threat * 0.55 * min(1.6, lost / hearts + 0.6 * kill)
                )
                if has_effects and kill < 1:
                    worth -= (hit - kill) * 0.8 * self.good_for(benefit, struck)
                worths.append((worth, enemy))
            price = 0.0 if for_damage_alone else self._price(plan) - 0.6 * self.good_for(plan.on_self, self.user)
            if action.targets != "one":
                most = sorted(worths, key=itemgetter(0), reverse=True)[
                    : action.count if action.targets == "several" else None
                ]
                found.append((sum([worth for worth, _ in most]) - price, plan, [enemy for _, enemy in most]))
            if action.targets != "all":
                found += [(worth - price, plan, [enemy]) for worth, enemy in worths]
        found.sort(key=itemgetter(0), reverse=True)
        return found

    def _cover(self, ally: Fighter) -> float:
        """Returns the worth of covering an ally: someone sturdy shields someone who would fall to one blow."""
        user = self.user
        if ally.hearts > 7 or user.hearts < ally.hearts + 6 or user.covering or self.battle.coverer_of(ally):
            return -1
        return 3.5 - 0.3 * ally.hearts

    def supports(self, plans: list[Plan]) -> list[Candidate]:
        battle, user, found = self.battle, self.user, []
        for plan in plans:
            action, benefit = plan.ability.action, plan.on_target
            base = self.good_for(plan.on_self, user) - self._price(plan)
            if action.targets == "self":
                found.append((base + self.good_for(benefit, user), plan, [user]))
                continue
            worths = []
            for each in abilities.within_reach(battle, user, plan.ability):
                if plan.covers:
                    worth = self._cover(each)
                elif plan.revives:
                    worth = 0.0 if each.alive else 12.0
                else:
                    worth = self.good_for(benefit, each) * (1 if each.side == user.side else -1)
                if each is user:
                    worth += 0.01  # to settle a tie
                worths.append((worth, each))
            if action.targets in ("all", "several"):
                most = sorted(worths, key=itemgetter(0), reverse=True)[
                    : action.count if action.targets == "several" else None
                ]
                found.append((base + sum([worth for worth, _ in most]), plan, [each for _, each in most]))
            else:
                found += [(base + worth, plan, [each]) for worth, each in worths]
        found = [each for each in found if each[0] > WORTHWHILE and not self.is_needless(each[1], each[2])]
        found.sort(key=itemgetter(0), reverse=True)
        return found

    def legal(self, candidates: list[Candidate], *, once_charged: bool = False) -> Iterator[Candidate]:
        battle, user, why_not = (
            self.battle,
            self.user,
            abilities.why_not_able if once_charged else abilities.why_not_use,
        )
        usable: dict[str, bool] = {}
        for candidate in candidates:
            ability = candidate[1].ability
            if ability.id not in usable:
                usable[ability.id] = not why_not(battle, user, ability)
            if usable[ability.id] and not abilities.why_not_aim(battle, user, ability, self._picks(candidate)):
                yield candidate

    def _picks(self, candidate: Candidate) -> list[Fighter]:
        _, plan, at = candidate
        return at if abilities.takes_a_choice(plan.ability.action) else []

    def is_overdone(self, ability: Ability) -> bool:
        """Says whether the ability has been tried often enough this turn.

        This is what ends every turn: a status may not stick, and Magic or an action may be given back.
        """
        tried = self.battle.tried
        return ability.id in tried and (_is_unpriced(ability.action) or tried.count(ability.id) >= MOST_REPEATS)

    def is_needless(self, plan: Plan, at: list[Fighter]) -> bool:
        """Says whether a free ability would give no status that someone lacks, and so only pile up bonuses."""
        field = self.battle.field
        return _is_unpriced(plan.ability.action) and all(
            each.held(key) or (field and field.key == key)
            for benefit, reached in ((plan.on_target, at), (plan.on_self, [self.user]))
            for key, _ in benefit.gives
            for each in reached
        )

    def affordable(self) -> list[Plan]:
        return [
            plan
            for plan in plans_of(self.battle, self.user)
            if plan.ability.action.magic <= self.user.magic + 1
            and not self.is_overdone(plan.ability)
            and plan.ability.source.name != SECRET_ITEM  # only its player gives a secret away
        ]

    def use(self, ability: Ability, at: list[Fighter], *, is_last: bool = False) -> UseAbility:
        ids = tuple([each.id for each in at]) if abilities.takes_a_choice(ability.action) else ()
        return UseAbility(self.user.id, ability.id, ids, end_turn=is_last and ability.action.speed == "action")

    def anything_called_for(self) -> Command:
        """Falls back on a Sneak-Up, a search for someone hidden, or the struggle that a status demands."""
        battle, user = self.battle, self.user
        for ability in abilities.abilities_of(battle, user):
            is_called_for = ability.source.held or {"sneak_up", "spot_check"} & set(ability.action.tags)
            if (
                is_called_for
                and ability.action.speed == "action"
                and not self.is_overdone(ability)
                and not abilities.why_not_use(battle, user, ability)
            ):
                for target in sorted(abilities.within_reach(battle, user, ability), key=self.hearts):
                    at = [target] if abilities.takes_a_choice(ability.action) else []
                    if not abilities.why_not_aim(battle, user, ability, at):
                        return self.use(ability, at)
        return EndTurn(user.id)

    def turn(self) -> Command:
        battle, user = self.battle, self.user
        ready, to_charge, helps = [], [], []
        for plan in self.affordable():
            action = plan.ability.action
            if action.charge and abilities.charge_needed(user, plan.ability):
                to_charge.append(plan)
            elif plan.swings:
                ready.append(plan)
            else:
                helps.append(plan)
        attack = (
            next(self.legal(self.attacks(ready)), None) if battle.combat_left and battle.actions_left else None
        )
        support = next(self.legal(self.supports(helps)), None)
        if support and support[1].ability.action.speed != "action":
            return self.use(support[1].ability, support[2])
        if not battle.actions_left:
            return EndTurn(user.id)
        spare, is_last = support[0] if support else 0.0, battle.actions_left == 1
        command: Command | None = support and self.use(support[1].ability, support[2], is_last=is_last)
        if to_charge and not abilities.why_not_spend_action(battle, user):
            later = self.attacks([plan for plan in to_charge if plan.swings]) + self.supports(
                [p for p in to_charge if not p.swings]
            )
            plain = (
                attack[0]
                if attack
                else 0.0
                if battle.combat_left
                else max((each[0] for each in self.attacks(ready)), default=0.0)
            )
            for worth, plan, _ in islice(self.legal(later, once_charged=True), 1):
                gain = (worth - plain) / abilities.charge_needed(user, plan.ability)
                if gain > max(spare, WORTHWHILE) and not (
                    user.charge and user.charging != plan.ability.id and gain < 3
                ):
                    spare, command = gain, Charge(user.id, plan.ability.id, end_turn=is_last)
        # With two actions the spare one goes first, since it may help the attack.
        if attack and attack[0] > 0 and (not command or (is_last and attack[0] >= spare)):
            return self.use(attack[1].ability, attack[2], is_last=is_last)
        return command or (self.anything_called_for() if battle.combat_left else EndTurn(user.id))


def _veiled_enemies(battle: Battle, fighter: Fighter) -> list[str]:
    return [id for id in battle.veiled if id in battle.fighters and battle.fighters[id].side != fighter.side]


def choose(battle: Battle) -> Command:
    """Picks a command for whoever the battle waits for."""
    if question := battle.question:
        return Answer(question.fighter, answer_to(battle, question))
    user = battle.fighters[battle.turn or ""]
    return Chooser(battle, user, _veiled_enemies(battle, user)).turn()
