import pytest

from compendium.models import Entry
from tests.site.world import (
    ability,
    at_table,
    command,
    entry,
    fresh,
    get,
    load_dice,
    log_text,
    pass_turns_until,
    start_battle,
)


@pytest.fixture
def battle(quest, dm, tamsin):
    """Against one Moblin, at Tamsin's turn."""
    battle = start_battle(quest, "moblin")
    pass_turns_until(dm, battle, f"c{tamsin.pk}")
    return battle


def use(user, battle, name, at, **more):
    by = battle.waiting_for
    return command(user, battle, "UseAbility", by=by, ability=ability(battle, by, name), at=[at], **more)


def close(dm, battle):
    return at_table(dm, "close_battle", battle.table_id, battle.pk, version=battle.version)


def test_a_step_stores_the_command_the_dice_and_the_state(battle, ana):
    use(ana, battle, "Slash", "f1")
    step = battle.steps.last()
    assert (step.number, step.commands[0]["at"], step.state) == (battle.version, ["f1"], battle.state)
    assert [len(throw["faces"]) for throw in step.dice[:2]] == [30, 16]


def test_a_stale_command_changes_nothing_and_gets_the_fresh_view(battle, ana, dm):
    seen, me = battle.version, battle.waiting_for
    command(ana, battle, "EndTurn", by=me)
    pass_turns_until(dm, battle, me)
    state = battle.state
    answer = command(ana, battle, "EndTurn", by=me, version=seen)
    assert (answer.status_code, battle.state) == (409, state)
    assert f'name="version" value="{battle.version}"' in answer.json()["update"]["panels"]["actions"]


def test_chat_makes_no_command_stale(battle, ana, cai):
    at_table(cai, "say", battle.table_id, text="Go on!")
    assert command(ana, battle, "EndTurn", by=battle.waiting_for).status_code == 204


def test_a_player_commands_only_their_own_fighter(battle, cai):
    assert "not yours to play" in use(cai, battle, "Slash", "f1").json()["refusal"]
    assert "Only the DM" in command(cai, battle, "EndBattle").json()["refusal"]
    assert "data-option" not in get(cai, "table", battle.table_id).text


@pytest.mark.parametrize(
    "text", ["", "[]", "{", '{"type": "Win"}', '{"type": "EndTurn", "by": "nobody"}', '{"x":' + "[" * 100_000]
)
def test_a_malformed_command_is_refused(battle, dm, text):
    assert (
        at_table(dm, "play", battle.table_id, battle.pk, version=battle.version, command=text).status_code == 409
    )


def test_a_battle_keeps_the_sheets_that_it_began_with(battle, ana):
    Entry.objects.filter(key="travelers-sword").update(data={"name": "Stick", "kind": "weapon", "hands": 1})
    assert use(ana, battle, "Slash", "f1").status_code == 204


@pytest.mark.once
def test_the_sheet_changes_only_when_the_dm_closes_the_battle(battle, quest, dm, ana, tamsin, dorrum, monkeypatch):
    me = battle.waiting_for
    use(ana, battle, "Red Potion", me)
    pass_turns_until(dm, battle, "f1")
    load_dice(monkeypatch, {"f": 10, "c": 5})
    use(dm, battle, "Shove", me, end_turn=True)  # 52 against 19 successes, less 2 Armor, halved
    assert "Shove hits Tamsin, 52 vs 19: 15 damage (2 Hearts left)" in log_text(ana, quest)
    assert "not over" in close(dm, battle).json()["refusal"]
    pass_turns_until(dm, battle, me)
    load_dice(monkeypatch, {"f": 1, "c": 10})
    use(ana, battle, "Slash", "f1")
    potions = tamsin.possessions.filter(entry__key="red-potion")
    assert (potions.count(), fresh(tamsin).rupees) == (2, tamsin.rupees)

    assert [close(dm, battle).status_code for _ in range(2)] == [204, 409]
    assert (potions.count(), fresh(tamsin).rupees - tamsin.rupees, fresh(dorrum).rupees - dorrum.rupees) == (
        1,
        30,
        30,
    )
    second = start_battle(quest, "keese")
    assert second.load().fighters[me].hearts == 2
    command(dm, second, "EndBattle")
    close(dm, second)
    at_table(dm, "call_rest", quest.pk)
    assert "17 of 17 Hearts" in get(ana, "sheet", tamsin.pk).text
    assert fresh(tamsin).rupees == tamsin.rupees + 30


def test_a_closed_session_holds_the_battle_for_the_next(battle, quest, dm, ana):
    at_table(dm, "close_session", quest.pk)
    assert "No session is open" in use(ana, battle, "Slash", "f1").json()["refusal"]
    at_table(dm, "open_session", quest.pk)
    assert use(ana, battle, "Slash", "f1").status_code == 204


def test_a_table_has_one_battle_of_1_to_30_foes(quest, dm):
    def start(count):
        return at_table(dm, "start_battle", quest.pk, **{f"foe_{entry('keese').pk}": count})

    assert "1 to 30 foes" in start(0).json()["refusal"]
    assert "Keese: Ensure this value is less than or equal to 30" in start(31).json()["refusal"]
    assert start(2).status_code == 204
    assert "already under way" in start(2).json()["refusal"]
    assert "Keese 2" in get(dm, "table", quest.table_id).text


def test_a_fallen_party_cannot_start_a_battle(quest, dm, tamsin):
    type(tamsin).objects.update(condition={"hearts": 0})
    refused = at_table(dm, "start_battle", quest.pk, **{f"foe_{entry('keese').pk}": 1})
    assert "Respawn them first" in refused.json()["refusal"]
    assert not fresh(tamsin).in_battle
