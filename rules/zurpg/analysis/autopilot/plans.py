"""What an ability is good for, worked out once from its data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from msgspec import structs

from rules.zurpg import language
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Contest
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.engine import abilities, numbers
from rules.zurpg.engine.sources import Ability, kit, plain_kit
from rules.zurpg.language.terms import Rolled, Stat

# To whoever has it, for a battle.
_STAT_WORTH: dict[Stat, float] = {
    "power": 0.45,
    "courage": 0.8,
    "wisdom": 0.35,
    "hearts": 0.7,
    "magic": 0.2,
    "attack_dice": 1.0,
    "defense_dice": 0.8,
    "armor": 1.3,
    "regen": 1.6,
    "magic_regen": 0.5,
}
_STATUS_WORTH = {
    "shield": 3.0,
    "thorns": 4.0,
    "disillusion": 3.0,
    "effect-block": 0.8,
    "liquid-armor": 0.4,
    "undead": 1.0,
    "hidden": 2.0,
    "camouflage": 0.2,
    "blinded": -4.5,
    "burned": -3.0,
    "penumbras-curse": -3.5,
    "immobilized": -3.0,
    "delayed": -1.5,
    "numbed": -2.0,
    "silenced": -1.5,
    "unfocused": -1.2,
    "cursed": -1.5,
    "sparking": 1.5,
}
_GUESS = 3  # for an amount that is read from the battle
_OWN = ("self", "giver", "an_ally")
_SIDE = ("allies", "other_allies", "kin")
_FOES = ("an_enemy", "another_enemy")


@dataclass(slots=True)
class Benefit:
    """`good` is for whoever it reaches, and is below 0 if it does them harm."""

    good: float = 0
    hearts: int = 0
    magic: int = 0
    gives: list[tuple[str, float]] = field(default_factory=list)
    cleanses: bool = False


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


@dataclass(slots=True)
class Plan:
    ability: Ability
    on_target: Benefit
    on_self: Benefit
    besides: float  # whatever else it brings its side, less what using it up costs
    swings: list[Swing]
    covers: bool
    revives: bool


def status_worth(key: str, status: language.Status, otherwise: float) -> float:
    if key in COMMON:
        return _STATUS_WORTH.get(key, 0.0 if status.field else -1.0)
    return sum(_STAT_WORTH.get(stat, 0) * amount for stat, amount in status.bonuses.items()) or otherwise


def _size(amount: language.Amount) -> int:
    return amount if isinstance(amount, int) else _GUESS if amount.times > 0 else -_GUESS


def _add(
    gist: Benefit, effect: language.Effect, statuses: Mapping[str, language.Status], is_friendly: bool
) -> None:
    match effect:
        case language.Heal():
            gist.hearts, gist.magic = gist.hearts + _size(effect.hearts), gist.magic + _size(effect.magic)
        case language.Damage():
            gist.good -= _size(effect.amount)
        case language.Siphon():
            gist.good -= 1.6 * _size(effect.hearts) + 0.4 * _size(effect.magic)
        case language.Drain():
            gist.good -= 0.3 * _size(effect.magic)
        case language.Bonus():
            lasting = {"battle": 1.0, "turn": 0.45, "round": 0.45, "same": 0.6}.get(str(effect.lasts), 0.6)
            gist.good += (
                _size(effect.amount)
                * lasting
                * (0.5 if effect.stat == "same" else _STAT_WORTH.get(effect.stat, 0))
            )
        case language.Give():
            status = COMMON.get(effect.status) or statuses[effect.status]
            gist.gives.append((effect.status, status_worth(effect.status, status, 2.5 if is_friendly else -2.5)))
        case language.Remove():
            gist.cleanses = is_friendly
            gist.good += 3 * (is_friendly and any(key not in COMMON for key in effect.statuses))
        case language.RerollPoints():
            gist.good += 1.2 * effect.amount
        case language.ExtraAction():
            gist.good += 7 if effect.combat else 1.5
        case language.Summon():
            gist.good += 10
        case language.Steal() | language.Choose():
            gist.good += 2 if is_friendly else -3
        case language.Kill() | language.Leave():
            gist.good -= 15


def _swings(battle: Battle, user: Fighter, ability: Ability) -> list[Swing]:
    """By the engine's own numbers, against a twin of the user."""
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
                blow.unbounded(-attack.grows_with_margin) if blow else 0,
                slope,
                not attack.damage.endswith("neutral"),
                attack.hits,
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
    on_target, on_self, side, foes = Benefit(), Benefit(), Benefit(), Benefit()
    for effect in effects:
        if effect.to == "other":
            _add(on_target, effect, statuses, is_friendly)
        elif effect.to in _OWN + _SIDE:
            for _ in range(3 if effect.to in _SIDE else 1):
                _add(side if effect.to in _SIDE else on_self, effect, statuses, True)
        elif effect.to in (*_FOES, "enemies"):
            for _ in range(3 if effect.to == "enemies" else 1):
                _add(foes, effect, statuses, False)
    besides = sum(
        sign * (gist.good + 0.4 * gist.hearts + 0.5 * sum(worth for _, worth in gist.gives))
        for sign, gist in ((1, side), (-1, foes))
    )
    besides += 3 * any(
        isinstance(each, language.FollowUp | language.Repeat | language.Perform) for each in effects
    )
    besides -= 2.5 * bool(entry and entry.kind == "consumable") + 0.5 * bool(action.limit)
    covers = any(isinstance(each, language.Cover) and not each.reverse for each in effects)
    revives = any(isinstance(each, language.Revive) for each in effects)
    return Plan(ability, on_target, on_self, besides, _swings(battle, user, ability), covers, revives)


def _plans(battle: Battle, user: Fighter, known: Iterable[Ability]) -> list[Plan]:
    """In a bare copy of the battle, so that they hold whatever is going on."""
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
