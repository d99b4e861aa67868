"""An action's drawing follows its name, or else what it does."""

import msgspec
import pytest

from rules.zurpg.language import Action
from rules.zurpg.sheets.looks import deed_of


@pytest.mark.parametrize(
    ("action", "drawing"),
    [
        ({"name": "River Song"}, "song"),
        ({"name": "Rallying Cry"}, "horn"),
        ({"name": "Escape"}, "boots"),
        ({"name": "Throw", "attack": {"reach": "ranged"}}, "pebble"),
        ({"name": "Ricochet", "attack": {"reach": "ranged"}}, "aim"),
        ({"name": "Haymaker", "attack": {"reach": "melee"}}, "skill"),
        ({"name": "Patch Up", "effects": [{"do": "heal", "hearts": 2}]}, "heart"),
        ({"name": "Shake It Off"}, "boost"),
    ],
)
def test_an_action_is_drawn_by_its_name_or_its_work(action, drawing):
    assert deed_of(msgspec.convert(action, Action)) == drawing
