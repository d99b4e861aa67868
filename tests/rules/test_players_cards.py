"""A card without the DM's notes still reads true."""

import pytest

from rules.zurpg.content.entries import Enemy
from rules.zurpg.projection.dm_notes import for_players
from rules.zurpg.text.describe import lines_of
from tests.rules.duel import skill

TELL = {"do": "note", "text": "The pack comes"}


@pytest.mark.parametrize("targets", ["self", "field"])
@pytest.mark.parametrize("how", [{"note": "The pack comes"}, {"triggers": [{"on": "acting", "effects": [TELL]}]}])
def test_an_action_that_only_a_note_explains_is_not_called_broken(how, targets):
    howl = skill("Howl", actions=[{"name": "Howl", "targets": targets}], **how)
    (shown,) = for_players(Enemy("Wolf", {"hearts": 9}, abilities=(howl,))).abilities
    (line,) = lines_of(shown)[2:]
    assert line.endswith(": the DM says what happens.")
