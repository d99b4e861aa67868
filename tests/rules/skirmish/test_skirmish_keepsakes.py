"""A keepsake is only a name: it is carried and shown, and never used."""

import pytest

from rules.refusal import Refusal
from rules.skirmish.battle import commands
from rules.skirmish.content.entries import Item
from rules.skirmish.text.describe import describe, describe_kind
from tests.rules.skirmishes import DM, GAME, Encounter, fighter

ANA = fighter("Ana", (0, 0), items=[SPOON := GAME.content.keepsake("Spoon"), Item("Tea", sp=5)])


def test_a_keepsake_is_not_offered_in_an_encounter_and_cannot_be_used_there():
    fight = Encounter(ANA, fighter("Bok", (1, 0)))
    assert [each.name for each in GAME.options(fight.battle, "Ana", DM) if each.kind == "Item"] == ["Tea"]
    with pytest.raises(Refusal, match="only a keepsake"):
        fight.send(commands.UseItem("Ana", "Spoon", "Ana"))


def test_a_keepsake_is_not_offered_between_encounters():
    assert [each.name for each in GAME.camp.usable_by([ANA], "Ana")] == ["Tea"]


def test_a_keepsakes_card_says_what_it_is():
    assert describe_kind(SPOON) == "Keepsake"
    assert [rule.text for rule in describe(SPOON)] == ["It has no use in an encounter."]
