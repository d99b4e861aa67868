"""What a profile says of an action's reach, targets and cost, and what becomes of files that are not UTF-8."""

from pathlib import Path

import msgspec
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from games.zurpg.management.commands.import_profile import preview
from rules.refusal import Refusal
from rules.words import label
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.content.entries import Entry
from rules.zurpg.forum.fitting import as_enemy
from rules.zurpg.forum.kinds import with_kind
from rules.zurpg.forum.markup import decode
from rules.zurpg.forum.reader import read_profile
from rules.zurpg.language.terms import KINDS
from rules.zurpg.language.terms import STATS as EVERY_STAT
from rules.zurpg.sheets.sheet import enemy_sheet

PROFILES = Path(__file__).parents[2] / "profiles"
STATS = "Ana\nPower: 20\nCourage: 20\nWisdom: 20\nHearts: 10/10\nMagic: 5/5\nAffinities: None\n\n"
ROLL = "Roll your Power dice vs. targets' Power dice"


def box(*lines, title="Thing"):
    reading = read_profile(STATS + "\n- ".join([title, *lines]))
    (only,) = reading.profile.boxes
    return only.entry, reading.warnings


@pytest.mark.parametrize(
    ("lines", "reach", "targets"),
    [
        ([ROLL], "melee", "one"),
        (["REQUIREMENTS: Two-Handed, Ranged", ROLL], "ranged", "one"),
        ([ROLL, "REQUIREMENTS: Ranged"], "ranged", "one"),
        ([f"{ROLL}. This is a ranged attack."], "ranged", "one"),
        ([f"{ROLL} (ranged, two targets)"], "ranged", 2),
        ([ROLL, "Ranged attack"], "ranged", "one"),
        (["Range: Ranged", "Targets: All enemies", ROLL], "ranged", "all"),
        (["DESCRIPTION: Made of yew. It is a ranged weapon.", ROLL], "ranged", "one"),
        (["Roll your Wisdom vs. all enemies’ Courage."], "melee", "all"),
        (["Roll your Wisdom dice vs. all targets' Courage dice"], "melee", "all"),
        (["Roll your Wisdom against each enemy's Courage"], "melee", "all"),
        (["Roll your Wisdom vs. the Courage of every foe"], "melee", "all"),
        (["Roll your Wisdom vs. up to 3 targets' Courage"], "melee", 3),
        (["Roll your Wisdom vs. an enemy's Courage"], "melee", "one"),
        ([ROLL, "EFFECT: Hits all enemies."], "melee", "all"),
        ([ROLL, "Targets: 4"], "melee", 4),
    ],
)
def test_an_attack_reaches_and_is_aimed_as_the_profile_says(lines, reach, targets):
    entry, warnings = box(*lines)
    (action,) = entry.actions
    aimed = action.count if action.targets == "several" else action.targets
    assert (action.attack.reach, aimed, entry.note, warnings) == (reach, targets, "", [])


def test_an_aim_under_one_attack_is_not_the_others():
    entry, _ = box("Stab:", ROLL, "Throw:", "Ranged", ROLL, "Sweep:", ROLL, "Targets: all enemies")
    aims = [(action.name, action.attack.reach, action.targets) for action in entry.actions]
    assert aims == [("Stab", "melee", "one"), ("Throw", "ranged", "one"), ("Sweep", "melee", "all")]


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ([ROLL, "Becomes ranged at full Hearts"], "does not change how it is aimed"),
        ([ROLL, "Fire Bonus:", "Targets: All enemies"], "does not change how it is aimed"),
        ([ROLL, "COSTS: 2 Magic per target"], "2 Magic per target"),
        ([ROLL, "Targets: All allies"], "cannot be aimed as the profile says"),
    ],
)
def test_an_aim_or_cost_that_is_not_read_is_kept_and_warned_of(lines, words):
    entry, warnings = box(*lines)
    (action,) = entry.actions
    assert (action.attack.reach, action.targets, action.magic) == ("melee", "one", 0)
    assert lines[-1] in entry.note
    assert any(words in warning for warning in warnings)


def test_a_bow_or_a_spell_that_does_not_say_it_is_ranged_is_warned_of():
    assert "so it is melee" in box("COST: 2", ROLL.replace("Power", "Wisdom"))[1][0]
    assert "so it is melee" in box(ROLL, title="Yew Longbow")[1][0]


@pytest.mark.parametrize(
    ("lines", "targets"),
    [
        (["EFFECT: Target gets Burned."], "enemy"),
        (["EFFECT: Target gets -2 Armor."], "enemy"),
        (["EFFECT: Target gets Shield."], "one"),
        (["Targets: All allies", "EFFECT: Restores 3 Hearts"], "all"),
        (["EFFECT: You get Shield."], "self"),
    ],
)
def test_an_effect_with_no_roll_is_aimed_at_the_side_that_it_is_meant_for(lines, targets):
    assert box(*lines)[0].actions[0].targets == targets


