"""python -m tests.scenes FILE_OR_FOLDER..."""

import sys
from pathlib import Path

import yaml

from tests.scenes.reader import files_in, play, scenes_in


def main(paths):
    if not paths:
        sys.exit(f"Usage: {__doc__}")
    passed = failed = 0
    for file in files_in(map(Path, paths)):
        try:
            scenes = scenes_in(file)
        except (OSError, ValueError, yaml.YAMLError) as error:
            print(f"{file}: cannot be read: {' '.join(str(error).split())}")
            failed += 1
            continue
        for scene in scenes:
            try:
                play(scene)
                passed += 1
            except Exception as error:  # a crash in one scene must not hide the others
                print(f"{file}: {scene.get('title')}: {type(error).__name__}: {error}")
                failed += 1
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
