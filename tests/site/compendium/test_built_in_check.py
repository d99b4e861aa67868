"""The start checks the content that comes with the site, when that has changed."""

import msgspec
import pytest

from compendium.built_in import install_built_in
from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.entries import Entry


def test_a_start_stops_at_a_changed_entry_that_could_never_play(monkeypatch):
    fizzle = {"name": "Fizzle", "effects": [{"do": "heal", "hearts": 0}]}
    written = {"name": "Bomb", "kind": "consumable", "actions": [fizzle]}
    monkeypatch.setitem(built_in(), "bomb", msgspec.convert(written, Entry))
    with pytest.raises(ValueError, match=r"\.toml, \[bomb\], actions"):
        install_built_in()
