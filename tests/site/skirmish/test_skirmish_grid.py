"""How the map and its tokens are drawn."""

import re
from pathlib import Path

from django.contrib.staticfiles.finders import find

from games.skirmish.battles.tokens import FULL_BAR, tokens_of
from games.skirmish.templatetags.skirmish import terrain
from rules.game import Viewer
from rules.skirmish.battle import commands
from rules.skirmish.content.entries import Map, Status
from tests.rules.skirmishes import DM, GAME, Encounter, fighter
from ui.art.catalogue import drawings


def tokens(fight, viewer=DM):
    return {each.fighter.name: each for each in tokens_of(GAME.view(fight.battle, viewer))}


def test_a_token_has_bars_unless_it_is_veiled_or_down():
    fight = Encounter(fighter("Ana", (0, 0)), fighter("Bok", (3, 0), sp=200), fighter("Dru", (4, 0)))
    fight.send(commands.SetPools("Bok", 1, None))
    fight.send(commands.SetPools("Dru", 0, None))
    fight.battle.veiled = ["Bok"]
    assert tokens(fight)["Bok"].bars == (1, FULL_BAR)
    assert tokens(fight, Viewer())["Bok"].bars is None
    assert (tokens(fight)["Dru"].bars, tokens(fight)["Dru"].classes) == (None, "foes down")


def test_tokens_face_their_nearest_opponent_and_the_front_row_is_drawn_last():
    fight = Encounter(fighter("Ana", (5, 2)), fighter("Bok 1", (3, 1)), fighter("Bok 2", (9, 0)))
    drawn = [(each.fighter.number, each.classes) for each in tokens(fight).values()]
    assert drawn == [("2", "foes turned"), ("1", "foes"), ("", "party acting turned")]


def test_a_token_shows_its_conditions_and_its_delay():
    fight = Encounter(fighter("Ana", (0, 0)), fighter("Bok", (3, 0)))
    fight.send(commands.AddStatus("Ana", Status("Singed", dealt=-10, turns=3)))
    fight.send(commands.Delay("Ana", "a sign"))
    assert tokens(fight)["Ana"].statuses == ["condition", "delay"]


def test_the_walls_show_without_a_script():
    assert 'class="walls" d="M0 0H2v1H0zM2 1H3v1H2z"' in terrain(Map("Yard", ("##.", "P.#")))


def test_every_scenery_has_terrain_and_every_piece_of_it_is_drawn():
    script, pieces = (Path(find(f"skirmish/terrain.{kind}")).read_text() for kind in ("js", "svg"))
    lists = script[script.index("const HEDGES") : script.index("const GLOWING")]
    glowing = re.findall(r'"(\w+)"', re.search(r"GLOWING = \[.*?\]", script)[0])
    assert set(re.findall(r'^  "?([\w-]+)"?: \{', lists, re.MULTILINE)) == set(drawings("scenery"))
    named = {*re.findall(r'"([\w-]+)"[],]', lists), *(f"{name}-light" for name in glowing)}
    assert named == set(re.findall(r'id="([\w-]+)"', pieces))
