"""Lists the weapons in a fighter's bag, each with what it could do and what taking it up would cost."""

from dataclasses import dataclass, replace

from msgspec import structs

from rules.zurpg.analysis.autopilot.plans import Plan, plans_of
from rules.zurpg.battle.state import Battle, Fighter
from rules.zurpg.engine import roster
from rules.zurpg.engine.sources import carried, plain_kit
from rules.zurpg.language.terms import Stat

_A_POINT_OF_DEFENCE: dict[Stat, float] = {"defense_dice": 0.8, "armor": 1.3, "regen": 1.6, "hearts": 0.7}


@dataclass(slots=True)
class Switch:
    ref: str  # of what is taken up
    loadout: tuple[str, ...]
    attacks: list[Plan]  # of that thing, with their dice counted from the fighter's numbers before the switch
    defence_lost: float


def as_if_holding(battle: Battle, user: Fighter, loadout: tuple[str, ...]) -> tuple[Battle, Fighter]:
    """Returns the battle and the fighter with other gear. Their parts are shared: only read them."""
    holder = structs.replace(user, equipped=list(loadout))
    return structs.replace(battle, fighters={**battle.fighters, user.id: holder}), holder


def _switch(battle: Battle, user: Fighter, ref: str, loadout: tuple[str, ...]) -> Switch:
    def gained(stat: Stat) -> int:
        before, after = (
            sum(battle.entry(each).bonuses.get(stat, 0) for each in refs) for refs in (user.equipped, loadout)
        )
        return after - before

    attacks = [
        replace(
            plan,
            swings=[
                replace(swing, dice=swing.dice + gained("attack_dice") + gained(swing.roll))
                for swing in plan.swings
            ],
        )
        for plan in plans_of(*as_if_holding(battle, user, loadout))
        if plan.swings and plan.ability.source.id == ref
    ]
    return Switch(ref, loadout, attacks, -sum(worth * gained(stat) for stat, worth in _A_POINT_OF_DEFENCE.items()))


def switches_of(battle: Battle, user: Fighter) -> list[Switch]:
    derived = plain_kit(battle, user).derived
    if (switches := derived.get("switches")) is None:
        spare = {
            battle.fingerprint(ref): ref
            for ref in carried(battle, user)
            if battle.entry(ref).hands and ref not in user.equipped and not battle.came_secret(ref)
        }
        switches = derived["switches"] = [
            switch
            for ref in spare.values()
            for loadout in roster.with_room_for(battle, user, ref)
            if (switch := _switch(battle, user, ref, tuple(loadout))).attacks
        ]
    return switches
