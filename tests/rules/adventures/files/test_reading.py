import tomllib

import pytest

from rules.adventures.files.places import places
from rules.adventures.files.reading import MOST_BYTES, read
from tests.rules.adventures.files.samples import ON_A_GRID, TOWER, WITH_ENTRIES, why_refused, with_picture
from tests.server import ROOT


def test_a_file_with_a_bom_and_windows_line_endings_reads_the_same():
    from_windows = read(TOWER.replace("\n", "\r\n").encode("utf-8-sig")).adventure
    assert from_windows == read(TOWER.encode()).adventure
    assert from_windows.story == "[rooms.fake]\nIt leans. # A lot."


@pytest.mark.parametrize(("encoding", "where"), [("utf-16", "line 1"), ("cp1252", "line 3 has the byte 0xE9")])
def test_a_file_that_is_not_utf_8_is_refused_with_the_place_and_the_cure(encoding, where):
    reason = why_refused(TOWER.encode(encoding))
    assert where in reason
    assert reason.endswith("Save it as UTF-8.")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('"The Foot"', '"The Foot', 13, "The quotes are not closed"),
        ('"The Foot"', "“The Foot”", 13, 'straight "quotes"'),
        ('"The Foot"', '"C:\\Maps"', 13, "A backslash in text is written twice"),
        ('A lot."""', "A lot.", 4, "The quotes are not closed"),
        ('[rooms."the top"]', "[rooms.foot]", 26, "This heading comes twice"),
        ('gives = ["key"]', 'gives = ["key"', 19, "lacks a comma or its closing ]"),
        ("round = 2", f"round = {'9' * 5000}", 22, "too many digits"),
        ('gives = ["key"]', f"gives = [0x{'f' * 5000}]", 17, "too many digits"),
        ("gives = ", "gives =\u00a0", 17, "an invisible character, U+00A0"),
        ("gives =", "givs =", 17, "There is no field “givs” here. Did you mean “gives”?"),
        ("falls = true", "fals = true", 23, "Did you mean “falls”?"),
        ("falls = true", 'falls = "yes"', 23, "This takes true or false, and it is the text “yes”"),
        ("keese = 2", "keese = 0", 21, "a whole number from 1 to 9,999, and it is 0"),
        ('"The Top"', f'"{"a" * 121}"', 27, "1 to 120 characters, and it is text of 121 characters"),
        ('"The Top"', "2026-01-01", 27, "it is a date or a time"),
        ('"The Top"', '"\\u0000"', 27, "cannot hold the character"),
        ('name = "A guard"\n', "", 19, "This needs “name”"),
        ('  "the top",', '  "the tap",', 33, "no room with the key “the tap”. Did you mean “the top”?"),
        ("keese = 2 }", "keese = 2, bomb = 1 }", 21, "and this takes an enemy"),
        ('ends = "It rings."', 'needs = ["key"]', 28, "a key is only spent"),
        ("falls = true", "falls = true, round = 3", 23, "A phase begins in one way"),
        ('gives = ["key"]', 'gives = ["key"]\nagain = true', 18, "cannot give a key or loot"),
        ('spends = ["key"]', "counter = 3", 35, "this door has no tool"),
        ("format = 1", "format = 2\nweather = true", 1, "newer format"),
        ('"zurpg"', '"chess"', 2, "This site has no game “chess”. The games are zurpg and skirmish"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_broken_file_names_its_line_and_its_cause(old, new, line, cause):
    assert old in TOWER
    reason = why_refused(TOWER.replace(old, new))
    assert reason.split()[1].rstrip(",:") == str(line)
    assert cause in reason


def test_several_faults_are_told_at_once_in_the_order_of_their_lines():
    reason = why_refused(TOWER.replace("spends", "spend").replace("gives", "give"))
    assert [line.split()[1] for line in reason.splitlines()] == ["17", "35"]


def test_an_empty_file_is_called_empty():
    assert why_refused("") == "This file is empty."


def _paths(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _paths(inner, (*path, key))


def test_the_places_of_a_file_are_exactly_those_that_tomllib_reads():
    odd = (
        "a.'b.c'.\"\\u0064\" = [[1.5, 2], [], [{ x = 07:32:00 }]] # ]\ne = '''it's ''''\nf = \"\"\"\\\"\"\"\"\"\n"
    )
    for text in (odd, TOWER, ON_A_GRID, *(file.read_text() for file in ROOT.glob("rules/*/content/*/*.toml"))):
        assert {(), *(path for path, _ in places(text))} == set(_paths(tomllib.loads(text)))


def test_ids_in_a_file_are_ignored():
    text = TOWER.replace('gives = ["key"]', 'gives = ["key"]\nid = "the-secret"') + 'id = "vault"'
    assert read(text.encode()).adventure == read(TOWER.encode()).adventure


def test_an_entrys_kind_comes_from_its_use():
    entries = read(WITH_ENTRIES.encode()).entries
    assert (entries["lure"].content.kind, entries["pike"].content.drops) == ("misc", ("Pike's Tooth",))
    assert entries["pike"].figure == "keese"
    assert [each.content.kind for each in read(ON_A_GRID.encode()).entries.values()] == ["enemy", "item", "map"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('kind = "weapon"\n', "", "Line 32 (entries.tooth.kind): This entry needs a “kind”"),
        (
            'kind = "weapon"',
            'kind = "hero"',
            "Line 34 (entries.tooth.kind): An entry cannot be of the kind “hero”",
        ),
        ("hands = 1\n", "", "Line 32 (entries.tooth): A weapon takes one hand or two"),
        ('"summon"', '"sumon"', "Line 30 (entries.pike.abilities.triggers.effects.do): There is no “sumon”. Did"),
        ('{ do = "summon" }', '{ do = "heal", hearts = 0 }', "Line 30 (entries.pike.abilities.triggers.effects"),
        ('figure = "keese"', "figure = 3", "Line 23 (entries.pike.figure): This takes text"),
    ],
)
def test_an_own_entry_is_checked_as_the_editor_checks_one(old, new, said):
    assert why_refused(WITH_ENTRIES.replace(old, new)).startswith(said)


def test_an_entry_that_names_what_nothing_has_is_read_and_remarked_on():
    waiting = 'triggers = [{ on = "dealt_damage", when = [{ is = "using", name = "%s" }], effects = [{ do = "heal", hearts = 1 }] }]'  # noqa: E501
    assert read((WITH_ENTRIES + waiting % "Jab").encode()).noticed == ()
    (said,) = read((WITH_ENTRIES + waiting % "Jabb").encode()).noticed
    assert said.startswith("Line 37")
    assert "Did you mean “Jab”" in said


@pytest.mark.parametrize("name", ["handouts/0123456789abcdef01234567.webp", "../secret_key", "/etc/passwd"])
def test_a_file_with_no_zip_can_name_no_picture(name):
    assert "A picture comes in a zip" in why_refused(with_picture(name))
    assert "A picture comes in a zip" in why_refused(ON_A_GRID.replace("rows =", f'picture = "{name}", rows ='))


@pytest.mark.parametrize(
    ("more", "limit"),
    [
        ("".join(f"[rooms.r{n}]\nname = 'A'\n" for n in range(599)), "at most 600 rooms"),
        ("[[rooms.foot.things]]\n" * 2998, "at most 3,000 things"),
        ("[[doors]]\n" * 2000, "at most 2,000 doors"),
        ("notes = " + "[" * 100_000, "nest at most 40 deep"),
        ("needs = [" + "1, " * 100_000, "at most 4,000 members"),
        ("a." * 100_000 + "a = 1", "nest at most 40 deep"),
        ("#" * MOST_BYTES, "at most 10 MB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_file_past_a_limit_is_refused_before_it_is_parsed(more, limit):
    assert limit in why_refused(f"{TOWER}{more}\nthis is not TOML")


def test_a_file_at_the_limit_of_rooms_is_read():
    more = "".join(f"[rooms.r{n}]\nname = 'A'\n" for n in range(598))
    assert len(read((TOWER + more).encode()).adventure.rooms) == 600
