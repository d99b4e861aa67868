import json
import re
from pathlib import Path
from random import Random

import msgspec
import pytest

from games.zurpg.management.commands.import_profile import preview
from rules.refusal import Refusal
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.content.entries import Enemy, Entry
from rules.zurpg.forum.fitting import as_enemy
from rules.zurpg.forum.markup import decode
from rules.zurpg.forum.reader import read_profile
from rules.zurpg.sheets.sheet import enemy_sheet
from rules.zurpg.text.describe import describe

PROFILES = {
    path.stem: path.read_text(encoding="utf-8")
    for path in sorted((Path(__file__).parents[2] / "profiles").glob("*.txt"))
}
STATS = "Ana\nPower: 20\nCourage: 20\nWisdom: 20\nHearts: 10/10\nMagic: 5/5\nAffinities: None\n\n"
WAYS_OF_SAVING = {
    "as it is": lambda text: text.encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "a title": lambda text: f"Re: My profile, part 2\n\n{text}".encode(),
    "wide spaces": lambda text: text.replace(" ", " \u00a0").replace(":", " :").encode(),
    "no blank lines": lambda text: re.sub(r"\n\s*\n", "\n", text).encode(),
    "double spacing": lambda text: text.replace("\n", "\n\n").encode(),
    "shouted labels": lambda text: re.sub(
        r"Power|Hearts|Rupees|Damage|dice|stats|box|\bpower|type-", lambda m: m[0].upper(), text
    ).encode(),
    "terminal colours": lambda text: f"\x1b[32m{text}\x1b[0m".encode(),
    "curly quotes": lambda text: text.replace("s' ", "s’ ").encode(),
}


