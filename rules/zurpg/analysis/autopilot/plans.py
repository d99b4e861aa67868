"""Works out what an ability is good for, once, from its data."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec import structs

from rules.zurpg.analysis.autopilot.worth import Benefit, add_worth, benefit_of
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Contest, Moment
from rules.zurpg.engine import abilities, numbers
from rules.zurpg.engine.sources import Ability, kit, plain_kit
from rules.zurpg.language.terms import Rolled

_OWN = ("self", "giver", "an_ally")
_SIDE = ("allies", "other_allies", "kin")
_FOES = ("an_enemy", "another_enemy")
_COMMONEST, _RAREST = 2.5, 6.0  # what a consumable is worth, unused


@dataclass(slots=True)
class Swing:
    roll: Rolled
    against: Rolled
    dice: int  # beyond its stat and Attack Dice
    defence_dice: int
    damage: int  # for a margin of 0
    a_margin: float  # what each success of margin adds; 0 for set damage
    meets_armor: bool
    times: int
    blow: Moment  # as the defender's conditions see it


@dataclass(slots=True)
class Plan:
    ability: Ability
    on_target: Benefit
    on_self: Benefit
    besides: float  # whatever else it brings its side
    rarity: float  # what it costs to use it up, if it is a consumable
    swings: list[Swing]
    covers: bool
    revives: bool
    is_tender: bool = field(init=False)  # whether it mends or covers someone
    only_heals: bool = field(init=False)

    def __post_init__(self) -> None:
        hearts = self.on_target.hearts
        self.is_tender = bool(self.covers or self.revives or hearts or self.on_target.transfers)
        does_more = self.revives or self.besides > 0 or self.on_self != Benefit()
        self.only_heals = not does_more and self.on_target == Benefit(hearts=hearts, depends=True)


def _swings(battle: Battle, user: Fighter, ability: Ability) -> list[Swing]:
    """Sizes up each roll by the engine's own numbers, against a twin of the user."""
    twin, found = battle.fighters["twin"], []
    use = abilities.use_of(battle, user, ability, [twin], alone=ability.action.targets != "all")
    for attack in filter(None, (ability.action.attack, *ability.action.then)):
        plain = numbers.stat(battle, user, attack.roll) + numbers.stat(battle, user, "attack_dice")
        blow = numbers.hit_damage(battle, use, attack, Contest(twin.id, attack=1))
        slope = (blow.unbounded(600) - blow.unbounded()) / 600 if blow and attack.grows_with_margin else 0.0
        found.append(
            Swing(
                attack.roll,
                attack.against,
                numbers.attack_pool(battle, use, attack, twin).total - plain,
                attack.defence_dice,
                blow.unbounded(-1 if attack.grows_with_margin else 0) if blow else 0,
                slope,
                not attack.damage.endswith("neutral"),
                attack.hits,
                Moment(numbers.swing_tags(use, attack), ref=use.ref, name=ability.action.name),
            )
        )
    return found


def _plan(battle: Battle, user: Fighter, ability: Ability) -> Plan:
    action, entry = ability.action, battle.entry(ability.source.ref) if ability.source.ref else None
    statuses, is_friendly = entry.statuses if entry else {}, not (action.attack or action.targets == "enemy")
    effects = [
        each
        for group in numbers.effect_groups(battle, abilities.use_of(battle, user, ability, []))
        for each in group
    ]
    on_target, on_self, side, foes = (Benefit(name=action.name, ref=ability.source.ref) for _ in range(4))
    for effect in effects:
        if effect.to == "other":
            add_worth(on_target, effect, statuses, is_friendly)
        elif effect.to in _OWN + _SIDE:
            for _ in range(3 if effect.to in _SIDE else 1):
                add_worth(side if effect.to in _SIDE else on_self, effect, statuses, True)
        elif effect.to in (*_FOES, "enemies"):
            for _ in range(3 if effect.to == "enemies" else 1):
                add_worth(foes, effect, statuses, False)
    besides = sum(
        sign * (benefit.good + benefit.renewed + 0.4 * benefit.hearts + 0.5 * sum(g.worth for g in benefit.gives))
        for sign, benefit in ((1, side), (-1, foes))
    )
    whole = benefit_of(effects, statuses, is_friendly)
    if whole.attacks_again:
        besides += 3
    rarity = 0.0
    if entry and entry.kind == "consumable" and not ability.source.held:
        rarity = _RAREST if entry.price is None else min(_RAREST, max(_COMMONEST, entry.price / 30))
    if action.limit:
        besides -= 0.5
    swings = _swings(battle, user, ability)
    return Plan(ability, on_target, on_self, besides, rarity, swings, whole.covers, whole.revives)


def _plans(battle: Battle, user: Fighter, known: Iterable[Ability]) -> list[Plan]:
    """Makes the plans in a bare copy of the battle, so that they hold whatever is going on."""
    bare = structs.replace(user, hearts=10, statuses=[], bonuses=[], covering=None, charge=0)
    twin = structs.replace(bare, id="twin", side="", equipped=[], loot=[])
    alone = Battle(
        {**battle.cast, twin.id: battle.cast[user.id]}, {user.id: bare, twin.id: twin}, lent=battle.lent
    )
    alone.order, alone.used_up = list(alone.fighters), battle.used_up
    made = (
        _plan(alone, bare, each)
        for each in known
        if each.action.speed != "outside" and each.action.contest == "none"
    )
    return [
        plan
        for plan in made
        if plan.swings
        or plan.covers
        or plan.revives
        or plan.besides > 0
        or plan.on_target != Benefit()
        or plan.on_self != Benefit()
    ]


def plans_of(battle: Battle, user: Fighter) -> list[Plan]:
    plain, whole = plain_kit(battle, user), kit(battle, user)
    if (plans := plain.derived.get("plans")) is None:
        plans = plain.derived["plans"] = _plans(battle, user, plain.actions)
    if len(whole.actions) == len(plain.actions):
        return plans
    return [*_plans(battle, user, (each for each in whole.actions if each.source.held)), *plans]
