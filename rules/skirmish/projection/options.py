"""Lists everything that a fighter might do, each legal or with the reason why not."""

from collections.abc import Callable, Collection, Iterator

from msgspec import structs

from rules.shown import Aim, Option, Stride
from rules.skirmish.analysis.odds import FACES, odds_of
from rules.skirmish.battle import commands, grid
from rules.skirmish.battle.state import Battle, Effort, Fighter, Strike, Turn
from rules.skirmish.engine import attacks, limits
from rules.skirmish.sheets.looks import thing_of
from rules.skirmish.sheets.sheet import Known
from rules.skirmish.text.describe import damage_bonus, describe_attack, describe_boost, describe_item, effect_of
from rules.words import counted, signed


def _price(battle: Battle, fighter: Fighter, effort: Effort) -> str:
    pool, cost = limits.cost_of(battle, fighter, effort)
    return f"{cost} {pool.upper()}"


def _pools(target: Fighter, hidden: Collection[str]) -> str:
    return "" if target.id in hidden else f"{target.sp} SP, {target.wp} WP"


def _strike_aim(battle: Battle, fighter: Fighter, known: Known, target: Fighter, hidden: Collection[str]) -> Aim:
    aim = Aim(target.name, commands.Attack(fighter.id, known.id, target.id), (target.id,), "Veiled")
    if target.id in hidden:
        return aim
    odds = odds_of(battle, Strike(fighter.id, target.id, known.trait, known.power, 0))
    pool = attacks.pool_hit_by(known.trait)
    return structs.replace(aim, hint=odds.in_words(f"{getattr(target, pool)} {pool.upper()}", "defeat"), odds=odds)


def _aimed(
    battle: Battle, why_not: str | None, why_not_at: Callable[[Fighter], str | None], aim: Callable[[Fighter], Aim]
) -> tuple[tuple[Aim, ...], str | None]:
    aims = () if why_not else tuple(aim(target) for target in battle.active if not why_not_at(target))
    return aims, why_not or (None if aims else "Nobody is in range.")


def _trait_options(battle: Battle, fighter: Fighter, known: Known, hidden: Collection[str]) -> Iterator[Option]:
    trait, by = known.trait, fighter.id
    surge = f"Surge before the roll: +{limits.SURGE} for {_price(battle, fighter, 'surge')}"
    yield Option(
        f"attack-{known.id}",
        trait.name,
        describe_attack(trait, known),
        *_aimed(
            battle,
            limits.why_not_attack(battle, fighter, known),
            lambda at: limits.why_not_strike(battle, fighter, known, at),
            lambda at: _strike_aim(battle, fighter, known, at, hidden),
        ),
        kind=f"1d10{signed(damage_bonus(known))} {attacks.pool_hit_by(trait).upper()}, {trait.range}",
        thing=thing_of(trait),
        stat=trait.type,
        before_roll="" if limits.why_not_effort(battle, fighter, "surge") else surge,
        completes_turn=True,
    )
    if boost := trait.boost:
        yield Option(
            f"boost-{known.id}",
            boost.gives.name if boost.gives else "Cleanse",
            describe_boost(boost, known),
            *_aimed(
                battle,
                limits.why_not_boost(battle, fighter, known),
                lambda at: limits.why_not_help(battle, fighter, known, boost, at),
                lambda at: Aim(at.name, commands.UseBoost(by, known.id, at.id), (at.id,), _pools(at, hidden)),
            ),
            group="more",
            kind=f"Boost of {trait.name}",
            thing="heart",
            completes_turn=True,
        )


def _item_options(battle: Battle, fighter: Fighter, hidden: Collection[str]) -> Iterator[Option]:
    items = battle.cast[fighter.id].items
    for item in dict.fromkeys(each.item for each in items if each.item.has_an_effect):
        copies = [each for each in items if each.item == item and each.id not in fighter.used]
        if item.consumable and not copies:
            continue
        carried = copies[0] if copies else next(each for each in items if each.item == item)
        why_not = limits.why_not_item(battle, fighter, carried)
        aims = tuple(
            Aim(at.name, commands.UseItem(fighter.id, carried.id, at.id), (at.id,), _pools(at, hidden))
            for at in ([] if why_not else battle.active)
            if not limits.why_not_use_on(battle, fighter, item, at)
        )
        why_not = why_not or (None if aims else "Nobody is in range.")
        yield Option(
            f"item-{carried.id}",
            item.name,
            describe_item(item),
            aims,
            why_not,
            group="more",
            kind="Item",
            thing=thing_of(item),
            copies=len(copies),
            completes_turn=True,
        )


def _in_range_from(battle: Battle, fighter: Fighter) -> Callable[[grid.Square], tuple[str, ...]]:
    able = [known for known in battle.cast[fighter.id].traits if not limits.why_not_attack(battle, fighter, known)]
    squares = max((limits.squares_of(battle, fighter, known, known.trait.range) for known in able), default=0)
    enemies = [each for each in battle.active if each.side != fighter.side and squares]
    return lambda square: tuple(
        each.id for each in enemies if grid.in_range(battle.rows, square, each.at, squares)
    )


def _walk(battle: Battle, fighter: Fighter, rushing: bool) -> Option:
    why_not = (limits.why_not_rush if rushing else limits.why_not_move)(battle, fighter)
    before = {} if why_not else limits.routes(battle, fighter, rushing)
    in_range = _in_range_from(battle, fighter)
    ends = {to: () if rushing else in_range(to) for to in limits.destinations(battle, fighter, before)}
    aims = tuple(
        Aim(grid.square_name(to), commands.Rush(fighter.id, to) if rushing else commands.Move(fighter.id, to))
        for to in ends
    )
    far, straight = (limits.squares_for(battle, fighter, times) for times in (2 if rushing else 1, 3))
    name, text = ("Rush", "It takes your action too.") if rushing else ("Move", "Before or after your action.")
    return Option(
        name.lower(),
        name,
        text,
        aims,
        why_not or (None if aims else "There is nowhere to go."),
        group="move",
        kind=counted(far, "square") + (f", {straight} straight" if rushing else ""),
        thing="boots",
        completes_turn=rushing,
        squares=tuple(Stride(to, via, ends.get(to)) for to, via in before.items()),
    )


