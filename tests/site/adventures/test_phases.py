"""A battle's phases at the table: who learns of them, and when."""

import pytest

from combat import rewinding
from rules.adventures.model import Adventure, Battle, Phase, Room, Thing
from tests.site.adventures.parties import Party
from tests.site.world import command, get, hero_of

SECRETS = ("Its shell splits", "Darknut", "darknut", "Keese", "keese", "Heatwave", "Phase to come")
SHELL = Phase(
    "moblin", at_or_below=0.5, text="Its shell splits.", becomes="darknut", add={"keese": 2}, field="heatwave"
)


@pytest.fixture
def party(dm, ana):
    lair = Room("Lair", things=(Thing("The Warden", battle=Battle({"moblin": 1}, (SHELL,))),))
    content = Adventure(format=1, game="zurpg", title="Lair", start="lair", rooms={"lair": lair})
    party = Party(dm, content, hero_of(ana, "dorrum"))
    party.do("The Warden")
    return party


def table(party, user):
    return get(user, "table", party.quest.table_id).text


def foes(party):
    return [each.name for each in party.battle.loaded.in_order if each.side == "foes"]


def hurt(party):
    assert command(party.dm, party.battle, "SetVitals", fighter="f1", hearts=1).status_code == 204


@pytest.mark.once
def test_only_the_dm_reads_of_a_phase_until_it_begins(party, dm, ana):
    assert [word for word in SECRETS if word in table(party, ana)] == []
    assert "When Moblin is down to 50%, Moblin becomes Darknut" in table(party, dm)
    before = party.quest.table.frame_number
    hurt(party)
    assert "Its shell splits. Moblin becomes Darknut." in party.log()
    assert ("Phase to come" in table(party, dm), party.quest.table.frame_number > before) == (False, True)


def test_a_rewind_undoes_a_phase_and_it_plays_again_alike(party, dm):
    hurt(party)
    first, battle = sorted(foes(party)), party.battle
    rewinding.rewind(battle.table.seats.get(user=dm), battle.pk, battle.version, 1)
    assert (foes(party), "Phase to come" in table(party, dm)) == (["Moblin"], True)
    hurt(party)
    assert sorted(foes(party)) == first == ["Darknut", "Keese 1", "Keese 2"]


def test_a_replay_shows_each_step_with_the_form_that_the_foe_had_then(party, ana):
    hurt(party)
    token = party.battle.token
    party.end_battle()
    address = get(ana, "replay", token).request["PATH_INFO"]
    first, second = (get(ana, "replay", token).client.get(address, {"step": n}).text for n in (1, 2))
    assert ([word for word in SECRETS if word in first], 'id="fighter-f1"' in first) == ([], True)
    assert ('id="fighter-p1"' in second, 'id="fighter-f1"' in second) == (True, False)


def test_a_foe_on_autopilot_stays_on_it_in_its_new_form(party, dm):
    battle = party.battle
    type(battle).objects.update(autopilot=["f1"], paused=True)
    hurt(party)
    assert [party.battle.is_automatic(id) for id in ("p1", "p2")] == [True, False]
