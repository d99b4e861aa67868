"""Finds scenes and hands each to its game's reader."""

import yaml

from tests.scenes.script import SceneFailure
from tests.scenes.skirmish import SkirmishScene
from tests.scenes.zurpg import ZurpgScene

READERS = {"zurpg": ZurpgScene, "skirmish": SkirmishScene}


def files_in(paths):
    for path in paths:
        yield from sorted([*path.rglob("*.yaml"), *path.rglob("*.yml")]) if path.is_dir() else [path]


def scenes_in(file):
    scenes = yaml.safe_load(file.read_bytes())
    if not isinstance(scenes, list) or not all(isinstance(scene, dict) for scene in scenes):
        raise ValueError("a file of scenes is a YAML list of tables")
    return scenes


def play(scene):
    game = scene.get("game", "zurpg")
    if game not in READERS:
        raise SceneFailure(f"unknown game {game}")
    READERS[game](scene).play()
