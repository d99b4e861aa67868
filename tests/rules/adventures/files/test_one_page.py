import json
import random

import pytest

from rules.adventures.checking.checker import check
from rules.adventures.files.printing import printed
from rules.adventures.files.reading import read
from rules.adventures.layout import direction
from tests.rules.adventures.files.samples import one_page, open_file, why_refused

HALLS = """
       3
      aaa   bbb
 ccc6+aaa1+0bbb
 ccc  aaa   bbb
       5     7
       +     +
 dd4+++++++++++8
 dd    9
       +
      eee
      eee3
"""
NOTES = {
    "a": "A gate with a keyhole on the southern wall.",
    "b": "A crate holds a bone key.",
    "c": "A statue of a hen.",
    "d": "Rubble hides some gold.",
}


def imported(*arguments, **more):
    reading = open_file(one_page(*arguments, **more)).reading
    verdict = check(reading.adventure)
    assert (verdict.finishable, verdict.can_get_stuck, verdict.unreachable) == (True, False, [])
    assert read(printed(reading).encode()).adventure == reading.adventure
    return reading.adventure


def ways_from(adventure, key):
    """Each door of a room, and the key of the room beyond, by its direction."""
    doors = [(door, door.beyond(key)) for door in adventure.doors if key in door.between]
    return {direction(adventure.rooms[key], adventure.rooms[far]): (door, far) for door, far in doors}


def test_chambers_become_rooms_where_they_lay_and_corridors_become_doors_or_junctions():
    halls = imported(HALLS, NOTES)
    assert (halls.title, halls.story, halls.start) == ("Halls of Hush", "Nobody comes.", "entrance")
    assert sorted(room.at for room in halls.rooms.values()) == [
        *[(-1, 0), (-1, 1)],
        *[(0, 0), (0, 1), (0, 2)],
        *[(1, 0), (1, 1)],
    ]
    assert len({room.name for room in halls.rooms.values()}) == len(halls.doors) == 7
    junction = ways_from(halls, "entrance")["South"][1]
    assert set(ways_from(halls, junction)) == {"North", "East", "South", "West"}


def test_a_secret_door_has_a_hint_and_notes_keep_their_words():
    halls = imported(HALLS, NOTES)
    secret, beyond = ways_from(halls, "entrance")["West"]
    assert [door for door in halls.doors if door.hint] == [secret]
    assert (halls.rooms[beyond].name, halls.rooms[beyond].text.splitlines()[-1]) == ("The Statue Room", NOTES["c"])
    assert NOTES["d"] not in halls.rooms["ruined-room"].text, "What is hidden is not read out at the door."
    assert [thing.text for thing in halls.rooms["ruined-room"].things] == [NOTES["d"]]


def test_a_keyhole_a_portcullis_a_bar_and_stairs_all_play():
    halls = imported(HALLS, NOTES)
    givers = {token: (key, thing.name) for key, thing in halls.things() for token in thing.gives}
    gate, junction = ways_from(halls, "entrance")["South"]
    assert (gate.spends, givers["bone-key"][0]) == (("bone-key",), "storeroom")
    portcullis, _ = ways_from(halls, junction)["West"]
    assert givers[portcullis.needs[0]] == (junction, "Turn the winch by the west portcullis")
    barred, far = ways_from(halls, "storeroom")["South"]
    assert givers[barred.needs[0]] == ("storeroom", "Lift the bar from the south door")
    assert [(key, thing.name) for key, thing in halls.things() if thing.ends] == [(far, "Go down the stairs")]


def test_a_key_behind_its_own_gate_locks_nothing():
    halls = imported(" 3\naaa\naaa\n 5\nbbb\nbbb", {"a": NOTES["a"], "b": NOTES["b"]})
    assert not halls.doors[0].is_locked


def test_a_part_that_nothing_leads_to_gets_a_secret_door():
    reading = open_file(one_page("3\naa  bb1cc\naa  bb cc"), game="skirmish").reading
    assert (reading.adventure.game, check(reading.adventure).unreachable) == ("skirmish", [])
    assert "Nothing led to 1 part of it" in reading.noticed[0]


def test_whole_numbers_may_have_a_point():
    text = one_page(HALLS)
    assert open_file(text.replace('"w": 3', '"w": 3.0')).reading.adventure == open_file(text).reading.adventure


def maze(chance, side):
    rows = [[" "] * (5 * side) for _ in range(5 * side)]
    for number in range(side * side):
        x, y = 1 + 5 * (number % side), 1 + 5 * (number // side)
        is_a_chamber = number == 0 or chance.random() < 0.7
        for across, down in [(across, down) for across in range(3) for down in range(3)]:
            sign = chr(0x4E00 + number) if is_a_chamber else "+" if 1 in (across, down) else " "
            rows[y + down][x + across] = sign
        if x > 1 and chance.random() < 0.7:
            rows[y + 1][x - 2 : x] = chance.choice("0124567899"), "+"
        if y > 1 and chance.random() < 0.7:
            rows[y - 2][x + 1], rows[y - 1][x + 1] = "+", chance.choice("012456779")
    rows[0][2] = "3"
    return "\n".join(map("".join, rows))


@pytest.mark.parametrize("seed", range(20))
def test_any_drawn_dungeon_passes_the_checker_with_each_note_and_each_chamber_in_its_place(seed):
    sketch = maze(chance := random.Random(seed), 4)
    signs = sorted(filter(str.isalpha, set(sketch)))
    notes = {sign: f"{chance.choice(list(NOTES.values()))} {sign}" for sign in signs}
    rooms = imported(sketch, notes).rooms.values()
    at = {
        ord(sign) - 0x4E00: room.at
        for sign, note in notes.items()
        for room in rooms
        if note in room.text or note in [thing.text for thing in room.things]
    }
    assert len(at) == len(signs)
    for first, second in [(first, second) for first in at for second in at]:
        assert (first % 4 < second % 4) == (at[first][0] < at[second][0])
        assert (first // 4 < second // 4) == (at[first][1] < at[second][1])


def _rect(x=0, y=0, w=2, h=2):
    return {"x": x, "y": y, "w": w, "h": h}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{\n"rects": [\n', "Line 3, column 1: This JSON is broken. It stops too soon."),
        ('{\n"title": "A"\n"rects": []}', "Line 3, column 1: This JSON is broken. Expecting ','"),
        ('{"name": "Tamsin"}', "not an export of One Page Dungeon"),
        ("[1]", "not an export of One Page Dungeon"),
        ('{"rects":' + "[" * 100_000, "nests far deeper"),
        ('{"rects": [\n{"x": 0, "y": 0, "w": 2, "h": 2},\n{"x": 0, "y": 0,\n"w": -1}]}', "Line 4 (rects no. 2 w)"),
        (json.dumps({"rects": []}), "a list of at least 1"),
        (json.dumps({"rects": [_rect(h=1)]}), "None of these is a chamber"),
        (json.dumps({"rects": [_rect(w=999, h=999)]}), "at most 200,000 squares"),
        (json.dumps({"rects": [{}] * 6001}), "at most 6,000 of these"),
        (json.dumps({"rects": [_rect(x=3 * n) for n in range(601)]}), "at most 600 rooms"),
        (one_page(HALLS, doors=[{"x": 0, "y": 0, "dir": {"x": 1, "y": 1}}]), "A door faces north, east, south"),
        (one_page(HALLS, notes={"a": "\ud800"}), "cannot hold the character \\ud800"),
    ],
    ids=lambda value: value[:20],
)
def test_odd_or_broken_json_is_refused_with_its_cause(text, cause):
    assert cause in why_refused(text, "dungeon.json")
