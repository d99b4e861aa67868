"""Playing out one action (D3, D4, H1-H4)."""

from dataclasses import dataclass

from rules.dice import Pool
from rules.sums import Factor, Part, Sum
from rules.zurpg import vitals
from rules.zurpg.abilities import Ability, attack_pool, defence_pool
from rules.zurpg.entries import Attack, Heal, Revive, Siphon
from rules.zurpg.events import AbilityUsed, AttackResolved, Roll
from rules.zurpg.play import Play
from rules.zurpg.state import Fighter


def use(play: Play, user: Fighter, ability: Ability, targets: list[Fighter]) -> None:
    action = ability.action
    play.battle.actions_left -= 1
    user.magic -= action.magic
    if ability.holding.entry.kind == "consumable":
        user.used_up.append(ability.holding.id)
    if action.magic or not action.attack:
        play.events.append(AbilityUsed(user.id, action.name, tuple(t.id for t in targets), action.magic))
    if action.attack:
        play.battle.combat_used = True
        _attack(play, user, ability, action.attack, targets)
    else:
        for target in targets:
            _take_effect(play, user, ability, target)


@dataclass
class _Contest:
    defender: Fighter
    rolls: list[Roll]

    @property
    def successes(self) -> tuple[int, int]:
        return self.rolls[-2].pool.successes, self.rolls[-1].pool.successes


def _roll(play: Play, fighter: Fighter, size: Sum, why: str, rolloff: bool = False) -> Roll:
    pool = play.dice.pool(size.total, who=fighter.id, why=why) if size.total else Pool((), 0)
    return Roll(fighter.id, size, pool, rolloff)


def _attack(play: Play, user: Fighter, ability: Ability, attack: Attack, targets: list[Fighter]) -> None:
    opening = _roll(play, user, attack_pool(user, ability, attack), "attack")
    contests = [_Contest(t, [opening, _roll(play, t, defence_pool(t, attack), "defence")]) for t in targets]
    for contest in contests:
        ours, theirs = (roll.size for roll in contest.rolls)
        while len(set(contest.successes)) == 1 and (ours.total or theirs.total):
            contest.rolls.append(_roll(play, user, ours, "attack", rolloff=True))
            contest.rolls.append(_roll(play, contest.defender, theirs, "defence", rolloff=True))
    for contest in contests:
        defender, (scored, defended) = contest.defender, contest.successes
        play.events.append(
            AttackResolved(user.id, defender.id, ability.action.name, tuple(contest.rolls), scored, defended)
        )
        if scored > defended:
            if damage := _damage(user, ability, attack.damage, scored - defended, defender):
                vitals.hurt(play, defender, damage)
            _take_effect(play, user, ability, defender)


def _damage(user: Fighter, ability: Ability, line: str, difference: int, defender: Fighter) -> Sum | None:
    name = ability.action.name
    if line == "none":
        return None
    if line.endswith(" neutral"):
        return Sum.of([Part(int(line.split()[0]), "Neutral Damage")])
    if line.isdigit():
        parts = [Part(int(line), name)]
    else:
        parts = [Part(difference, "more successes"), Part(0 if line == "halved" else int(line), name)]
    parts.append(Part(ability.affinity_bonus(user).damage, "affinity"))
    parts.append(Part(-defender.stat("armor").total, "Armor"))
    return Sum.of(parts, [Factor(1, 2, "Halved")] if line == "halved" else [])


def _take_effect(play: Play, user: Fighter, ability: Ability, target: Fighter) -> None:
    for effect in (*ability.action.effects, *ability.affinity_bonus(user).effects):
        match effect:
            case Revive() if not target.alive:
                vitals.revive(play, target, effect.hearts)
            case Heal() if target.alive:
                vitals.recover(play, target, effect.hearts, effect.magic)
            case Siphon() if target.alive:
                vitals.siphon(play, user, target, effect.hearts, effect.magic)
