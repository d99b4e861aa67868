"""Generated dungeons: their structure over many seeds, their themes, and the tuning of a small one."""

import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import count, groupby, pairwise, product
from os import environ

import pytest
from msgspec import structs

from rules.adventures import route_finding
from rules.adventures.checking.checker import check
from rules.adventures.checking.unattended import why_it_needs_a_dm
from rules.adventures.files.reading import read
from rules.adventures.generating import dungeons, orders, pacing, parties, plan
from rules.adventures.generating.orders import FEWEST_ROOMS, MOST_ROOMS, Order, themes_of
from rules.adventures.generating.stock import stock_of
from rules.adventures.generating.theme import theme_called
from rules.adventures.model import Thing
from rules.games import GAMES
from rules.refusal import Refusal
from ui.art.catalogue import drawings

BOTH = ["zurpg", "skirmish"]
SIZES = range(FEWEST_ROOMS, MOST_ROOMS + 1)
THEMES = [(game, theme) for game in BOTH for theme in themes_of(game)]


@cache
def many():
    asked = [Order(BOTH[n % 2], 100 * rooms + n, rooms) for rooms, n in product(SIZES, range(4))]
    return [(order, dungeons.untuned(order).with_ids(map(str, count()).__next__)) for order in asked]


def things(dungeon):
    return [thing for _, thing in dungeon.things()]


def test_each_has_the_rooms_that_were_asked_for_on_neighbouring_squares_and_none_is_empty_or_like_another():
    for order, dungeon in many():
        rooms = dungeon.rooms.values()
        for part in ("name", "text", "at"):
            assert len({getattr(room, part) for room in rooms}) == order.rooms
        assert all(room.things for room in rooms)
        for door in dungeon.doors:
            (x, y), (other_x, other_y) = (dungeon.rooms[key].at for key in door.between)
            assert abs(x - other_x) + abs(y - other_y) == 1


def test_each_runs_with_no_dm_and_every_room_can_be_reached():
    for order, dungeon in many():
        assert why_it_needs_a_dm(dungeon) is None, order
        assert not check(dungeon).unreachable, order


def test_even_the_smallest_has_all_the_parts_of_a_dungeon():
    for order, dungeon in many():
        all_things, doors = things(dungeon), dungeon.doors
        assert len(doors) >= order.rooms  # so there is a loop
        assert {"small-key", "big-key"} == {key for door in doors for key in door.spends}
        assert any(each.hint for each in [*all_things, *doors])
        for part in ("rest", "riddle", "check"):
            assert any(getattr(thing, part) for thing in all_things), (order, part)
        assert [len(thing.battle.phases) for thing in all_things if thing.battle and thing.battle.phases] == [2]
        asking, ending = dungeon.rooms[dungeon.start].things[:2]
        assert asking.voice == ending.voice == "patron" and ending.ends


def test_the_shortest_way_takes_the_item_back_to_an_earlier_room_and_the_big_key_to_the_boss():
    for order, dungeon in many():
        route = route_finding.shortest(dungeon)
        found = next(n for n, (_, what) in enumerate(route) if "item" in getattr(what, "gives", ()))
        used_in = next(room for room, what in route if "item" in what.needs)
        assert used_in != route[found].room and used_in in [room for room, _ in route[:found]], order
        opened = next(n for n, (_, what) in enumerate(route) if "big-key" in what.spends)
        rest, boss = [what for _, what in route[opened:] if isinstance(what, Thing) and (what.rest or what.battle)]
        assert rest.rest and boss.battle.phases


def test_a_third_of_the_rooms_have_a_battle_with_never_three_in_a_row_or_four_between_rests():
    for order, dungeon in many():
        lairs = {room for room, thing in dungeon.things() if thing.battle}
        assert len(lairs) == round(order.rooms / 3)
        route = route_finding.everything(dungeon)
        visited = [room for room, _ in groupby(room for room, _ in route)]
        is_a_battle = [room in lairs and room not in visited[:n] for n, room in enumerate(visited)]
        assert max(len(list(run)) for fights, run in groupby(is_a_battle) if fights) <= 2, order
        trials = [what for _, what in route if isinstance(what, Thing) and (what.battle or what.rest)]
        assert max(len(list(run)) for rests, run in groupby(trials, lambda each: each.rest) if not rests) <= 3, (
            order
        )


def test_a_short_cut_closes_a_loop_and_the_next_gate_is_never_far():
    for rooms, seed in product(SIZES, range(4)):
        laid = plan.laid(rooms, Order("zurpg", seed).chance("plan"))
        short_cuts = [way for way in laid.ways if way.gate == "short_cut"]
        long_way = plan.Plan(laid.spots, [way for way in laid.ways if way not in short_cuts])
        assert short_cuts and all(long_way.distances(way.near)[way.far] >= 3 for way in short_cuts)
        needed = [n for n, spot in enumerate(laid.spots) if not spot.is_optional]
        assert max(laid.distances(here)[following] for here, following in pairwise(needed)) <= 4


