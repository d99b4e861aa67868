"""Works out stats, pools, costs and damage, with every modifier in play, each as a sum that explains itself."""

from collections.abc import Iterable, Sequence
from functools import cache

from msgspec import structs

from rules.dice import Handful
from rules.sums import Factor, Part, Sum
from rules.words import label
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.battle.tasks import Contest, Moment, Use
from rules.zurpg.engine.evaluate import Context, amount_of, applies
from rules.zurpg.engine.sources import kit, unmodified_parts, unmodified_stat, with_quirk
from rules.zurpg.language import AffinityBonus, Attack, Changeable, Effect
from rules.zurpg.language.terms import Rolled, Stat
from rules.zurpg.sheets.sheet import initiative_of, total_of

LARGEST_POOL = 1000
Changes = tuple[Sequence[Part], Sequence[Factor], Sequence[Part]]


def changes(context: Context, what: Changeable) -> tuple[list[Part], list[Factor], list[Part]]:
    """Returns what the fighter's modifiers add to a number, multiply it by, and cap it at."""
    parts, factors, caps = [], [], []
    battle, me, other, moment, _, rolled = context
    for source, modifier in kit(battle, me).modifiers.get(what, ()):
        if applies(own := Context(battle, me, other, moment, source.ref, rolled), modifier):
            parts.append(Part(amount_of(own, modifier.add), source.name))
            if modifier.times != 1:
                factors.append(Factor.of(modifier.times, source.name))
            if modifier.at_most is not None:
                caps.append(Part(modifier.at_most, source.name))
    return parts, factors, caps


def modified(context: Context, what: Changeable, amount: int) -> int:
    return Sum((Part(amount, what),)).plus(*changes(context, what)).total


def stat_in(context: Context, stat: Stat) -> Sum:
    return total_of(stat, unmodified_parts(context.battle, context.me, stat)).plus(*changes(context, stat))


def stat(battle: Battle, fighter: Fighter, stat: Stat) -> int:
    if stat in (known := kit(battle, fighter)).modifiers:
        return stat_in(Context(battle, fighter), stat).total
    return unmodified_stat(battle, fighter, stat, known)


def stats(battle: Battle, fighter: Fighter, wanted: Iterable[Stat]) -> dict[Stat, int]:
    """Returns several stats, more quickly than one by one."""
    known = kit(battle, fighter)
    return {
        each: stat(battle, fighter, each)
        if each in known.modifiers
        else unmodified_stat(battle, fighter, each, known)
        for each in wanted
    }


def value_in(context: Context, stat: Stat) -> int:
    """Returns the total of `stat_in`, quickly."""
    known = kit(context.battle, context.me)
    return (
        stat_in(context, stat).total
        if stat in known.modifiers
        else unmodified_stat(context.battle, context.me, stat, known)
    )


def max_hearts(battle: Battle, fighter: Fighter) -> int:
    # Only a fall to 0 kills, and whoever outlives one has a maximum of 1 (N24).
    return max(1, stat(battle, fighter, "hearts"))


def initiative(battle: Battle, fighter: Fighter) -> Handful:
    dice = battle.cast[fighter.id].initiative_dice
    count = modified(Context(battle, fighter), "initiative_dice", dice.count)
    return initiative_of(count, dice.sides + stat(battle, fighter, "initiative"))


def magic_cost(
    battle: Battle, fighter: Fighter, listed: int, tags: tuple[str, ...] = (), ref: str = "", name: str = ""
) -> int:
    if listed <= 0:
        return 0
    return modified(Context(battle, fighter, None, Moment(tags, ref=ref, name=name)), "magic_cost", listed)


def affinity_bonus(battle: Battle, use: Use) -> AffinityBonus:
    has_it = use.ref and battle.entry(use.ref).affinity in battle.cast[use.user].affinities
    return (use.action.with_affinity if has_it else None) or AffinityBonus()


def effect_groups(battle: Battle, use: Use) -> list[tuple[Effect, ...]]:
    """Lists an action's EFFECT entries. The affinity bonus is part of the first."""
    first = (*use.action.effects, *affinity_bonus(battle, use).effects)
    return [effects for effects in (first, *use.action.further_effects) if effects]


def swing_tags(use: Use, attack: Attack) -> tuple[str, ...]:
    """Returns the tags of one roll of an attack."""
    if "contest" in use.tags:
        return (*use.tags, attack.roll)
    return (*use.tags, attack.roll, *line_tags(attack.damage))


