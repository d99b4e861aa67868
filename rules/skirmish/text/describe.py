"""Writes each entry's rules text from its data."""

from rules.shown import Rule
from rules.skirmish.content.entries import (
    Boost,
    Content,
    Enemy,
    Hero,
    Item,
    Map,
    Modifiers,
    Status,
    Trait,
    Weakness,
)
from rules.skirmish.engine.attacks import A_RANK, LEAST_PERCENT, MOST_PERCENT, pool_hit_by
from rules.skirmish.sheets.sheet import SQUARES_A_RANK, Known, Sheet, enemy_sheet, ranged_squares
from rules.words import counted, listed, sentence, signed

_PREVENTS = {
    "move": "move",
    "rush": "Rush",
    "attack": "attack",
    "physical": "make Physical attacks",
    "mental": "make Mental attacks",
    "ranged": "make Ranged attacks",
    "boost": "Boost",
    "item": "use items",
    "effort": "use Extra Effort",
    "avoid": "avoid Ranged attacks",
}
_DUTIES = {"fight": "must close with and attack", "flee": "must move away from", "approach": "must move toward"}


def _percent(change: int) -> str:
    if 100 + change > MOST_PERCENT:
        return f"{signed(change)}% damage (but at most double)"
    if 100 + change < LEAST_PERCENT:
        return f"{signed(change)}% damage (but at least half)"
    return f"{signed(change)}% damage"


def effect_of(each: Modifiers, giver: str = "whoever gave it") -> str:
    clauses = []
    if each.dealt:
        clauses.append(f"deals {_percent(each.dealt)}")
    if each.taken:
        clauses.append(f"takes {_percent(each.taken)}")
    if each.edge:
        clauses.append(f"attacks do {signed(each.edge)} damage")
    if each.move:
        clauses.append(f"moves {counted(abs(each.move), 'square')} {'more' if each.move > 0 else 'less'}")
    if each.reach:
        clauses.append(f"Ranged range is {signed(each.reach)}")
    for pool, amount in (("SP", each.sp_a_turn), ("WP", each.wp_a_turn)):
        if amount:
            clauses.append(f"{'regains' if amount > 0 else 'loses'} {abs(amount)} {pool} after each turn")
    if each.prevents:
        clauses.append(f"cannot {listed((_PREVENTS[thing] for thing in each.prevents), 'or')}")
    if each.duty:
        clauses.append(f"{_DUTIES[each.duty]} {giver}")
    return listed(clauses) or "no effect of its own"


def _status(status: Status) -> str:
    return f"{status.name} for {counted(status.turns, 'turn')} ({effect_of(status, 'you')})"


def _shove(squares: int) -> list[str]:
    return [f"{'pushes' if squares > 0 else 'pulls'} it {counted(abs(squares), 'square')}"] if squares else []


def _ranged(known: Known | None) -> str:
    if known and known.power:
        return f"within {counted(ranged_squares(known.power, known.under), 'square')}"
    return f"within {SQUARES_A_RANK} squares a rank"


def damage_bonus(known: Known) -> int:
    return A_RANK * known.power + sum(each.edge for each in known.under)


def _damage(trait: Trait, known: Known | None) -> str:
    pool = pool_hit_by(trait).upper()
    if not (known and known.power):
        return f"1d10 + {A_RANK} × rank {pool}"
    bonus, percent = damage_bonus(known), sum(each.dealt for each in known.under)
    roll = f"1d10 {'−' if bonus < 0 else '+'} {abs(bonus)} {pool}"
    return f"{roll}, with {_percent(percent)}," if percent else roll


def describe_attack(trait: Trait, known: Known | None = None) -> str:
    where = "an adjacent enemy" if trait.range == "melee" else f"an enemy {_ranged(known)}"
    damage = _damage(trait, known)
    more = [*([f"inflicts {_status(trait.inflicts)}"] if trait.inflicts else []), *_shove(trait.pushes)]
    return f"{damage} to {where}." + (f" It {listed(more)}." if more else "")