def test_healing_under_an_attack_does_not_go_to_the_enemy():
    entry, _ = box(ROLL, "EFFECT: Restores 2 Hearts")
    assert (entry.actions[0].effects, entry.note) == ((), "EFFECT: Restores 2 Hearts")


@pytest.mark.parametrize("sentence", ["Restores 0 Hearts", "Target gets +0 Power", "You start with Regen x0"])
def test_an_effect_that_would_do_nothing_stays_text(sentence):
    entry, _ = box(f"EFFECT: {sentence}")
    assert (entry.actions, entry.triggers, entry.note) == ((), (), f"EFFECT: {sentence}")


GIFTS = [status.name for status in COMMON.values()] + ["Regen x3", "Bleeding x99", "Magic Regen x0"]
GIFTS += [f"{amount} {label(stat)}" for stat in EVERY_STAT for amount in ("+2", "-99", "+0")]
EFFECTS = st.builds(
    "EFFECT: {} {}{}".format,
    st.sampled_from(["Target gets", "You get", "Inflicts", "You start with"]),
    st.lists(st.sampled_from(GIFTS), min_size=1, max_size=2).map(" and ".join),
    st.sampled_from(["", " for 2 rounds", " for 99 rounds"]),
)
OTHERS = [
    ROLL,
    "Bite:",
    "Bite 3:",
    "Damage: none",
    "Neutral Damage: 0",
    "Targets: all allies",
    "Targets: 3",
    "Ranged",
]
OTHERS += ["Targets: all enemies", "DURATION: 99 rounds", "COST: 999", "CHARGE: 20", "EFFECT: Restores 5 Magic"]


@seed(1)
@settings(max_examples=200, deadline=None, database=None)
@given(
    st.lists(EFFECTS | st.sampled_from(OTHERS), max_size=8),
    st.sampled_from([kind for kind in KINDS if kind != "spell"]),
)
def test_whatever_is_read_can_be_stored_and_every_part_of_it_plays(lines, kind):
    entry, _ = box(*lines, title="Thing (Equipped)")
    for each in (entry, with_kind(entry, kind)):
        assert faults_in(msgspec.convert(msgspec.to_builtins(each), Entry)) == []


def test_a_spell_is_read_with_its_affinity_cost_and_requirements():
    entry, _ = box("Affinity: Fire", "Magic Cost: 4", "REQUIREMENTS: 15 Wisdom", ROLL)
    assert (entry.kind, entry.affinity, entry.actions[0].magic) == ("spell", "fire", 4)
    assert (entry.requires, entry.note) == ({"wisdom": 15}, "")


def test_an_old_enemy_post_keeps_its_name_initiative_and_attacks():
    text = (PROFILES / "old-enemy-tag.txt").read_text(encoding="utf-8")
    toad = as_enemy(read_profile(f"{text}[b]Belly Flop[/b]:\n{ROLL}\nDamage: +2\nIt smells."))
    assert (toad.name, str(toad.initiative), toad.text) == ("Brackwater Toad", "1d5", "Level: 3 It smells.")
    attacks = {each.name: each.actions[0].attack.damage for each in toad.abilities}
    assert attacks == {"Tongue Lash": "+0", "Belly Flop": "+2"}


@pytest.mark.parametrize("above", ["Toad (Lv. 3)", "Toad - Level 3", "Toad\nLevel: 3"])
def test_a_level_is_no_part_of_a_name(above):
    reading = read_profile(STATS.replace("Ana", above))
    assert (reading.profile.name, "3" in reading.description) == ("Toad", True)


def test_an_enemy_has_the_stated_totals_whatever_its_abilities_give():
    boxes = "".join(f"[box=Hide {n} (Equipped)]Armor: +2\nPower: +1[/box]" for n in range(2))
    sheet = enemy_sheet(as_enemy(read_profile(f"[enemy Power=9 Courage=7 Wisdom=3 Hearts=8/8 Armor=5]{boxes}")))
    assert (sheet.sum("power").total, sheet.sum("armor").total) == (9, 5)


def test_the_preview_counts_what_a_built_in_race_gives():
    assert preview(read_profile(STATS.replace("5/5", "7/5 (+2)") + "Race: Hylian"))["carried_over"] == {}


def test_one_foreign_byte_is_refused_with_its_place_and_what_to_do():
    with pytest.raises(
        Refusal, match=r"line 2 has the byte 0x93 at column 10, after “She said ”\. Save it as UTF-8"
    ):
        decode((PROFILES / "refused" / "stray-byte.txt").read_bytes())


@pytest.mark.parametrize(
    ("data", "place"),
    [
        ("Ana’s".encode("utf-16"), "line 1 has the byte 0xFF at column 1"),
        ("Ana’s".encode("utf-16-le"), "line 1 has the byte 0x00 at column 2"),
        ("Ana\r\nRéed".encode("cp1252"), "line 2 has the byte 0xE9 at column 2"),
        ("Éa".encode("utf-8-sig") + b"\xe9", "line 1 has the byte 0xE9 at column 3"),
    ],
)
def test_a_file_that_is_not_utf_8_is_never_guessed_at(data, place):
    with pytest.raises(Refusal, match=place):
        decode(data)
