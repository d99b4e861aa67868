"""Small files for tests: our TOML, zips, and dungeons in the shape of One Page Dungeon's exports."""

import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from rules.adventures.files.opening import opened
from rules.refusal import Refusal

TOWER = '''format = 1
game = "zurpg"
title = "The Café Tower"
story = """
[rooms.fake]
It leans. # A lot."""
start = "foot"

[tokens]
key = { name = "Small Key" }

[rooms.foot]
name = "The Foot"

[[rooms.foot.things]]
name = "Open the chest"
gives = ["key"]

[[rooms.foot.things]]
name = "A guard"
battle = { foes = { keese = 2 }, phases = [
  { round = 2, text = "More ] come." },
  { foe = "keese", falls = true },
] }

[rooms."the top"]
name = "The Top"
things = [{ name = "Ring the bell", ends = "It rings." }]

[[doors]]
between = [
  "foot",  # from here
  "the top",
]
spends = ["key"]
'''

WITH_ENTRIES = """format = 1
game = "zurpg"
title = "The Pond"
start = "bank"

[rooms.bank]
name = "The Bank"

[[rooms.bank.things]]
name = "Open the creel"
loot = { items = { lure = 1 } }

[[rooms.bank.things]]
name = "Wade in"
battle = { foes = { pike = 1 } }
ends = "The pond is calm."

[entries.lure]
name = "Lucky Lure"

[entries.pike]
name = "Old Pike"
figure = "keese"
stats = { power = 5, courage = 5, wisdom = 5, hearts = 5 }
drops = ["Pike's Tooth"]

[[entries.pike.abilities]]
name = "Shoal"
kind = "passive"
triggers = [{ on = "round_start", limit = { per = "round", shared = "side" }, effects = [{ do = "summon" }] }]

[entries.tooth]
name = "Pike's Tooth"
kind = "weapon"
hands = 1
actions = [{ name = "Jab", attack = {} }]
"""

ON_A_GRID = """format = 1
game = "skirmish"
title = "The Yard"
start = "yard"

[rooms.yard]
name = "The Yard"
things = [{ name = "Fight", battle = { foes = { goose = 1 }, map = "pen" }, loot.items.egg = 1, ends = "Honk." }]

[entries]
goose = { name = "Goose", traits = [{ trait = { name = "Peck" } }], weaknesses = ["fire"] }
egg = { name = "Golden Egg", sp = 5 }
pen = { name = "The Pen", rows = ["P..", "..F"] }
"""


def with_picture(name, text=TOWER, after='name = "The Foot"'):
    assert after in text
    return text.replace(after, f"{after}\npicture = {json.dumps(name)}")


def zipped(members, packing=ZIP_DEFLATED):
    with ZipFile(packed := BytesIO(), "w", packing) as zip:
        for name, content in members.items():
            zip.writestr(name, content)
    return packed.getvalue()


def open_file(content, name="file", game="zurpg"):
    return opened(BytesIO(content.encode() if isinstance(content, str) else content), name, game)


def why_refused(content, name="file"):
    with pytest.raises(Refusal) as refused:
        open_file(content, name)
    return refused.value.reason


def one_page(sketch, notes=(), **more):
    """A letter is a chamber's square, + a corridor's, and a digit a door of that type. The first 3 is at 0, 0.

    `notes` go by the chambers' letters.
    """
    squares = {
        (x, y): sign for y, row in enumerate(sketch.splitlines()) for x, sign in enumerate(row) if sign != " "
    }
    left, top = next((at for at, sign in squares.items() if sign == "3"), (0, 0))
    squares = {(x - left, y - top): sign for (x, y), sign in squares.items()}
    rects, doors, chambers = [], [], {}
    for (x, y), sign in squares.items():
        if sign.isalpha():
            rect = chambers.setdefault(sign, {"x": x, "y": y})
            rect |= {"w": x - rect["x"] + 1, "h": y - rect["y"] + 1}
            continue
        rects.append({"x": x, "y": y, "w": 1, "h": 1})
        if sign.isdigit():
            is_upright = (x, y - 1) in squares or (x, y + 1) in squares
            doors.append(
                {"x": x, "y": y, "dir": {"x": int(not is_upright), "y": int(is_upright)}, "type": int(sign)}
            )
    notes = [
        {"text": text, "ref": "1", "pos": {"x": chambers[sign]["x"] + 0.5, "y": chambers[sign]["y"] + 1}}
        for sign, text in dict(notes).items()
    ]
    whole = {"version": "1.2.4b", "title": "Halls of Hush", "story": "Nobody comes.", "columns": [], "water": []}
    return json.dumps(
        whole | {"rects": [*chambers.values(), *rects], "doors": doors, "notes": notes} | more, indent=1
    )