def describe_boost(boost: Boost, known: Known | None = None) -> str:
    ally = {"self": "", "melee": "an adjacent ally", "ranged": f"an ally {_ranged(known)}"}[boost.range]
    whom = listed(filter(None, ["" if boost.allies_only else "you", ally]), "or")
    effects = ["ends every Condition"] if boost.cleanses else []
    if boost.gives:
        effects.append(f"gives {_status(boost.gives)}")
    return f"On {whom}: {listed(effects)}."


def describe_item(item: Item) -> str:
    if not item.has_an_effect:
        return "It has no use in an encounter."
    near = "an adjacent {}" if item.within == 1 else f"an {{}} within {item.within} squares"
    whom = {"self": "you", "ally": f"you or {near.format('ally')}", "enemy": near.format("enemy")}[item.used_on]
    points = listed(f"{amount} {pool}" for pool, amount in (("SP", item.sp), ("WP", item.wp)) if amount)
    effects = [f"restores {points}"] if points else []
    if item.cleanses:
        effects.append("ends every Condition")
    if item.gives:
        effects.append(f"gives {_status(item.gives)}")
    effects += _shove(item.pushes)
    return f"On {whom}: {listed(effects)}. {'Used up.' if item.consumable else 'Once in an encounter.'}"


def describe_trait(trait: Trait, known: Known | None = None) -> list[Rule]:
    rules = [Rule("Attack", describe_attack(trait, known))]
    rules += [Rule("Boost", describe_boost(trait.boost, known))] if trait.boost else []
    if trait.drawback and (not known or known.with_drawback):
        title = f"Drawback: {trait.drawback.name}" if known else f"Drawback, for +1 rank: {trait.drawback.name}"
        rules.append(Rule(title, sentence(effect_of(trait.drawback))))
    return rules


def _ranks(fighter: Enemy | Hero) -> str:
    return listed(f"{each.trait.name} {each.rank}{'+1' if each.with_drawback else ''}" for each in fighter.traits)


def _move(fighter: Enemy | Hero) -> str:
    traits = tuple(Known("", each.trait, each.rank, each.with_drawback) for each in fighter.traits)
    return counted(Sheet(fighter.name, {"speed": fighter.speed}, traits).move, "square")


def describe_enemy(enemy: Enemy) -> str:
    """Describes an enemy without its Weaknesses."""
    sheet = enemy_sheet(enemy)
    numbers = f"SP {sheet.most('sp')}, WP {sheet.most('wp')}, Speed {sheet.speed}"
    return f"{numbers}; {_ranks(enemy)}" if enemy.traits else numbers


def describe(content: Content, known: Known | None = None) -> list[Rule]:
    """Writes the rules text, as anyone may read it."""
    match content:
        case Trait():
            return describe_trait(content, known)
        case Item():
            return [Rule("", describe_item(content))]
        case Weakness():
            return [
                Rule(
                    "", f"{content.name} attacks roll their damage twice, and their Condition lasts twice as long."
                )
            ]
        case Map():
            return []
        case _:
            stats = f"Stamina {content.stamina}, Willpower {content.willpower}, Speed {content.speed}"
            numbers = describe_enemy(content) if isinstance(content, Enemy) else f"{stats}; {_ranks(content)}"
            items = [Rule("Carries", f"{listed(item.name for item in content.items)}.")] if content.items else []
            return [Rule("", f"{numbers}. Moves {_move(content)}."), *items]


def describe_kind(content: Content, known: Known | None = None) -> str:
    match content:
        case Trait():
            rank = f"Rank {known.rank}{' + 1' if known.with_drawback else ''} · " if known else ""
            return rank + " ".join(filter(None, [content.type, content.range, content.form])).title()
        case Item():
            return "Keepsake" if not content.has_an_effect else "Consumable" if content.consumable else "Equipment"
        case Map():
            return f"Map, {len(content.rows[0])} × {len(content.rows)}"
        case _:
            return {"hero": "Ready-made character"}.get(content.kind, content.kind.capitalize())
