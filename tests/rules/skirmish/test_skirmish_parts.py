"""No Trait, item or enemy that can be saved has a part that never plays.

A part plays if taking it away changes what happens in a trial encounter. The trials read no card.
"""

from contextlib import suppress

import msgspec
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec import structs

from rules.dice import Dice
from rules.game import Entrant, Opening
from rules.refusal import Refusal
from rules.skirmish.battle import commands as c
from rules.skirmish.content.compendium import built_in, read
from rules.skirmish.content.entries import FORMS, Boost, Enemy, Item, Map, Modifiers, Ranked, Status, Trait
from rules.skirmish.content.faults import faults
from rules.skirmish.sheets.sheet import Carried, Known, Secret, Sheet, enemy_sheet
from tests.rules.skirmishes import DM, GAME

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60, phases=[Phase.generate])
FIELD = Map("Field", ("." * 30,) * 3)
CURE = Boost(range="ranged", cleanses=True)
KIT = (Trait("sword"), Trait("sneer", type="mental"), Trait("bow", range="ranged", boost=CURE))
KIT += (Trait("hex", type="mental", range="ranged"),)
PREVENTED = ("move", "rush", "attack", "physical", "mental", "ranged", "boost", "item", "effort", "avoid")


def sometimes(*values, usual=0):
    return st.sampled_from([usual] * 2 * len(values) + list(values))


PARTS = {
    "dealt": sometimes(-50, 100),
    "taken": sometimes(-50, 100),
    "edge": sometimes(-2, 3),
    "move": sometimes(-2, 1),
    "reach": sometimes(-1, 2),
    "sp_a_turn": sometimes(-2, 2),
    "wp_a_turn": sometimes(-2, 2),
    "prevents": st.lists(st.sampled_from(PREVENTED), max_size=2, unique=True).map(tuple),
}
STATUSES = st.builds(
    Status,
    st.just("It"),
    turns=st.integers(1, 2),
    forces=sometimes("fight", "flee", "approach", usual=None),
    **PARTS,
)
TRAITS = st.builds(
    Trait,
    st.just("Tried"),
    type=st.sampled_from(["physical", "mental"]),
    range=st.sampled_from(["melee", "ranged"]),
    form=sometimes(*FORMS, usual=None),
    inflicts=st.none() | STATUSES,
    pushes=sometimes(-2, 2),
    boost=st.none()
    | st.builds(Boost, st.just("self"), gives=STATUSES, cleanses=st.booleans())
    | st.builds(Boost, st.sampled_from(["melee", "ranged"]), st.booleans(), STATUSES, st.booleans()),
    drawback=st.none() | st.builds(Modifiers, st.just("Flaw"), **PARTS),
)
ITEMS = st.builds(
    Item,
    st.just("Tried"),
    used_on=st.sampled_from(["self", "ally", "enemy"]),
    within=sometimes(3, usual=1),
    sp=st.just(4),
    wp=sometimes(4),
    gives=st.none() | STATUSES,
    cleanses=st.booleans(),
    pushes=sometimes(-2, 2),
)
RANKED = st.builds(Ranked, TRAITS, st.integers(0, 2), st.booleans())


class Fours(Dice):
    """A 4 can be avoided at Speed 4. Initiative falls in the order of asking."""

    def __init__(self):
        self.initiative = 100

    def roll(self, count, sides, **_):
        self.initiative -= 1
        return (4 if sides == 10 else self.initiative,) * count


def sheet(name, *traits, items=()):
    kit = tuple(Known(each.name, each, 1) for each in KIT)
    bag = tuple(Carried(each.name, each) for each in (Item("tea", sp=1), *items))
    weaknesses = tuple(Secret(form, form) for form in FORMS)
    return Sheet(name, {"speed": 4}, (*kit, *traits), bag, weaknesses, {"sp": 200, "wp": 200})


def attempt(battle, command):
    """Returns whether it was allowed. Whoever can avoid an attack is seen to be asked, and lets it hit."""
    with suppress(Refusal):
        GAME.apply(battle, command, DM, Fours())
        asked = []
        while battle.strike:
            asked.append(battle.strike.asks)
            GAME.apply(battle, c.Answer(battle.asked, "take" if asked[-1] == "avoid" else "keep"), DM, Fours())
        return ["allowed", *asked]
    return ["refused"]


def pools_and_places(battle):
    return [(each.sp, each.wp, each.at, bool(each.held("Old"))) for each in battle.fighters.values()]


def probe(battle, who):
    """All that this fighter can do on its next turn, what it deals and takes, and what the turn's end does."""
    battle, seen = GAME.load(GAME.save(battle)), []
    GAME.apply(battle, c.SkipTurn(), DM, Fours())
    while battle.turns[-1].fighter != who:
        GAME.apply(battle, c.SkipTurn(), DM, Fours())
    saved, foe = GAME.save(battle), "Ana" if who == "Bok" else "Bok"
    friend, x = {"Ana": "Cai", "Cai": "Ana", "Bok": "Dru"}[who], battle.fighters[who].at[0]
    for place in (None, (0, 0)):  # from afar, a forced move can go its whole length
        battle = GAME.load(saved)
        battle.fighters[foe].at = place or battle.fighters[foe].at
        options = GAME.options(battle, who, DM)
        seen.append([[aim.command for aim in each.aims] for each in options if each.id != "shake_off"])
    trials = [[c.SkipTurn()], [c.Improvise(foe, KIT[2], 1, who)]]
    trials += [[c.PutAt(foe, (x, 2)), c.Attack(who, each.name, foe)] for each in KIT]
    for far in (1, 2, 3):
        trials += [[c.PutAt(foe, (x + far, 2)), c.Attack(who, each, foe)] for each in ("bow", "hex")]
        trials += [[c.PutAt(friend, (x + far, 2)), c.UseBoost(who, "bow", friend)]]
    for commands in trials:
        battle = GAME.load(saved)
        seen += [[attempt(battle, command) for command in commands], pools_and_places(battle)]
    return seen


