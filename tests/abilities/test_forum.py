"""Where each of the forum's abilities stands."""

from collections import Counter
from importlib import import_module

import pytest

from rules.zurpg.text.describe import describe
from tests.abilities.catalogue import ENTRIES, FORUM, HERE

WORKING = "working"  # a battle plays all of it that belongs in a battle
LEFT_AS_TEXT = "left as text for the DM"  # all of it, or the part that its note names
OUTSIDE_BATTLE = "outside battle"

STANDING = {
    "A Spirit of Fire and Ice": WORKING,
    "Spiritual Overwhelm": WORKING,
    "Steal": WORKING,
    "Desert Queen's Armor": WORKING,
    "Onyxscale Wrap": WORKING,
    "Spellbinding Plate": WORKING,
    "Thorn Armor": WORKING,
    "Augment Damage": WORKING,
    "Augment Effect": WORKING,
    "Augment Speed": WORKING,
    "Bash": WORKING,
    "Basic Counter": WORKING,
    "Cover": WORKING,
    "Hide": WORKING,
    "Outwit": WORKING,
    "Reverse Cover": WORKING,
    "Sneak-Up": WORKING,
    "Two Hands for One": WORKING,
    "Bait": WORKING,
    "(Acheman pummel)": WORKING,
    "Leap": WORKING,
    "(Acheman bladed skin)": WORKING,
    "(Acheman dark vision)": LEFT_AS_TEXT,
    "(Acheman hardening)": WORKING,
    "(Bago-Bago reinforcements)": WORKING,
    "(Mothula effect storage)": WORKING,
    "(Stalfos Knight bones)": WORKING,
    "(Stalfos resurrection)": WORKING,
    "(boss initiative)": WORKING,
    "(totem plating)": WORKING,
    "(totem siphon)": WORKING,
    "Color Change": WORKING,
    "Feeding Frenzy": WORKING,
    "Growth": WORKING,
    "Hard Skin": WORKING,
    "Liquid Goo": WORKING,
    "Phasing": WORKING,
    "Walljumper": WORKING,
    "(Stalfos taunt)": WORKING,
    "(Gerudo air dash)": OUTSIDE_BATTLE,
    "(Gerudo charged focus)": WORKING,
    "Afflicting Attack": WORKING,
    "Technologically Adept": OUTSIDE_BATTLE,
    "(bleed finisher)": WORKING,
    "(ranged reflect)": WORKING,
    "(Magic Regen charm)": WORKING,
    "Aurora Armlet": WORKING,
    "(rescue fairy)": WORKING,
    "Tide Medallion": WORKING,
    "(Augmented Protection)": WORKING,
    "(Fire Bonus Augmented Mode)": WORKING,
    "(Water Bonus Augmented Mode)": WORKING,
    "(camouflage Augmented Mode)": WORKING,
    "(dice-siphon Augmented Mode)": WORKING,
    "(Bleeding resistance)": WORKING,
    "(Kokiri quick start)": WORKING,
    "(Magic Regen passive)": WORKING,
    "(Magic cost reduction)": WORKING,
    "(Magic recovery)": WORKING,
    "(Regen passive)": WORKING,
    "(Wisdom feedback)": WORKING,
    "(armor retaliation)": WORKING,
    "(damage-to-Magic siphon)": WORKING,
    "(defend with Wisdom)": WORKING,
    "(dice critical)": WORKING,
    "(once-per-battle cleanse)": WORKING,
    "Critical Strike": WORKING,
    "Deadly Strike": WORKING,
    "Latent Power": WORKING,
    "Red Robe": WORKING,
    "Spirit Robes": WORKING,
    "Augmented Shadowslayer's Guard": WORKING,
    "Invigorating Shield": WORKING,
    "Thieves' Buckler": WORKING,
    "(rocket roll)": WORKING,
    "Enlarge": WORKING,
    "Calm": WORKING,
    "(rare-scroll split fire)": WORKING,
    "Hookshot": WORKING,
    "Magic Feather": WORKING,
    "Deku Staff": WORKING,
    "Displacing Knife": WORKING,
    "Golden Lance": WORKING,
    "Magic Hammer": WORKING,
    "Smash Hammer": WORKING,
    "Spear": WORKING,
}
COUNTS = Counter(STANDING.values())


def played(*, expected_to_pass):
    """The abilities that some test `plays`."""
    names = set()
    for file in HERE.glob("test_*.py"):
        for name, test in vars(import_module(f"{__package__}.{file.stem}")).items():
            marks = getattr(test, "pytestmark", []) if name.startswith("test_") else []
            if expected_to_pass == all(mark.name not in ("xfail", "skip", "skipif") for mark in marks):
                names.update(id for mark in marks if mark.args[:1] == ("it",) for id in mark.kwargs["ids"])
    return names


def those(standing):
    return {name for name in STANDING if STANDING[name] == standing}


def test_all_86_abilities_are_listed():
    assert len(FORUM) == 86
    assert sorted(STANDING) == sorted(ability["name"] for ability in FORUM)


def test_at_least_nine_in_ten_of_those_that_touch_a_battle_work():
    assert 10 * COUNTS[WORKING] >= 9 * (COUNTS[WORKING] + COUNTS[LEFT_AS_TEXT])


def test_every_ability_that_touches_a_battle_is_an_entry():
    assert set(ENTRIES) == those(WORKING) | those(LEFT_AS_TEXT)


def test_every_working_ability_is_played_by_a_test():
    assert those(WORKING) - played(expected_to_pass=True) == set()


def test_no_working_ability_has_a_test_that_is_expected_to_fail():
    assert those(WORKING) & played(expected_to_pass=False) == set()


def test_what_is_left_to_the_dm_is_in_a_note():
    assert [name for name in those(LEFT_AS_TEXT) if not ENTRIES[name].note] == []


def test_the_reference_gives_these_counts():
    reference = (HERE.parents[1] / "docs" / "abilities.md").read_text(encoding="utf-8")
    for standing, count in COUNTS.items():
        assert f"| {standing} | {count} |" in reference


@pytest.mark.parametrize("name", ENTRIES)
def test_every_entry_is_described_in_words(name):
    rules = describe(ENTRIES[name])
    assert rules and all(rule.text for rule in rules)
