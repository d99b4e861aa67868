import copy
import subprocess
import sys
from pathlib import Path

import pytest

from tests.scenes import __main__ as command
from tests.scenes.reader import files_in, play, scenes_in
from tests.scenes.script import SceneFailure
from tests.server import ROOT

SCENES = [scene for file in files_in([Path(command.__file__).parent]) for scene in scenes_in(file)]
SOUND = {
    "title": "A hit",
    "fighters": {"Ana": {}, "Bok": {}},
    "steps": [{"by": "Ana", "use": "hit", "at": "Bok", "rolls": {"Ana": [8], "Bok": [3]}}],
}


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: scene["title"])
def test_the_scene_plays_as_the_rules_demand(scene):
    play(scene)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"expect": {"Bok": {"hearts": 16}}}, "Bok's hearts is 15, not 16"),
        ({"expect": {"Bok": {"heats": 15}}}, "unknown key"),
        ({"surprise": True}, "unknown key"),
        ({"rolls": {"Ana": [8, 1], "Bok": [3]}}, "left of the dice"),
        ({"rolls": {"Ana": [8]}}, "unscripted"),
        ({"pools": {"Ana": [11]}}, "pools"),
        ({"refused": True}, "not refused"),
        ({"by": "Bok", "at": "Ana"}, "refused: It is not Bok's turn"),
    ],
)
def test_the_reader_fails_a_scene_that_is_wrong(change, complaint):
    scene = copy.deepcopy(SOUND)
    scene["steps"][0] |= change
    with pytest.raises(SceneFailure, match=complaint):
        play(scene)


def test_the_command_counts_and_exits_1_on_a_failure(tmp_path):
    (tmp_path / "two.yaml").write_text(str([SOUND, {**SOUND, "title": "Odd", "weather": "rain"}]))
    done = subprocess.run(
        [sys.executable, "-m", "tests.scenes", tmp_path], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.splitlines()[-1:]) == (1, ["1 passed, 1 failed"])
