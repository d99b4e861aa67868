"""Routes through an adventure, and parties sent along them."""

from random import Random

import pytest
from msgspec import structs

from rules.adventures import route_finding, routes
from rules.adventures.checking.checker import check
from rules.adventures.model import Door, Thing
from rules.adventures.play import Play, Progress
from rules.dice import QuickDice
from rules.game import Entrant
from rules.games import GAMES
from rules.refusal import Refusal
from tests.rules.adventures.dungeons import FINISH, adventure, door, drawn, thing, wings

FINDERS = [route_finding.shortest, route_finding.everything]
CASTS = {"zurpg": ("Tamsin", "stalfos-knight", "Hearts"), "skirmish": ("Bram", "bandit", "SP")}


def names(route):
    return [what.name or what.beyond(room) for room, what in route]


def is_legal_and_ends(dungeon, route):
    play, seen = Play(dungeon, Progress()), {dungeon.start}
    for room, what in route:
        assert room in seen
        if isinstance(what, Door):
            assert (what.leads_from(room), play.why_not_open(what), play.tool_wanted(what)) == (True, None, "")
            play.open(what)
            seen.add(what.beyond(room))
        else:
            assert play.why_not_do(what) is None
            play.succeed(what)
    return any(isinstance(what, Thing) and what.ends for _, what in route)


@pytest.mark.parametrize("find", FINDERS)
def test_a_legal_route_is_found_exactly_when_the_checker_says_that_there_is_one(find):
    for seed in range(200):
        dungeon = drawn(Random(seed))
        if check(dungeon).finishable:
            assert is_legal_and_ends(dungeon, find(dungeon)), seed
        else:
            with pytest.raises(Refusal, match="No order of doors and things reaches an ending"):
                find(dungeon)


@pytest.mark.parametrize("find", FINDERS)
def test_a_route_is_found_through_66_rooms_and_16_locked_doors(find):
    dungeon = wings(1, 1)
    assert is_legal_and_ends(dungeon, find(dungeon))


def test_the_shortest_leaves_out_what_the_other_does_and_neither_wastes_the_key():
    rooms = {
        "hall": [thing("Take the key", gives=["key"]), thing("Read the sign"), thing("Sit", rest=True)],
        "closet": [thing("Broom")],
        "gallery": [thing("Bats", on_entry=True)],
        "stair": [],
        "porch": [thing("Trap", on_entry=True)],
        "lair": [FINISH, thing("Hoard")],
    }
    doors = [door("hall", "closet", spends=["key"]), door("hall", "gallery"), door("gallery", "stair")]
    doors += [door("stair", "porch"), door("hall", "porch"), door("porch", "lair", spends=["key"])]
    dungeon = adventure(rooms, doors)
    assert names(route_finding.shortest(dungeon)) == ["Sit", "Take the key", "porch", "Trap", "lair", "Finish"]
    assert names(route_finding.everything(dungeon)) == [
        *(
            "Take the key",
            "Read the sign",
            "Sit",
            "gallery",
            "Bats",
            "stair",
            "porch",
            "Trap",
            "lair",
            "Hoard",
            "Finish",
        )
    ]


def sent(game, *things, parties=4, heroes=2, sheet=None):
    rules, (hero, _, _) = GAMES[game], CASTS[game]
    entries = rules.content.built_in()
    sheet = sheet or rules.content.hero_sheet(next(each for each in entries.values() if each.name == hero))
    party = [Entrant(f"c{n}", "party", sheet) for n in range(heroes)]
    route = route_finding.everything(adventure({"hall": [*things, FINISH]}))
    return routes.run(routes.journeys(rules, route, entries, [party]), parties)


def shape(stop, pool):
    return stop.left[pool] / stop.arrived


@pytest.mark.parametrize("game", CASTS)
def test_wounds_carry_on_until_a_rest(game):
    _, foe, pool = CASTS[game]
    fight = thing("Fight", battle={"foes": {foe: 2}})
    stops = sent(game, fight, thing("Camp", rest=True), fight).stops
    assert (shape(stops[0], pool), shape(stops[1], pool) < 1, shape(stops[2], pool)) == (1, True, 1)


@pytest.mark.parametrize("game", CASTS)
def test_every_party_finishes_or_falls_somewhere_and_a_long_way_wears_it_down(game):
    fight = thing("Fight", battle={"foes": {CASTS[game][1]: 2}})
    short, long = sent(game, fight, parties=6), sent(game, *[fight] * 12, parties=6)
    assert long.wins + sum(stop.lost for stop in long.stops.values()) == 6
    assert short.wins > long.wins


@pytest.mark.parametrize(("game", "kind"), [("zurpg", "power"), ("skirmish", "speed")])
def test_a_check_that_the_way_needs_does_its_harm_three_times_and_another_once(game, kind):
    def lost(**more):
        hopeless = thing("Heave", check={"kind": kind, "number": 999}, harm=1, **more)
        return 1 - shape(sent(game, hopeless, thing("Camp", rest=True), parties=1).stops[1], CASTS[game][2])

    once = lost()
    assert (once > 0, lost(gives=["lever"]), lost(on_entry=True)) == (
        True,
        pytest.approx(3 * once),
        pytest.approx(2 * once),
    )


def test_a_party_can_be_lost_to_a_trap():
    tally = sent("zurpg", thing("Pit", on_entry=True, check={"kind": "power", "number": 999}, harm=99), parties=2)
    assert (tally.wipes, tally.stops[0].lost) == (2, 2)


@pytest.mark.parametrize("game", CASTS)
def test_what_is_used_up_stays_so_even_after_a_rest(game):
    rules = GAMES[game]
    key, hero = {"zurpg": ("bomb", "Tamsin"), "skirmish": ("healing-draught", "Bram")}[game]
    entries = rules.content.built_in()
    sheet = rules.content.hero_sheet(next(each for each in entries.values() if each.name == hero))
    if game == "zurpg":
        sheet = rules.content.having(structs.replace(sheet, holdings=()), entries[key])
    else:
        sheet = structs.replace(sheet, items=(structs.replace(sheet.items[0], item=entries[key]),))
    camp, traveller = rules.camp, Entrant("c1", "party", sheet)
    (left,) = camp.use_tool([traveller], "c1", entries[key], None, QuickDice(Random(0))).left
    traveller = camp.after(traveller, left)
    rested = structs.replace(traveller, condition=camp.rested(camp.moved_on(traveller.condition)))
    assert "has none to use" in camp.why_not_use_tool([rested], "c1", entries[key])


def test_a_route_counts_how_often_each_phase_came():
    phases = [{"foe": "keese", "falls": True, "add": {"keese": 1}}, {"round": 99}]
    assert sent("zurpg", thing("Bats", battle={"foes": {"keese": 1}, "phases": phases})).stops[0].phases == {0: 4}
