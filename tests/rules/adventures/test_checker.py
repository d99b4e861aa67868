import json
import os
import tomllib
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from rules.adventures.checking.checker import check, in_words
from rules.adventures.model import Adventure
from tests.rules.adventures.dungeons import FINISH, adventure, door, drawn, thing, wings
from tests.rules.adventures.slow_checker import slow_check

CASES = Path(__file__).with_name("checks")
DRAWN = int(os.environ.get("ADVENTURES", 1500))


def answers(checked, **limit):
    verdict = check(checked, **limit)
    return {name: getattr(verdict, name) for name in ("finishable", "can_get_stuck", "unreachable")}


def case(name):
    return msgspec.convert(tomllib.loads((CASES / f"{name}.toml").read_text()), Adventure)


@pytest.mark.parametrize("file", sorted(CASES.glob("*.toml")), ids=lambda file: file.stem)
def test_both_checkers_give_a_cases_own_answer(file):
    expected = json.loads(file.read_text().splitlines()[0].removeprefix("#"))
    assert answers(case(file.stem)) == slow_check(case(file.stem)) == expected


def test_it_agrees_with_the_slow_one_on_drawn_cases():
    kinds = Counter()
    for seed in range(DRAWN):
        expected = slow_check(checked := drawn(Random(seed)))
        assert answers(checked) == expected, seed
        kinds[expected["finishable"], expected["can_get_stuck"], bool(expected["unreachable"])] += 1
    assert len(kinds) == 6 and min(kinds.values()) >= 5, kinds


def test_short_of_states_it_never_guesses():
    unsettled = 0
    for seed in range(300):
        expected = answers(checked := drawn(Random(seed)))
        for name, answer in answers(checked, most_states=2).items():
            assert answer in (None, expected[name]), seed
            unsettled += answer is None
    assert unsettled > 20


@pytest.mark.parametrize(
    ("name", "how"),
    [
        ("one-key-two-doors", "Spend the Small Key on the Closet, and the Lair never opens."),
        ("flooding-hides-the-key", "Do “Pull the lever” in the Hall, and the Lair never opens."),
        (
            "own-bombs-lead-astray",
            "Open the Cave with the party's own bomb, then spend the Small Key on the Closet, "
            "and the Lair never opens.",
        ),
        ("the-way-needs-a-tool", "For a party that brings no tools, the Lair never opens."),
        ("two-keyholes", "The Lair never opens."),
    ],
)
def test_it_says_how_a_party_gets_stuck(name, how):
    assert check(case(name)).how == how


def test_the_order_that_it_tells_is_a_shortest_one_and_points_at_the_map():
    rooms = {"hall": [thing("Keys", gives=["key", "key"])], "a": [], "b": [], "vault": [], "lair": [FINISH]}
    doors = [door("hall", "vault", spends=["key", "key"]), *(door("hall", to, spends=["key"]) for to in "ab")]
    verdict = check(adventure(rooms, [*doors, door("hall", "lair", spends=["key"])]))
    assert verdict.how == "Spend 2 × Key on the Vault, and the Lair never opens."
    assert (verdict.doors, verdict.rooms) == ([0], ["lair"])


def test_a_mark_that_bars_only_a_waste_of_keys_may_come_too_late():
    hall = [thing("Key", gives=["key"]), thing("Warn", gives=["warned"])]
    hall.append(thing("Gamble", spends=["key"], unless=["warned"]))
    verdict = check(adventure({"hall": hall, "lair": [FINISH]}, [door("hall", "lair", spends=["key"])]))
    assert verdict.how == "Spend the Key on “Gamble” in the Hall, and the Lair never opens."


def test_an_adventure_with_no_ending_is_told_so():
    unfinished = adventure({"hall": [], "attic": []})
    assert in_words(unfinished, check(unfinished)) == [
        "It cannot be finished. Nothing ends the adventure yet.",
        "Nobody can reach the Attic.",
    ]


@pytest.mark.parametrize(
    ("shape", "finishable", "stuck"),
    [((16, 0), True, False), ((1, 1), True, False), ((15, 0), False, True), ((15, 0, 1), True, True)],
)
def test_66_rooms_and_16_locks_are_settled_however_the_keys_lie(shape, finishable, stuck):
    assert len(wings(*shape).rooms) == 66
    unreachable = [] if finishable else ["lair"]
    assert answers(wings(*shape)) == {"finishable": finishable, "can_get_stuck": stuck, "unreachable": unreachable}


def test_a_long_chain_of_locks_and_many_bomb_walls_take_few_states():
    rooms = {f"r{n}": [thing("Key", gives=["key"])] for n in range(150)} | {"r150": [FINISH]}
    rooms |= {f"nook{n}": [] for n in range(150)}
    doors = [door(f"r{n}", f"r{n + 1}", spends=["key"]) for n in range(150)]
    doors += [door(f"r{n}", f"nook{n}", tool="bomb") for n in range(150)]
    settled = {"finishable": True, "can_get_stuck": False, "unreachable": []}
    assert answers(adventure(rooms, doors), most_states=200) == settled
