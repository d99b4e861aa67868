"""A game that replaces no template, and supplies no part of battles or quests, can still be played."""

import pytest
from django.template import Engine

from combat.per_game import GAME_BATTLES, GameBattles
from quests import endings
from quests.models import AskedCheck
from quests.per_game import GAME_QUESTS, GameQuests
from rules.camp import Checks
from rules.games import GAMES
from rules.zurpg.projection.view import Numbers
from tests.site.world import at_table, camp_tool, entry, fresh, get, refusal


@pytest.fixture(autouse=True)
def _only_the_rules(monkeypatch):
    monkeypatch.setitem(GAME_BATTLES, "zurpg", GameBattles())
    monkeypatch.setitem(GAME_QUESTS, "zurpg", GameQuests())
    monkeypatch.setattr(Numbers, "__str__", lambda numbers: f"{numbers.hearts} left", raising=False)
    monkeypatch.setattr(Engine, "select_template", lambda engine, names: engine.get_template(names[-1]))


def test_the_shared_templates_draw_a_whole_battle(fight, dm, ana):
    page = get(ana, "table", fight.quest.table_id).text
    assert [
        words for words in ("Round 1", "Your turn", "Everything else", 'class="aim"') if words not in page
    ] == []
    assert f'<div class="vitals">{fight["Tamsin"].hearts} left' in page
    assert "Improvise an attack" not in get(dm, "table", fight.quest.table_id).text
    assert "Change sides" in get(dm, "fighter", *fight.ids, fight["Moblin"].id).text

    fight.tool(dm, "add", enemy=entry("keese").pk, count=1, called="Flit")
    assert fight["Flit"].side == "foes"

    fight.send(dm, "EndBattle", winner="party")
    assert "Close the battle" in get(dm, "table", fight.quest.table_id).text
    fight.close()
    assert "Tamsin" in get(None, "replay", fight.battle.token).text


@pytest.mark.once
def test_a_quest_is_played_with_the_shared_tools_and_pays_nothing(quest, dm, tamsin, monkeypatch):
    assert refusal(camp_tool(quest, "check", who=tamsin.pk, kind="power", number=5)) is None
    at_table(dm, "roll_check", quest.pk, roll=AskedCheck.objects.get().pk)
    monkeypatch.setattr(GAMES["zurpg"].camp, "checks", Checks())
    page = get(dm, "table", quest.table_id).text
    assert ("Loot" in page, "Ask for a check" in page) == (True, False)
    assert "Sneaking up" not in get(dm, "start_battle", quest.pk).text
    assert get(dm, "camp_tool", quest.pk, "check").status_code == 404
    assert at_table(dm, "camp_tool", quest.pk, "move", who=tamsin.pk, called="The cellar").status_code == 204
    assert "Heart Container" not in get(dm, "quest", quest.pk).text

    rupees = fresh(tamsin).rupees
    endings.finish(quest, dm)
    assert fresh(tamsin).rupees == rupees