def has(actual, expected):
    """Everything expected is there; there may be more keys."""
    if isinstance(expected, dict):
        return all(has(actual[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(has, actual, expected))
    return actual == expected


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_reads_as_its_json_says_however_it_was_saved(name, way):
    expected = json.loads((Path(__file__).parents[2] / "profiles" / f"{name}.json").read_bytes())
    read = preview(read_profile(decode(WAYS_OF_SAVING[way](PROFILES[name]))))
    for word in expected.pop("warns_about", ()):
        assert any(word in warning for warning in read["warnings"])
    assert has(read, expected), read
    assert [entry["kept_as_text"] for entry in read["entries"] if entry["kept_as_text"]] == []


def only_entry(text):
    (box,) = read_profile(STATS + text).profile.boxes
    return box.entry


def test_attacks_bonuses_and_simple_effects_work_and_the_rest_is_kept():
    entry = only_entry(
        "Storm Glaive (Equipped)\n- SELL VALUE: 1,250 Rupees\n- REQUIREMENTS: Two-Handed\n- Hearts: +6/6\n"
        "- Attack Dice & Defense Dice: +3\n- Initiative: +0d2\n"
        "- Defense Dice: +5 (against Spot Checks only)\n"
        "- Flurry:\n- COSTS: 2 Magic\n- CHARGE: 1 action\n"
        "- Roll your Power +3 dice vs. targets' Wisdom -4 dice * 3\n"
        "- Damage: 8\n- EFFECT 1: Target gets Burned and Bleeding x2.\n"
        "EFFECT 2: Target gets Shield unless it is raining."
    )
    assert [rule.text for rule in describe(entry)] == [
        "Melee attack: Power +3 dice against Wisdom −4 dice, 8 damage, whatever the margin, "
        "rolled 3 times. On a hit, "
        "the target gets Burned and Bleeding ×2. First takes 1 action of charging. Costs 2 Magic.",
        "+6 Hearts, +3 Attack Dice, +3 Defense Dice, +2 sides on the Initiative die.",
        "Defense Dice: +5 (against Spot Checks only)\nEFFECT 2: Target gets Shield unless it is raining.",
    ]
    assert (entry.kind, entry.hands, entry.price) == ("weapon", 2, 2500)


@pytest.mark.parametrize(
    ("hearts", "points", "base", "asks"),
    [
        ("17/12 (+5)", "0/75", 12, False),
        ("17/17 (+0)", "0/75", 12, False),
        ("9/12 (+5)", "0/74", 12, False),
        ("17/17 (+0)", "0/99", 17, True),
    ],
)
def test_hearts_are_read_in_the_way_that_makes_the_points_add_up(hearts, points, base, asks):
    stats = f"power=21 courage=21 wisdom=21 hearts={hearts} magic=0/0"
    text = f"[stats name=A {stats} stat-points={points} heart-containers=5][/stats]"
    read = preview(read_profile(text))
    assert (read["hearts"], read["carried_over"]) == (base, {})
    assert any("check it" in warning for warning in read["warnings"]) == asks


def test_bonuses_that_nothing_explains_are_carried_over():
    assert preview(read_profile(PROFILES["veteran-page-text"]))["carried_over"] == {
        "attack_dice": 5,
        "defense_dice": 5,
        "magic": 10,
    }
    assert preview(read_profile(PROFILES["geared-bbcode"]))["carried_over"] == {}


@pytest.mark.parametrize(
    "text",
    [
        "Crab\n[enemy Power=9 Courage=7 Wisdom=3 Hearts=8/8 Magic=0/0 Armor=6]\n"
        "[box=Shell][b]Armor[/b]: +4[/box]\nDrop: 1,050 Rupees, Bomb",
        "Crab\n- Power: 9\n- Courage: 7\n- Wisdom: 3\n- Hearts: 8/8\n- Magic: 0/0\n- Armor: 6\n\n"
        "Shell\n- Armor: +4\nDrops: 1,050 Rupees, Bomb",
    ],
)
def test_an_enemys_totals_already_count_its_abilities(text):
    enemy = as_enemy(read_profile(text))
    assert (enemy.name, enemy.stats["power"], enemy.rupees, enemy.drops) == ("Crab", 9, 1050, ("Bomb",))
    assert enemy_sheet(enemy).sum("armor").total == 6


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Dear diary", "no line for Power, Courage, Wisdom or Hearts"),
        ("x" * 1_000_001, "at most 1 MB"),
        (STATS + "[list]" * 5000, "nests its tags"),
        (STATS + "[box=a]" * 5000, "nests its tags"),
        ('{"game": "zurpg", "format": 2, "character": {"novelty": 1}}', "newer version"),
        ('{"a":' + "[" * 100_000, "not a character exported"),
        ('```json\n{"game": "zurpg", "format": 1}\n```', "other text around it"),
    ],
    ids=["prose", "long", "lists", "boxes", "newer", "json", "fenced"],
)
def test_what_is_no_profile_is_refused_with_the_cause(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_profile(text)


@pytest.mark.parametrize("seed", range(20))
def test_no_mangling_of_a_profile_crashes_the_reader(seed):
    chance = Random(seed)
    scraps = [piece for text in PROFILES.values() for piece in re.split(r"(?<=[\]\n:])", text)]
    scraps += [
        "9" * 5000,
        "-0",
        "\0",
        "[",
        "]",
        "&#0;",
        "&#55296;",
        "&#2;",
        "=",
        "٣",
        "x" * 3000,
        "(99) ",
        "\n\n",
        "Fire Bonus: x",
    ]
    scraps += [
        "\nAmount: 0\n",
        "\nCOST: 99\n",
        "\nSITE DATA: e30=\n",
        "\nEFFECT: You get Heatwave\n",
        "\nArmor: +99\n",
        "\n:\n",
    ]
    for _ in range(100):
        pieces = re.split(r"(?<=[\] \n])", chance.choice(list(PROFILES.values())))
        for _ in range(chance.randint(1, 15)):
            at = chance.randrange(len(pieces) + 1)
            pieces[at : at + chance.randint(0, 2)] = chance.choices(scraps, k=chance.randint(0, 3))
        try:
            reading = read_profile("".join(pieces))
        except Refusal:
            continue
        json.dumps(preview(reading))
        for box in reading.profile.boxes:  # what is read must be fit to store and to load again
            describe(msgspec.convert(msgspec.to_builtins(box.entry), Entry))
            assert faults_in(box.entry) == []
        assert faults_in(msgspec.convert(msgspec.to_builtins(as_enemy(reading)), Enemy)) == []


@pytest.mark.parametrize(("ending", "attacks"), [("Power dice (if it rains)", 1), ("Luck dice", 0)])
def test_a_roll_that_is_not_read_in_full_is_kept_and_warned_of(ending, attacks):
    line = f"Roll your Power dice vs. targets' {ending}"
    read = preview(read_profile(f"{STATS}Club\n- {line}"))
    assert (len(read["entries"][0]["attacks"]), read["entries"][0]["kept_as_text"]) == (attacks, line)
    assert any(line in warning for warning in read["warnings"])


ROLL = "Roll your Power dice vs. targets' Power dice"
DICE = "[dice type-a=Power type-b=Power]"
TAG = "[stats name=Bo power=23 courage=9 wisdom=9 hearts=9/9 magic=0/0]"


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        (f"Sword (Equipped)\n- DESCRIPTION: Old.\nIt shines so brightly!\n- Slash:\n- {ROLL}", {"Sword": ["+0"]}),
        (
            f"Sword\n- DESCRIPTION: Old.\nOnly works at night\nStab:\n{ROLL}\nThump!\n{ROLL}",
            {"Sword": ["+0", "+0"]},
        ),
        (
            f"Club\n- {ROLL}\n\nIt is heavy.\n\nMr. Stabby Jr.\n- {ROLL}",
            {"Club": ["+0"], "Mr. Stabby Jr.": ["+0"]},
        ),
        (f"Club\n- {ROLL}\n\nSong: Storms\n- {ROLL}", {"Club": ["+0"], "Song: Storms": ["+0"]}),
        (f"Club\n- {ROLL}\nLucky Coin\nA coin of luck.", {"Club": ["+0"], "Lucky Coin": []}),
        (f"Spells\n- None\n\nClub\n- {ROLL}\n- IF SUCCESS: Damage: +3", {"Club": ["+3"]}),
        (f"Club\n- {ROLL}\n- Damage: +4 (Fire)", {"Club": ["+4"]}),
        (f"Club\n- {ROLL}\n- Fire Bonus:\n- Damage: +6", {"Club": ["+0"]}),
        (f"[box=[url=https://example.test]Sword[/url] (Equipped)]{DICE} Damage: +4[/box]", {"Sword": ["+4"]}),
        ("[box=Bomb [x3]][/box][box=Tool][/box][box=( 4 ) Mend][/box]", {"Bomb [x3]": [], "Tool": [], "Mend": []}),
        (f"[box=Inventory][list][*][box=Sling]{DICE}[/box][/list][/box]", {"Sling": ["+0"]}),
    ],
)
def test_each_attack_goes_to_the_item_that_it_stands_under(text, entries):
    read = preview(read_profile(STATS + text))["entries"]
    assert {entry["name"]: [attack["damage"] for attack in entry["attacks"]] for entry in read} == entries


@pytest.mark.parametrize(
    "text",
    [
        f"{TAG}\nFire,\nWater\n[/stats]",
        f"Power: a memoir\n{TAG}Fire, Water[/stats]",
        f"{TAG.replace('Bo', '[url=https://example.test]Bo[/url]')}Fire and Water[/stats]",
        f"[box=Bo]{TAG.replace('name=Bo ', '')}[color=red]Fire[/color] / Water[/stats][/box]",
        "Bo\nPower: 23\nCourage: 9\nWisdom: 9\nHearts: 9/9\nMagic: 0/0\nAffinities:\nFire\nWater",
    ],
)
def test_the_block_reads_the_same_whatever_stands_around_it(text):
    read = preview(read_profile(text))
    assert (read["name"], read["power"], read["affinities"], read["entries"]) == ("Bo", 23, ["Fire", "Water"], [])


def test_an_edited_export_with_a_null_character_is_refused():
    stats = dict.fromkeys(("power", "courage", "wisdom", "hearts", "magic"), 1)
    with pytest.raises(Refusal, match="null character"):
        read_profile(json.dumps({"game": "zurpg", "format": 1, "character": {"name": "A\0", "stats": stats}}))