@cache
def line_tags(line: str) -> tuple[str, ...]:
    kinds = {"damaging": line != "none", "halved": line == "halved", "additive": line[0] in "+-"}
    kinds["neutral"] = line.endswith("neutral")
    return tuple(tag for tag, is_so in kinds.items() if is_so)


def _stat_parts(context: Context, *stats: Stat) -> list[Part]:
    """Gives the first stat as one number, as the rules take it, and the rest by their sources."""
    first, *rest = stats
    parts = [Part(value_in(context, first), label(first))]
    for each in rest:
        if each not in kit(context.battle, context.me).modifiers:
            parts += unmodified_parts(context.battle, context.me, each)
            continue
        total = stat_in(context, each)
        parts += total.parts if not (total.factors or total.most) else [Part(total.total, label(each))]
    return parts


def _pool(parts: Iterable[Part], changed: Changes = ((), (), ())) -> Sum:
    pool = Sum.of(parts).plus(*changed)
    return pool.plus(caps=[Part(LARGEST_POOL, "the table's limit")]) if pool.total > LARGEST_POOL else pool


def roll_context(battle: Battle, use: Use, attack: Attack, me: Fighter, other: Fighter | None) -> Context:
    side = "attack_roll" if me.id == use.user else "defence_roll"
    return Context(
        battle, me, other, Moment((*swing_tags(use, attack), side), ref=use.ref, name=use.action.name), use.ref
    )


def attack_pool(battle: Battle, use: Use, attack: Attack, defender: Fighter | None) -> Sum:
    """Adds up the attacker's dice (D2). `defender` is None when one roll meets several."""
    user = battle.fighters[use.user]
    context = roll_context(battle, use, attack, user, defender)
    own = [
        Part(amount_of(context, attack.dice), use.action.name),
        Part(affinity_bonus(battle, use).dice, "affinity"),
    ]
    if "contest" in use.tags:
        return _pool([*_stat_parts(context, attack.roll), *own, *use.dice], changes(context, "contest_dice"))
    parts = _stat_parts(context, attack.roll, "attack_dice")
    if use.unmodified or with_quirk(battle, user, "no_modifiers"):
        return _pool([*parts, *use.dice])
    more, factors, caps = changes(context, "dice")
    return _pool([*parts, *own, *more, *use.dice], ([], factors, caps))


def defends_with(attack: Attack, contest: Contest) -> Rolled:
    return contest.against or attack.against


def defence_pool(battle: Battle, use: Use, attack: Attack, contest: Contest) -> Sum:
    context = roll_context(battle, use, attack, battle.fighters[contest.defender], battle.fighters[use.user])
    own = [Part(attack.defence_dice, use.action.name), *contest.dice]
    if "contest" in use.tags:
        return _pool(
            [*_stat_parts(context, defends_with(attack, contest)), *own], changes(context, "contest_dice")
        )
    return _pool([*_stat_parts(context, defends_with(attack, contest), "defense_dice"), *own])


def hit_damage(battle: Battle, use: Use, attack: Attack, contest: Contest) -> Sum | None:
    """Works out the attacker's side of a hit's damage (H1-H3)."""
    line, user = attack.damage, battle.fighters[use.user]
    if line == "none":
        return None
    context = roll_context(battle, use, attack, user, battle.fighters[contest.defender])._replace(rolled=contest)
    more, factors, caps = changes(context, "damage")
    if line.endswith("neutral"):
        return Sum.of([Part(int(line.split()[0]), "Neutral Damage")]).plus((), factors, caps)
    first = (
        Part(int(line), use.action.name) if line.isdigit() else Part(contest.attack - contest.defence, "margin")
    )
    own = Part(int(line) if line[0] in "+-" else 0, use.action.name)
    modifiers = [own, Part(affinity_bonus(battle, use).damage, "affinity"), *more]
    if use.unmodified or with_quirk(battle, user, "no_modifiers"):
        modifiers = []
    halved = [Factor(1, 2, "Halved")] if line == "halved" else []
    return Sum.of([first, *modifiers], halved).plus((), factors, caps)


def damage_as_taken(battle: Battle, victim: Fighter, by: Fighter, moment: Moment, damage: Sum) -> Sum:
    """Adds the victim's side: Armor, unless the damage is Neutral, and whatever changes the damage it takes."""
    if "neutral" in moment.tags and with_quirk(battle, victim, "armor_stops_neutral"):
        moment = structs.replace(moment, tags=tuple(tag for tag in moment.tags if tag != "neutral"))
    context = Context(battle, victim, by, moment)
    if "neutral" not in moment.tags:
        damage = damage.plus([Part(-value_in(context, "armor"), "Armor")])
    return damage.plus(*changes(context, "damage_taken"))