def test_seeds_give_different_plans():
    plans = [pacing.paced(12, Order("zurpg", seed).chance("plan")) for seed in range(40)]
    assert len({frozenset(each.ways) for each in plans}) >= 38
    assert len({tuple(spot.holds for spot in each.spots if spot.holds) for each in plans}) >= 10


@pytest.mark.parametrize("game", BOTH)
def test_a_game_has_at_least_five_themes_each_with_its_own_foes_and_scenery(game):
    stock = stock_of(game)
    assert len({frozenset(each.foes) for each in stock.themes.values()}) >= 5
    assert len({theme_called(key).scenery for key in stock.themes}) >= 5


@pytest.mark.parametrize("key", sorted({theme for _, theme in THEMES}))
def test_a_theme_has_words_enough_for_the_largest_dungeon_and_names_drawings_that_exist(key):
    theme = theme_called(key)
    for role, most in pacing.MOST.items():
        assert len(getattr(theme, f"{role}s")) >= most, role
    assert len(theme.short_cuts) >= 2
    places = [*theme.lairs, *theme.halls, *theme.rests, *theme.puzzles, *theme.trials, *theme.secrets]
    for premise in theme.premises.values():
        together = [*places, premise.entrance, premise.boss.room]
        for part in ("name", "text"):
            assert Counter(getattr(each, part) for each in together).most_common(1)[0][1] == 1
        assert {theme.scenery, *(each.scenery for each in together)} <= {"", *drawings("scenery")}
        assert {premise.boss.figure, premise.patron.figure} <= {*drawings("figures")}


@pytest.mark.parametrize(("game", "theme"), THEMES)
def test_a_game_stocks_a_theme_with_what_it_has(game, theme):
    rules, supply = GAMES[game], stock_of(game).themes[theme]
    built_in, bosses = rules.content.built_in(), supply.bosses.values()
    enemies = [*supply.foes, *(key for boss in bosses for key in (boss.like, boss.minion))]
    assert {rules.content.kind_of(built_in[key]) for key in enemies} == {"enemy"}
    assert all(rules.content.is_held(built_in[key], as_loot=True) for key in (*supply.loot, *supply.treasures))
    assert all(rules.content.kind_of(built_in[key]) == "map" for key in supply.maps)
    assert {boss.status for boss in bosses} <= {"", *rules.phase_statuses()}
    assert {boss.field for boss in bosses} <= {"", *rules.phase_fields()}
    assert supply.bosses.keys() <= theme_called(theme).premises.keys()
    order = Order(game, 5, 10, theme, party_size=1)
    dungeon, outline = read(dungeons.file_of(dungeons.untuned(order)).encode()).adventure, dungeons.outline(order)
    assert (dungeon.title, dungeon.story, dungeon.scenery, theme) == outline[:4]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"rooms": 5}, "6 to 30 rooms"),
        ({"rooms": 31}, "6 to 30 rooms"),
        ({"party_size": 0}, "party of 1 to 6"),
        ({"seed": -1}, "whole number from 0"),
        ({"theme": "../guide"}, "has no theme “../guide”. It has "),
        ({"difficulty": "brutal"}, "easy, fair, hard or deadly"),
        ({"game": "chess"}, "no game “chess”"),
    ],
)
def test_an_order_outside_the_limits_is_refused(change, reason):
    with pytest.raises(Refusal, match=reason):
        dungeons.generate(structs.replace(Order("zurpg", 1), **change))


def test_a_game_with_no_stock_has_no_generator(monkeypatch):
    monkeypatch.setattr(orders, "stock_of", lambda game: None)
    assert themes_of("zurpg") == {}
    with pytest.raises(Refusal, match="no themes"):
        dungeons.outline(Order("zurpg", 1))


def test_tuning_makes_a_deadly_dungeon_much_harder_than_an_easy_one(monkeypatch):
    hurried = structs.replace(stock_of("skirmish"), work=2000)
    monkeypatch.setattr(dungeons, "stock_of", lambda game: hurried)

    def share(difficulty):
        order = Order("skirmish", 3, 6, difficulty=difficulty, party_size=1)
        return parties.wins(dungeons.generate(order), order, 40, seed=1)

    assert share("easy") > 0.75 and 0 < share("deadly") < 0.55


HURRIED_COMMAND = """
from rules.adventures.generating import tuning
from zurpg_site.server.cli import main
tuning.MOST_WALKS = tuning.MOST_ROUGH = tuning.MOST_FINE = 3
main()
"""


@pytest.mark.once
def test_the_command_prints_the_same_file_whatever_the_hash_order_and_needs_no_site(tmp_path):
    command = [sys.executable, "-c", HURRIED_COMMAND, "make_adventure", "--seed=7", "--rooms=9"]
    settings = {**environ, "ZURPG_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "zurpg_site.settings"}
    both = [subprocess.Popen(command, stdout=subprocess.PIPE, env=settings | {"PYTHONHASHSEED": n}) for n in "12"]
    first, second = (each.communicate()[0] for each in both)
    assert first == second
    dungeon = read(first).adventure
    assert len(dungeon.rooms) == 9 and "finished with no wipe" in dungeon.notes
