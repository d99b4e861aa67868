"""An action's drawing follows its name, or else what it does."""

import msgspec
import pytest

from rules.zurpg.content.entries import Entry
from rules.zurpg.language import Action
from rules.zurpg.sheets.looks import deed_of, thing_of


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


@pytest.mark.parametrize(
    ("name", "drawings"),
    [("Old Tricks", ["song", "boots", "shield"]), ("Axe Tricks", ["axe", "axe", "shield"])],
)
def test_a_plain_skills_actions_are_drawn_each_as_itself_and_covering_always_is(name, drawings):
    actions = [{"name": "Hum"}, {"name": "Dash"}, {"name": "Step In", "effects": [{"do": "cover"}]}]
    entry = msgspec.convert({"kind": "skill", "name": name, "actions": actions}, Entry)
    assert [thing_of(entry, action) for action in entry.actions] == drawings
