"""Picks the best legal move for the fighter whose turn it is."""

from collections.abc import Iterator
from itertools import islice
from math import prod

from rules.odds import hit_chance
from rules.words import SECRET_ITEM
from rules.zurpg.analysis.autopilot.answers import answer_to
from rules.zurpg.analysis.autopilot.plans import Plan, plans_of
from rules.zurpg.analysis.autopilot.switching import as_if_holding, switches_of
from rules.zurpg.analysis.autopilot.tempers import may_flee
from rules.zurpg.analysis.autopilot.weighing import WORTHWHILE, Candidate, Scales
from rules.zurpg.battle.commands import Answer, Charge, Command, EndTurn, SwitchGear, UseAbility
from rules.zurpg.battle.state import BASIC, Battle, Fighter
from rules.zurpg.engine import abilities, numbers
from rules.zurpg.engine.sources import Ability
from rules.zurpg.language import Action

MOST_REPEATS = 6  # of one ability in a turn
WORTH_A_SWITCH = 1.5
CORNERED = 0.1  # with less chance than this to Escape, a coward fights on


def _is_unpriced(action: Action) -> bool:
    return action.speed != "action" and not (action.magic or action.limit or action.charge)


def _a_turn(user: Fighter, attack: Candidate) -> float:
    """Returns an attack's worth for each turn that it takes, with its charging."""
    return attack[0] / (1 + abilities.charge_needed(user, attack[1].ability) / 2)


class Chooser(Scales):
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

    def _needed(self, plans: list[Plan]) -> list[Candidate]:
        return [each for each in self.supports(plans) if not self.is_needless(each[1], each[2])]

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
            each.held(gift.key) or (field and field.key == gift.key)
            for benefit, reached in ((plan.on_target, at), (plan.on_self, [self.user]))
            for gift in benefit.gives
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

    def _flight(self) -> Command | None:
        """Returns an Escape (K3), for a coward who is badly hurt and not cornered."""
        battle, user = self.battle, self.user
        if user.hearts > self.leaning.flees_at * self.me.most or not may_flee(battle, user):
            return None
        wits = (self.numbers_of(each).stats["wisdom"] for each in self.enemies)
        if prod(hit_chance(min(self.me.stats["courage"], 200), min(each, 200)) for each in wits) < CORNERED:
            return None
        for ability in abilities.abilities_of(battle, user):
            if ability.source.id == f"{BASIC}/escape" and not abilities.why_not_use(battle, user, ability):
                return self.use(ability, [], is_last=True)
        return None

    def _better_gear(self, to_beat: float) -> Command | None:
        """Returns a switch to a weapon whose attack beats this by more than the defence that it costs."""
        battle, user, best = self.battle, self.user, None
        for switch in switches_of(battle, user):
            bar = to_beat + switch.defence_lost
            better = [each for each in self.attacks(switch.attacks) if _a_turn(user, each) > bar]
            if not better or abilities.why_not_spend_action(battle, user):
                continue
            then, holder = as_if_holding(battle, user, switch.loadout)
            if numbers.stat(then, holder, "hearts") < user.hearts:
                continue
            for attack in islice(Chooser(then, holder, self.hidden).legal(better, once_charged=True), 1):
                to_beat, best = _a_turn(user, attack) - switch.defence_lost, SwitchGear(user.id, switch.loadout)
        return best

    def _should_strike(self, attack: Candidate) -> bool:
        """Says whether to make the best attack. One that costs more than it gains is left to a sturdier friend."""
        if attack[0] > 0:
            return True
        return self.fears_a_strike_back and all(each.hearts <= self.user.hearts for each in self.friends)

    def _best_to_charge(self, plans: list[Plan]) -> Candidate | None:
        attacks = [plan for plan in plans if plan.swings]
        later = self.attacks(attacks) if attacks else []
        later += self._needed([plan for plan in plans if not plan.swings])
        return next(self.legal(later, once_charged=True), None)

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
                if action.magic and plan.is_tender and action.targets != "self" and len(self.friends) > 1:
                    self.kept_magic = action.magic if action.magic <= user.magic else self.kept_magic
        if not battle.actions_left:
            helps = [plan for plan in helps if plan.ability.action.speed != "action"]
        support = next(self.legal(self._needed(helps)), None)
        if support and support[1].ability.action.speed != "action":
            return self.use(support[1].ability, support[2])
        if not battle.actions_left:
            return EndTurn(user.id)
        if self.leaning.flees_at and (flight := self._flight()):
            return flight
        attack = next(self.legal(self.attacks(ready)), None) if battle.combat_left else None
        spare, is_last = support[0] if support else 0.0, battle.actions_left == 1
        command: Command | None = support and self.use(support[1].ability, support[2], is_last=is_last)
        plain = max(0.0, attack[0]) if attack else 0.0
        best = plain
        if (
            to_charge
            and not abilities.why_not_spend_action(battle, user)
            and (later := self._best_to_charge(to_charge))
        ):
            if not battle.combat_left:
                plain = max((each[0] for each in self.attacks(ready)), default=0.0)
            ability, best = later[1].ability, max(best, _a_turn(user, later))
            gain = (later[0] - plain) / abilities.charge_needed(user, ability)
            if gain > max(spare, WORTHWHILE) and not (user.charge and user.charging != ability.id and gain < 3):
                spare, command = gain, Charge(user.id, ability.id, end_turn=is_last)
        # It switches only with an action left to use the weapon, so it never spends a battle switching.
        if battle.combat_left and not is_last:
            command = self._better_gear(best + max(spare, WORTH_A_SWITCH)) or command
        # With two actions the spare one goes first, since it may help the attack.
        if attack and (not command or (is_last and attack[0] >= spare)) and self._should_strike(attack):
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
