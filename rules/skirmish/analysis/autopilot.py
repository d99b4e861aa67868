"""Plays a fighter. It asks `limits` what is legal, and knows no Weakness that has not been struck."""

from collections.abc import Iterator
from operator import itemgetter

from msgspec import structs

from rules.odds import Odds
from rules.skirmish.analysis.odds import odds_of
from rules.skirmish.battle import commands, grid
from rules.skirmish.battle.grid import Square
from rules.skirmish.battle.state import Battle, Fighter, Strike
from rules.skirmish.content.entries import Status
from rules.skirmish.engine import attacks, limits
from rules.skirmish.sheets.sheet import POOLS, Known

_VEILED_POOL = 30
_FAR = 1000


def _size(status: Status) -> float:
    """Guesses about how much damage a status is worth, whether it helps or harms."""
    a_turn = (
        0.1 * (abs(status.dealt) + abs(status.taken))
        + abs(status.edge)
        + abs(status.sp_a_turn)
        + abs(status.wp_a_turn)
    )
    forced = 1 if status.forces else 0
    return min(status.turns, 3) * (a_turn + 0.3 * abs(status.move) + len(status.prevents) + forced)


class Chooser:
    def __init__(self, battle: Battle, me: Fighter, *, for_damage_alone: bool = False) -> None:
        self.battle, self.me, self.sheet, self.for_damage_alone = battle, me, battle.cast[me.id], for_damage_alone
        self.enemies = [each for each in battle.active if each.side != me.side]

    def is_hidden(self, fighter: Fighter) -> bool:
        return fighter.id in self.battle.veiled and fighter.side != self.me.side

    def worth(self, known: Known, target: Fighter) -> float:
        trait = known.trait
        if self.is_hidden(target):
            odds, left = Odds(1, 5.5 + attacks.A_RANK * known.power, 0), _VEILED_POOL
        else:
            odds = odds_of(self.battle, Strike(self.me.id, target.id, trait, known.power, 0))
            left = getattr(target, attacks.pool_hit_by(trait))
        if self.for_damage_alone:
            return odds.damage
        effect = _size(trait.inflicts) if trait.inflicts and not target.held_like(trait.inflicts) else 0
        return odds.damage * (0.3 + 25 / (left + 5)) + 8 * odds.kill + 0.4 * effect * (odds.hit - odds.kill)

    def shots(self) -> list[tuple[float, Known, Fighter, int]]:
        """Lists attacks best first, each with its range, wherever it would have to be taken from."""
        battle, me = self.battle, self.me
        bound = [bond.toward for bond in limits.compulsions_of(battle, me) if bond.duty == "fight"]
        found = [
            (self.worth(known, target), known, target, limits.squares_of(battle, me, known, known.trait.range))
            for known in self.sheet.traits
            if not limits.why_not_attack(battle, me, known)
            for target in bound or self.enemies
        ]
        return sorted(found, key=itemgetter(0), reverse=True)

    def safety(self, square: Square) -> float:
        return sum(-1 / grid.distance(square, each.at) for each in self.enemies)

    def ends(self, *, rushing: bool = False) -> list[Square]:
        battle, me = self.battle, self.me
        why_not = (limits.why_not_rush if rushing else limits.why_not_move)(battle, me)
        return [] if why_not else limits.destinations(battle, me, limits.routes(battle, me, rushing))

    def steps_to(self, target: Fighter) -> dict[Square, int]:
        steps = {target.at: 0}
        for square, via in grid.paths(self.battle.rows, target.at, _FAR, ()).items():
            steps[square] = steps[via] + 1
        return steps

    def square_toward(self, target: Fighter, squares: int) -> Square | None:
        """Returns the safest end of a move that has the target in range, or else one that comes nearer."""
        ends = self.ends()
        if spots := [to for to in ends if grid.in_range(self.battle.rows, to, target.at, squares)]:
            return max(spots, key=self.safety)
        steps = self.steps_to(target)
        nearer = [to for to in ends if steps.get(to, _FAR) < steps.get(self.me.at, _FAR)]
        return min(nearer, key=steps.__getitem__, default=None)

    def helps(self) -> Iterator[tuple[float, commands.Command]]:
        battle, me = self.battle, self.me

        def good(target: Fighter, gives: Status | None, cleanses: bool) -> float:
            boon = 0.5 * _size(gives) if gives and not target.held_like(gives) else 0
            if cleanses:
                return boon + 0.4 * sum(_size(held.status) for held in target.conditions)
            return boon

        for known in self.sheet.traits:
            if (boost := known.trait.boost) and not limits.why_not_boost(battle, me, known):
                for ally in (
                    each for each in battle.active if not limits.why_not_help(battle, me, known, boost, each)
                ):
                    yield good(ally, boost.gives, boost.cleanses), commands.UseBoost(me.id, known.id, ally.id)
        for carried in (each for each in self.sheet.items if not limits.why_not_item(battle, me, each)):
            item = carried.item
            for target in (each for each in battle.active if not limits.why_not_use_on(battle, me, item, each)):
                pools = () if self.is_hidden(target) else POOLS
                now = [(getattr(item, p), getattr(target, p), battle.cast[target.id].most(p)) for p in pools]
                healed = sum(min(gain, most - left) * (1.2 if left < 12 else 0.2) for gain, left, most in now)
                yield (
                    good(target, item.gives, item.cleanses) + healed - (4 if item.consumable else 0),
                    commands.UseItem(me.id, carried.id, target.id),
                )

    def action(self) -> commands.Command | None:
        battle, me, ends = self.battle, self.me, self.ends()
        worth, help = (
            (0.0, None) if self.for_damage_alone else max(self.helps(), key=itemgetter(0), default=(0.0, None))
        )
        shots = self.shots()
        for value, known, target, squares in shots:
            if help and worth > value:
                return help
            if grid.in_range(battle.rows, me.at, target.at, squares):
                return commands.Attack(me.id, known.id, target.id)
            if spots := [to for to in ends if grid.in_range(battle.rows, to, target.at, squares)]:
                return commands.Move(me.id, spots[0] if self.for_damage_alone else max(spots, key=self.safety))
        if ends and shots:
            steps = self.steps_to(min(self.enemies, key=lambda each: grid.distance(each.at, me.at)))
            is_far = steps.get(me.at, 0) > 2 * limits.pace(battle, me) + max(each[3] for each in shots)
            rushes = self.ends(rushing=True) if is_far and worth <= 1 else []
            to = min(rushes or ends, key=lambda square: abs(steps.get(square, _FAR) - 1))
            if steps.get(to, _FAR) < steps.get(me.at, _FAR):
                return commands.Rush(me.id, to) if rushes else commands.Move(me.id, to)
        return help if worth > 1 else None

    def turn(self) -> commands.Command:
        battle, me = self.battle, self.me
        stuck = (held for held in me.conditions if "attack" in held.status.prevents or _size(held.status) > 14)
        if (
            not self.for_damage_alone
            and (held := next(stuck, None))
            and me.wp > 18
            and not limits.why_not_shake_off(battle, me)
        ):
            return commands.ShakeOff(me.id, held.name)
        if not battle.turns[-1].acted and (command := self.action()):
            return command
        keeps_away = not self.for_damage_alone and any(each.trait.range == "ranged" for each in self.sheet.traits)
        must = limits.why_not_end(battle, me)
        if (must or (keeps_away and battle.turns[-1].acted)) and (ends := self.ends()):
            bond = next(iter(limits.compulsions_of(battle, me)), None)
            if bond and bond.duty != "flee":
                return commands.Move(me.id, min(ends, key=lambda to: grid.distance(to, bond.toward.at)))
            if self.safety(to := max(ends, key=self.safety)) > self.safety(me.at) or must:
                return commands.Move(me.id, to)
        return commands.EndTurn(me.id)

    def answer(self, strike: Strike) -> str:
        battle, me = self.battle, self.me
        if strike.asks == "avoid":
            return attacks.AVOID
        offered = [] if self.for_damage_alone else attacks.efforts_on_offer(battle, strike)
        if self.is_hidden(battle.fighters[strike.at]):
            return "reroll" if "reroll" in offered and strike.die <= 2 and me.wp > me.sp else attacks.KEEP
        now, anew = odds_of(battle, strike, [strike.die]), odds_of(battle, strike)
        surged = odds_of(battle, structs.replace(strike, surged=True), [strike.die])
        if "surge" in offered and surged.kill > now.kill:
            return "surge"
        is_worth_it = anew.damage - now.damage > (1 if me.wp > me.sp else 4) and me.wp > 14
        return "reroll" if "reroll" in offered and is_worth_it else attacks.KEEP


def choose(battle: Battle, *, for_damage_alone: bool = False) -> commands.Command:
    """Picks a command for whoever must act. `for_damage_alone` is the yardstick: close in, and hit hardest."""
    me = battle.fighters[battle.asked or battle.turns[-1].fighter]
    chooser = Chooser(battle, me, for_damage_alone=for_damage_alone)
    return commands.Answer(me.id, chooser.answer(battle.strike)) if battle.strike else chooser.turn()