def _sole(id: str, name: str, text: str, command: commands.Command, why_not: str | None, kind: str) -> Option:
    return Option(id, name, text, () if why_not else (Aim(name, command),), why_not, group="more", kind=kind)


def _question(battle: Battle, fighter: Fighter, strike: Strike, hidden: Collection[str]) -> Option:
    def aim(label: str, choice: str, hint: str = "") -> Aim:
        return Aim(label, commands.Answer(fighter.id, choice), hint=hint)

    attacker, target = battle.fighters[strike.by], battle.fighters[strike.at]
    if strike.asks == "avoid":
        aims = (aim("Avoid it", attacks.AVOID), aim("Let it hit", attacks.TAKE))
        return Option("answer", "Avoid", f"Avoid {attacker.name}'s {strike.trait.name}?", aims, group="answer")

    def worth(choice: str) -> str:
        faces = FACES if choice == "reroll" else [strike.die]
        odds = odds_of(battle, structs.replace(strike, surged=strike.surged or choice == "surge"), faces)
        pool = attacks.pool_hit_by(strike.trait)
        return "" if target.id in hidden else odds.in_words(f"{getattr(target, pool)} {pool.upper()}", "defeat")

    labels = {"surge": f"Surge, +{limits.SURGE}", "reroll": "Reroll"}
    efforts = [
        aim(f"{labels[each]}, for {_price(battle, fighter, each)}", each, worth(each))
        for each in attacks.efforts_on_offer(battle, strike)
    ]
    keep = aim("Keep it", attacks.KEEP, worth(attacks.KEEP))
    return Option(
        "answer", "Extra Effort", f"The die shows {strike.die}. Extra Effort?", (*efforts, keep), group="answer"
    )


def options_of(battle: Battle, fighter: Fighter, hidden: Collection[str]) -> list[Option]:
    by = fighter.id
    if battle.winner:
        return []
    if battle.strike:
        return [_question(battle, fighter, battle.strike, hidden)] if battle.asked == by else []
    if delayed := battle.delay_of(fighter):
        return [_sole("resume", "It has happened: act now", delayed.trigger, commands.Resume(by), None, "Delay")]
    why_not_shake, why_not_end = limits.why_not_shake_off(battle, fighter), limits.why_not_end(battle, fighter)
    shaken = tuple(
        Aim(held.name, commands.ShakeOff(by, held.name), hint=effect_of(held.status))
        for held in ([] if why_not_shake else fighter.conditions)
    )
    sprint = f"{limits.SPRINT} more squares for the move that you have yet to make."
    delay = "Name a trigger. If it happens before your next turn, you act then, and keep that place in the order."
    sheet = battle.cast[by]
    traits = sheet.traits_under(battle.modifiers(fighter))
    unapproved = "No DM had approved it when this encounter began."
    return [
        _walk(battle, fighter, rushing=False),
        _walk(battle, fighter, rushing=True),
        *(each for known in traits for each in _trait_options(battle, fighter, known, hidden)),
        *(Option(f"waiting-{n}", name, "", (), unapproved, kind="Trait") for n, name in enumerate(sheet.waiting)),
        *_item_options(battle, fighter, hidden),
        _sole(
            "sprint",
            "Sprint",
            sprint,
            commands.Sprint(by),
            limits.why_not_sprint(battle, fighter),
            _price(battle, fighter, "sprint"),
        ),
        Option(
            "shake_off",
            "Shake Off",
            "End one Condition.",
            shaken,
            why_not_shake,
            "more",
            _price(battle, fighter, "shake_off"),
        ),
        _sole(
            "delay",
            "Delay",
            delay,
            commands.Delay(by, "An enemy comes near"),
            limits.why_not_delay(battle, fighter),
            "Act later",
        ),
        Option(
            "end",
            "End turn",
            "",
            () if why_not_end else (Aim("End turn", commands.EndTurn(by)),),
            why_not_end,
            "end",
        ),
    ]


def _at_any_range(battle: Battle, fighter: Fighter, known: Known, hidden: Collection[str]) -> tuple[Aim, ...]:
    squares = limits.squares_of(battle, fighter, known, known.trait.range)
    aims = []
    for target in (each for each in battle.active if each.side != fighter.side):
        aim = _strike_aim(battle, fighter, known, target, hidden)
        is_in_range = grid.in_range(battle.rows, fighter.at, target.at, squares)
        aims.append(aim if is_in_range else structs.replace(aim, hint=f"{aim.hint} · out of range"))
    return tuple(aims)


def options_ahead(battle: Battle, fighter: Fighter, hidden: Collection[str]) -> list[Option]:
    """Lists a waiting fighter's actions. An attack lists every enemy, since a move may come before it."""
    battle = structs.replace(battle, turns=[Turn(fighter.id)], delays=[], strike=None)
    options = {option.id: option for option in options_of(battle, fighter, hidden)}
    for known in battle.cast[fighter.id].traits_under(battle.modifiers(fighter)):
        if not limits.why_not_attack(battle, fighter, known):
            id, aims = f"attack-{known.id}", _at_any_range(battle, fighter, known, hidden)
            options[id] = structs.replace(options[id], aims=aims, why_not=None)
    return [option for option in options.values() if option.group != "move" and option.id != "delay"]