def trial(ana, command, far):
    """Ana does it, with Cai and Bok that far to either side. Everyone is hurt, and has an old Condition."""
    hurt = {"sp": 100, "wp": 100, "statuses": [{"name": "Old", "turns": 9}]}
    places = {"Ana": (12, 1), "Cai": (12 - far, 1), "Bok": (12 + far, 1), "Dru": (29, 0)}
    entrants = [
        Entrant(
            name, "party" if name in ("Ana", "Cai") else "foes", ana if name == "Ana" else sheet(name), hurt, at=at
        )
        for name, at in places.items()
    ]
    battle = GAME.start(entrants, Fours(), Opening(map=FIELD))[0]
    if command is None:
        return probe(battle, "Ana")
    if attempt(battle, command) == ["refused"]:
        return None
    return pools_and_places(battle), probe(battle, command.at)


def differs(one, other, commands):
    return any(trial(one, each, far) != trial(other, each, far) for each in commands for far in (2, 1))


def without_each_part(record):
    """The record, less one part at a time. A Boon or a Condition goes whole, and also effect by effect."""
    for field in structs.fields(record):
        value = getattr(record, field.name)
        if field.name not in ("name", "turns", "type", "range", "used_on", "prevents") and value != field.default:
            with suppress(ValueError):  # it would have nothing left
                yield field.name, structs.replace(record, **{field.name: field.default})
            if isinstance(value, Modifiers | Boost):
                for path, less in without_each_part(value):
                    yield f"{field.name}.{path}", structs.replace(record, **{field.name: less})


def dead_parts_of_trait(trait):
    def wielder(trait, path):
        return sheet("Ana", Known("Tried", trait, 2, path.startswith("drawback")))

    attacks, boosts = [c.Attack("Ana", "Tried", "Bok")], [c.UseBoost("Ana", "Tried", at) for at in ("Cai", "Ana")]
    uses = {"boost": boosts, "drawback": [None]}
    return [
        path
        for path, less in without_each_part(trait)
        if not differs(wielder(trait, path), wielder(less, path), uses.get(path.split(".")[0], attacks))
    ]


def dead_parts_of_item(item):
    uses = [c.UseItem("Ana", "Tried", at) for at in ("Bok", "Cai", "Ana")]
    return [
        path
        for path, less in without_each_part(item)
        if not differs(sheet("Ana", items=[item]), sheet("Ana", items=[less]), uses)
    ]


@SEEDED
@given(TRAITS)
def test_every_part_of_a_trait_that_can_be_saved_plays(trait):
    assert faults(trait) or dead_parts_of_trait(trait) == []


@SEEDED
@given(ITEMS)
def test_every_part_of_an_item_that_can_be_saved_plays(item):
    assert faults(item) or dead_parts_of_item(item) == []


@SEEDED
@given(st.lists(RANKED, min_size=1, max_size=2))
def test_an_enemy_that_can_be_saved_can_attack_with_each_trait_and_pays_for_each_bonus(traits):
    enemy = Enemy("Ana", speed=5, traits=tuple(traits))
    if not faults(enemy):
        for known in (ana := enemy_sheet(enemy)).traits:
            assert trial(ana, c.Attack("Ana", known.id, "Bok"), far=1)
            assert known.power == known.rank or known.trait.drawback in ana.drawbacks


@pytest.mark.parametrize(
    ("thing", "part", "reason"),
    [
        (Trait("Tried", pushes=-2), "pushes", "cannot pull"),
        (Trait("Tried", inflicts=Status("It")), "inflicts", "It does nothing"),
        (Trait("Tried", drawback=Modifiers("Flaw")), "drawback", "Flaw does nothing"),
        (
            Trait("Tried", boost=Boost(gives=Status("It", edge=1, forces="flee"))),
            "boost.gives.forces",
            "is a Boon",
        ),
        (Trait("Tried", inflicts=Status("It", move=-1, prevents=("move",))), "inflicts.move", "prevents moving"),
        (Trait("Tried", inflicts=Status("It", edge=1, prevents=("attack",))), "inflicts.edge", "every attack"),
        (
            Trait("Tried", inflicts=Status("It", reach=-1, prevents=("ranged",), forces="fight")),
            "inflicts.reach",
            "leaves no Ranged attack",
        ),
        (Item("Tried", used_on="self", sp=1, pushes=2), "pushes", "cannot push"),
        (Item("Tried", used_on="self", sp=1, within=3), "within", "has no range"),
        (Item("Tried", used_on="enemy", sp=1, pushes=-1), "pushes", "cannot pull"),
    ],
)
def test_a_part_that_never_plays_is_refused_with_its_reason_but_still_opens(thing, part, reason):
    assert part in (dead_parts_of_trait if isinstance(thing, Trait) else dead_parts_of_item)(thing)
    assert reason in " ".join(faults(thing))
    assert read(thing.kind, msgspec.to_builtins(thing)) == thing


def test_nothing_built_in_is_refused():
    assert [fault for each in built_in().values() for fault in faults(each)] == []
