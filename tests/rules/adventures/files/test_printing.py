import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from rules.adventures.faults import faults_in
from rules.adventures.files.printing import printed, with_plain_keys
from rules.adventures.files.reading import OwnEntry, Reading, read
from rules.adventures.model import Adventure
from rules.games import GAMES
from tests.rules.adventures.dungeons import FINISH, adventure, door, thing
from tests.rules.adventures.files.samples import TOWER

_AWKWARD = [*"\"'\\\n\r\t #[]{}=.,\x01\x08\x1b\x7f\x85\u2028\ufeffé😀a", '"""', "'''", "\r\n", "\\\n", "\\u0041"]
_PIECES = st.sampled_from(_AWKWARD) | st.characters(codec="utf-8", exclude_characters="\0")
_WORDS = st.lists(_PIECES, min_size=1, max_size=8).map("".join)
NAMES = _WORDS.filter(str.strip)  # the editor takes no name of only spaces, and nor does a file
TEXTS = st.just("") | _WORDS | _WORDS.map(lambda words: words * 30)


@st.composite
def readings(draw, game):
    rules = GAMES[game].content
    keys = st.lists(NAMES, min_size=3, max_size=3, unique=True)
    rooms, (key, mark, person), (foe, item, _) = draw(keys), draw(keys), draw(keys)

    def some(**parts):
        return draw(st.fixed_dictionaries({}, optional=parts))

    def own(is_wanted):
        content = draw(st.sampled_from([each for each in rules.built_in().values() if is_wanted(each)]))
        return OwnEntry(structs.replace(content, text=draw(TEXTS)), draw(st.sampled_from(["", "keese"])))

    def a_thing():
        phase = {"foe": foe, "at_or_below": draw(st.floats(1e-9, 1)), **some(text=TEXTS, add=st.just({foe: 1}))}
        riddle = {"question": draw(NAMES), "answers": [draw(NAMES)], **some(hints=st.lists(TEXTS, max_size=3))}
        trial = draw(st.sampled_from([{}, {"riddle": riddle}, {"battle": {"foes": {foe: 2}, "phases": [phase]}}]))
        words = some(text=TEXTS, hint=TEXTS, ends=TEXTS, notes=TEXTS, voice=st.just(person), picture=NAMES)
        loot = st.sampled_from([{}, {"items": {item: 2}}, {"keepsake": draw(NAMES)}])
        return {"name": draw(NAMES), **trial, **words, **some(gives=st.just([key, mark]), loot=loot)}

    def a_room():
        place = some(at=st.tuples(st.integers(-9, 9), st.integers(-9, 9)), floor=st.integers(-2, 2))
        things = [a_thing() for _ in range(draw(st.integers(0, 2)))]
        return {"name": draw(NAMES), **some(text=TEXTS, notes=TEXTS), **place, "things": things}

    locks = {"needs": st.just([mark] * 20), "spends": st.just([key]), "tool": st.just(item)}
    whole = {
        **{"format": 1, "game": game, "title": draw(NAMES), "start": rooms[0], **some(story=TEXTS, notes=TEXTS)},
        "tokens": {key: some(name=NAMES), mark: {}},
        "people": {person: {"name": draw(NAMES), **some(notes=TEXTS)}},
        "rooms": {each: a_room() for each in rooms},
        "doors": [door(rooms[0], each, **some(text=TEXTS, one_way=st.booleans(), **locks)) for each in rooms[1:]],
    }
    entries = {
        foe: own(lambda each: rules.kind_of(each) == "enemy"),
        item: own(lambda each: rules.is_held(each, as_loot=True)),
    }
    return Reading(msgspec.convert(whole, Adventure), entries)


@pytest.mark.parametrize("game", ["zurpg", "skirmish"])
@settings(max_examples=40, deadline=None)
@given(data=st.data())
def test_whatever_is_printed_reads_back_the_same(game, data):
    reading = data.draw(readings(game))
    text = printed(reading)
    back = read(text.encode())
    assert (back.adventure, back.entries) == (reading.adventure, reading.entries)
    assert list(back.adventure.rooms) == list(reading.adventure.rooms)
    assert read(text.replace("\n", "\r\n").encode("utf-8-sig")).adventure == reading.adventure


@pytest.mark.parametrize("game", ["zurpg", "skirmish"])
def test_every_built_in_entry_could_travel_as_an_adventures_own(game):
    rules = GAMES[game].content
    entries = {key: OwnEntry(each) for key, each in rules.built_in().items() if rules.kind_of(each) != "hero"}
    back = read(printed(Reading(adventure({"hall": []}, game=game), entries)).encode())
    assert (back.entries, back.noticed) == (entries, ())


def test_a_printed_file_has_headings_short_lists_and_no_defaults_or_ids():
    stored = read(TOWER.encode()).adventure.with_ids(iter("abcd").__next__)
    text = printed(Reading(stored))
    assert 'story = """[rooms.fake]\nIt leans. # A lot."""\n' in text
    assert '\n\n[[rooms.foot.things]]\nname = "Open the chest"\ngives = ["key"]\n\n' in text
    assert text.endswith('\n\n[[doors]]\nbetween = ["foot", "the top"]\nspends = ["key"]\n')


def test_the_editors_random_keys_become_keys_made_from_names():
    talk = thing("Pull the lever", voice="person-0a1b2c3d", gives=["token-11111111", "token-22222222"])
    rooms = {
        "room-3fa9c2d1": {"name": "The Hall", "things": [talk]},
        "room-00000000": {"name": "リンク"},
        "hall": [FINISH],
    }
    doors = [door("room-3fa9c2d1", "hall", spends=["token-11111111"] * 2, needs=["token-22222222"])]
    tokens = {"token-11111111": {"name": "Small Key"}, "token-22222222": {}}
    plain = with_plain_keys(adventure(rooms, doors, tokens, people={"person-0a1b2c3d": {"name": "Old Zoë"}}))
    assert (plain.start, list(plain.rooms), list(plain.people)) == (
        "hall-2",
        ["hall-2", "room", "hall"],
        ["old-zoe"],
    )
    assert (plain.doors[0].spends, plain.doors[0].needs) == (("small-key",) * 2, ("pull-the-lever",))
    assert not list(faults_in(plain, GAMES["zurpg"], {}))
