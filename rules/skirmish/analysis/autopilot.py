"""Plays a fighter by its temper. It asks `limits` what is legal, and knows no unstruck Weakness."""

from collections.abc import Iterator
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from msgspec import structs

from rules.skirmish.analysis.footing import FAR, Footing
from rules.skirmish.analysis.odds import odds_of
from rules.skirmish.analysis.worth import Worth
from rules.skirmish.battle import commands, grid
from rules.skirmish.battle.commands import Command
from rules.skirmish.battle.grid import Square
from rules.skirmish.battle.state import Battle, Effort, Fighter, Strike
from rules.skirmish.content.entries import Status
from rules.skirmish.engine import attacks, limits
from rules.skirmish.sheets.sheet import POOLS, Known

# So that every battle ends: nobody waits after the first of these, and after the second all just close and strike.
LAST_ROUND_OF_WAITING, LAST_ROUND_OF_CARE = 3, 12
BADLY_HURT = 1 / 3
TRIGGER = "an enemy comes within reach"
_KEEPING_IT = 5  # what a consumable is worth in a later battle
_WORTH_AN_ACTION = 1


class Plan(NamedTuple):
    worth: float
    command: Command
    target: Fighter
    squares: int


class Chooser:
    def __init__(self, battle: Battle, me: Fighter, *, for_damage_alone: bool = False) -> None:
        self.battle, self.me, self.sheet = battle, me, battle.cast[me.id]
        self.worth = Worth(battle, me)
        self.footing = Footing(self.worth)
        self.for_damage_alone = for_damage_alone
        self.is_blunt = for_damage_alone or battle.round > LAST_ROUND_OF_CARE
        self.temper = "" if self.is_blunt else self.sheet.temper
        self.is_reckless = self.is_blunt or self.temper == "brute"

    def _is_frightened(self, ally: Fighter) -> bool:
        return self.battle.cast[ally.id].temper == "coward" and self.worth.share(ally) <= BADLY_HURT

    @cached_property
    def flees(self) -> bool:
        """A coward runs only while someone else fights on, or it would have to be chased for ever."""
        is_frightened = self.temper == "coward" and self._is_frightened(self.me)
        return is_frightened and not all(map(self._is_frightened, self.worth.allies))

    @cached_property
    def ward(self) -> Fighter | None:
        """Returns whom a guardian guards: a boss, or else the frailest."""
        cast = self.battle.cast
        others = (each for each in self.worth.allies if self.temper == "guardian" != cast[each.id].temper)
        return min(others, key=lambda each: (-cast[each.id].worth, min(each.sp, each.wp)), default=None)

    def _nearest_enemy(self, to: Fighter) -> Fighter:
        return min(self.worth.enemies, key=lambda each: self.footing.steps(each.at, to.at))

    def _price(self, effort: Effort) -> float:
        return self.worth.price(effort) * (0.6 if self.temper == "brute" else 1)

    @cached_property
    def quarry(self) -> Fighter | None:
        """Returns the enemy that its temper singles out."""
        if self.temper == "coward":
            return min(self.worth.enemies, key=lambda each: min(self.worth.left(each, pool) for pool in POOLS))
        return self._nearest_enemy(self.ward) if self.ward else None

    def _attack_worth(self, known: Known, target: Fighter) -> float:
        if self.is_reckless:
            odds = self.worth.odds(known, target)
            return (
                odds.damage if self.for_damage_alone else odds.damage + odds.kill * self.worth.might(self.me).punch
            )
        return self.worth.of_attack(known, target) * (2 if target is self.quarry else 1)

    @cached_property
    def targets(self) -> list[Fighter]:
        bound = [bond.toward for bond in limits.compulsions_of(self.battle, self.me) if bond.duty == "fight"]
        return bound or self.worth.enemies

    def _attacks(self) -> Iterator[Plan]:
        battle, me = self.battle, self.me
        stride = self.worth.might(me).pace + limits.SPRINT
        for known in self.sheet.traits:
            if not limits.why_not_attack(battle, me, known):
                squares = limits.squares_of(battle, me, known, known.trait.range)
                for target in self.targets:
                    if grid.distance(me.at, target.at) <= squares + stride:
                        command = commands.Attack(me.id, known.id, target.id)
                        yield Plan(self._attack_worth(known, target), command, target, squares)

    def _help_worth(self, to: Fighter, gives: Status | None, cleanses: bool, healing: float = 0) -> float:
        """A Boon counts for less than it promises, since its bearer may fall or find nobody to hit."""
        good = 0.7 * self.worth.of_giving(gives, to) + healing + (self.worth.of_cleansing(to) if cleanses else 0)
        mends = healing or cleanses or (gives and gives.sp_a_turn + gives.wp_a_turn > 0)
        if self.temper == "healer" and to.side == self.me.side and mends and self.worth.share(to) <= 2 / 3:
            return 3 * good
        return 1.5 * good if to is self.ward else good

    def _helps(self) -> Iterator[Plan]:
        battle, me, worth = self.battle, self.me, self.worth
        for known in self.sheet.traits:
            if (boost := known.trait.boost) and not limits.why_not_boost(battle, me, known):
                squares = limits.squares_of(battle, me, known, boost.range)
                for ally in worth.allies if squares else [me]:
                    if not (boost.allies_only and ally is me):
                        good = self._help_worth(ally, boost.gives, boost.cleanses)
                        yield Plan(good, commands.UseBoost(me.id, known.id, ally.id), ally, squares)
        for carried in (each for each in self.sheet.items if not limits.why_not_item(battle, me, each)):
            item = carried.item
            for to in {"self": [me], "ally": worth.allies, "enemy": worth.enemies}[item.used_on]:
                is_ally = to.side == me.side
                healing = worth.of_healing(item, to) if is_ally else 0
                good = self._help_worth(to, item.gives, item.cleanses and is_ally, healing)
                good -= _KEEPING_IT * item.consumable * (0.5 if self.sheet.kin else 1)
                yield Plan(good, commands.UseItem(me.id, carried.id, to.id), to, item.within)

    def _less_risk(self, worth: float, spots: list[Square]) -> float:
        """Halves a plan's worth if it takes the wounded into more danger."""
        if self.is_reckless or self.worth.share(self.me) > 1 / 2:
            return worth
        danger = self.footing.danger
        return worth / 2 if min(map(danger, spots)) > danger(self.me.at) + 1 else worth

    def _first_step(self, plan: Plan) -> tuple[float, Command] | None:
        """Returns how the plan begins, with what it is then worth, if it can be carried out this turn."""
        me, footing = self.me, self.footing
        if grid.in_range(footing.rows, me.at, plan.target.at, plan.squares):
            return plan.worth, plan.command
        if self.flees:
            return None
        if spots := footing.in_range(footing.walks, plan.target, plan.squares):
            if self.ward:
                to = footing.between(spots, self.ward, self._nearest_enemy(self.ward))
            else:
                to = spots[0] if self.is_reckless else footing.safest(spots)
            return self._less_risk(plan.worth, [to]), commands.Move(me.id, to)
        may_sprint = isinstance(plan.command, commands.Attack) and not self.for_damage_alone
        if may_sprint and (spots := footing.in_range(footing.sprints, plan.target, plan.squares)):
            return self._less_risk(plan.worth, spots) - self._price("sprint"), commands.Sprint(me.id)
        return None

    def _best(self, plans: Iterator[Plan], to_beat: float) -> tuple[float, Command | None]:
        best: tuple[float, Command | None] = to_beat, None
        for plan in sorted(plans, key=attrgetter("worth"), reverse=True):
            if plan.worth > best[0] and (step := self._first_step(plan)) and step[0] > best[0]:
                best = step
        return best

    def _should_delay(self) -> bool:
        """Says whether an enemy is about to walk into reach, so that waiting for it wins the first blow."""
        battle, me, worth = self.battle, self.me, self.worth
        if self.is_reckless or battle.round > LAST_ROUND_OF_WAITING or not battle.round:
            return False
        mine, enemy = worth.might(me), self._nearest_enemy(me)
        theirs, steps = worth.might(enemy), self.footing.steps_from(enemy.at)
        away, reach = steps.get(me.at, FAR), mine.pace + mine.range
        will_come = theirs.range <= reach < away <= theirs.pace + theirs.range + limits.SPRINT
        is_in_front = all(away <= steps.get(each.at, FAR) for each in worth.allies)
        if not (will_come and is_in_front and mine.punch) or battle.delay_of(enemy):
            return False
        return not (limits.why_not_delay(battle, me) or limits.has_an_enemy_in_reach(battle, me))

    @cached_property
    def post(self) -> Square | None:
        return self.footing.post(self.targets, self.worth.might(self.me).range)

    def _rush(self, instead_of: float) -> Command | None:
        """Rushes if a walk would leave it with nobody to strike next turn either, or under fire."""
        me, footing, mine = self.me, self.footing, self.worth.might(self.me)
        if not self.post or self._holds_the_line or instead_of > 0.8 * mine.punch:
            return None
        is_outranged = self.worth.might(self._nearest_enemy(me)).range > mine.range and footing.danger(me.at) > 1
        is_near = footing.steps(me.at, self.post) <= mine.pace + (limits.SPRINT if is_outranged else mine.pace)
        if is_near and footing.nearest(footing.walks, self.post):
            return None
        to = self._advance(footing.rushes, self.post)
        return commands.Rush(me.id, to) if to else None

    def _action(self) -> Command | None:
        worth, attack = self._best(self._attacks(), 0)
        if self.is_blunt or (attack and self.temper == "brute"):
            return attack or self._rush(0)
        worth, help = self._best(self._helps(), max(worth, _WORTH_AN_ACTION))
        if attack or self.flees:
            return help or attack
        if worth < self.worth.might(self.me).punch and self._should_delay():
            return commands.Delay(self.me.id, TRIGGER, until_in_reach=True)
        return self._rush(worth) or help

    @property
    def _holds_the_line(self) -> bool:
        return bool(self.ward) and self.battle.round <= LAST_ROUND_OF_WAITING

    def _advance(self, ends: list[Square], post: Square) -> Square | None:
        """Returns the end nearest to the post, or a safer one from which next turn's move still reaches it."""
        footing, steps = self.footing, self.footing.steps_from(post)
        nearest = footing.nearest(ends, post)
        if not nearest or self.is_reckless:
            return nearest
        enough = min(self.worth.might(self.me).pace, steps[self.me.at] - 1)
        safest = footing.safest([nearest, *(to for to in ends if steps.get(to, FAR) <= enough)])
        return safest if footing.danger(safest) < 0.5 * footing.danger(nearest) - 1 else nearest

    def _make_way(self) -> Square | None:
        """Queues behind an ally. If only the fallen are in the way, it backs off to let the enemy out."""
        footing, enemy = self.footing, self._nearest_enemy(self.me)
        is_engaged = any(grid.distance(each.at, enemy.at) == 1 for each in self.worth.allies)
        nearer = footing.nearest(footing.walks, enemy.at)
        if nearer or is_engaged or footing.steps(enemy.at, self.me.at) == FAR:
            return nearer
        return footing.safest(footing.walks)

    def _fall_back(self) -> Square | None:
        """Returns a square that fewer blows can reach. One who fights hand to hand stays near enough to return."""
        footing, mine = self.footing, self.worth.might(self.me)
        now, enemy = footing.danger(self.me.at), self._nearest_enemy(self.me)
        if self.flees or mine.range > self.worth.might(enemy).range:
            to = footing.safest(footing.walks)
            return to if footing.danger(to) < now - (0 if self.flees else 1) else None
        steps = footing.steps_from(enemy.at)
        near = [to for to in footing.walks if steps.get(to, FAR) <= mine.pace + mine.range]
        return to if near and footing.danger(to := footing.safest(near)) < 0.5 * now - 1 else None

    def _last_move(self) -> Square | None:
        me, footing = self.me, self.footing
        if self.flees:
            return self._fall_back()
        squares = self.worth.might(me).range
        if any(grid.in_range(footing.rows, me.at, each.at, squares) for each in self.targets):
            return None if self.is_reckless or self.temper == "guardian" else self._fall_back()
        if self.ward and self._holds_the_line:
            to = footing.between([me.at, *footing.walks], self.ward, self._nearest_enemy(self.ward))
            return None if to == me.at else to
        return self._advance(footing.walks, self.post) if self.post else self._make_way()

    def _shake_off(self) -> Command | None:
        me = self.me
        if self.for_damage_alone or not me.conditions or self.battle.turns[-1].acted:
            return None
        if limits.why_not_shake_off(self.battle, me):
            return None
        harms = {held.name: -self.worth.of_status(held.status, me, held.turns) for held in me.conditions}
        mine, away = self.worth.might(me), grid.distance(me.at, self._nearest_enemy(me).at)
        for held in me.conditions:
            if "move" in held.status.prevents and away > mine.range and not self.flees:
                harms[held.name] += 0.7 * mine.punch
        worst = max(harms, key=harms.__getitem__)
        return commands.ShakeOff(me.id, worst) if harms[worst] > self._price("shake_off") + 1 else None

    def turn(self) -> Command:
        battle, me, footing = self.battle, self.me, self.footing
        if not self.worth.enemies:
            return commands.EndTurn(me.id)
        if command := self._shake_off() or (None if battle.turns[-1].acted else self._action()):
            return command
        if footing.walks and (to := self._last_move()):
            return commands.Move(me.id, to)
        if footing.walks and limits.why_not_end(battle, me):
            bond = limits.compulsions_of(battle, me)[0]
            if bond.duty == "flee":
                return commands.Move(me.id, footing.safest(footing.walks))
            return commands.Move(me.id, min(footing.walks, key=lambda to: grid.distance(to, bond.toward.at)))
        return commands.EndTurn(me.id)

    def answer(self, strike: Strike) -> str:
        if strike.asks == "avoid":
            return attacks.AVOID
        battle, target = self.battle, self.battle.fighters[strike.at]
        offered = [] if self.for_damage_alone else attacks.efforts_on_offer(battle, strike)
        if self.worth.is_hidden(target):
            gains: dict[Effort, float] = {"reroll": (attacks.SIDES + 1) / 2 - strike.die, "surge": limits.SURGE}
        else:
            kill, now = 4 + self.worth.might(target).punch, odds_of(battle, strike, [strike.die])
            after = {
                each: odds_of(battle, structs.replace(strike, surged=True), [strike.die])
                if each == "surge"
                else odds_of(battle, strike)
                for each in offered
            }
            gains = {each: o.damage - now.damage + kill * (o.kill - now.kill) for each, o in after.items()}
        net = {each: gains[each] - self._price(each) for each in offered}
        best = max(net, key=net.__getitem__, default=None)
        return best if best and net[best] > 0.5 else attacks.KEEP


def choose(battle: Battle, *, for_damage_alone: bool = False) -> Command:
    """Picks a command for whoever must act. `for_damage_alone` is the yardstick: close in, and hit hardest."""
    me = battle.fighters[battle.asked or battle.turns[-1].fighter]
    chooser = Chooser(battle, me, for_damage_alone=for_damage_alone)
    return commands.Answer(me.id, chooser.answer(battle.strike)) if battle.strike else chooser.turn()
