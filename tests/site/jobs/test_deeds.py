"""What a sheet tells of its hero's deeds, and to whom."""

from collections import Counter
from importlib import import_module

import msgspec
import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from combat.models import Battle
from combat.practice import arena
from games.skirmish.characters import building
from quests import endings
from quests.models import Job, Quest, Victory
from tests.release.pages import parse
from tests.site.adventures.parties import Party
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.world import at_table, camp_tool, command, entry, fresh, get, post, said

END = {"name": "Go home", "ends": "All is well."}


def fight(name, foe, **terms):
    return {"name": name, "battle": {"foes": {foe: 1}, **terms}}


def deeds(reader, hero):
    return parse(get(reader, "sheet", hero.pk).content.decode()).by_id("deeds")


def told(reader, hero):
    return shown.text if (shown := deeds(reader, hero)) else ""


def replays(reader, hero):
    links = [each.attributes["href"] for each in shown.all("a")] if (shown := deeds(reader, hero)) else []
    return [Battle.objects.get(token=each.split("/")[2]).title for each in links if "/replays/" in each]


def win(group, name, user=None, rounds=None, winner="party"):
    group.do(name, user)
    if rounds:
        Battle.objects.filter(pk=group.battle.pk).update(state=group.battle.state | {"round": rounds})
    group.end_battle(winner)


def clear(job, hero):
    run = Runners(job, hero)
    run.do("Face her")
    run.decide()
    run.do("Go home")
    run.finish()


@pytest.fixture
def lair(dm):
    return publish(dm, adventure(den=[fight("Face her", "queen-gohma"), END]))


@pytest.fixture
def hunt(dm, tamsin):
    return Party(dm, adventure(den=[fight("Face her", "queen-gohma"), fight("Bats", "keese")]), tamsin)


def test_a_quests_boss_is_known_to_all_once_it_is_finished_and_its_replay_only_to_its_table(
    hunt, dm, ana, outsider, tamsin
):
    assert "has no deeds to tell of yet" in get(ana, "sheet", tamsin.pk).content.decode()
    win(hunt, "Face her")
    assert "Queen Gohma" in told(ana, tamsin) and told(outsider, tamsin) == ""
    endings.finish(hunt.quest, dm)
    assert all(each in told(outsider, tamsin) for each in ("1 quest finished", "A Job", "Queen Gohma"))
    assert any("queen-gohma" in each.attributes["src"] for each in deeds(outsider, tamsin).all("img"))
    assert [replays(each, tamsin) for each in (ana, dm, outsider)] == [["Face her"], ["Face her"], []]


def test_a_private_quest_is_unnamed_and_keeps_its_battles(hunt, dm, ana, outsider, tamsin):
    Quest.objects.update(admission="invited")
    win(hunt, "Face her")
    endings.finish(hunt.quest, dm)
    assert "A private quest" in (text := told(outsider, tamsin))
    assert not any(each in text for each in ("A Job", "Gohma", "battle")) and not deeds(outsider, tamsin).all("a")
    assert "A Job" in told(ana, tamsin) and "Gohma" in told(ana, tamsin)


def test_a_veiled_boss_is_known_only_to_the_table(dm, ana, outsider, tamsin):
    win(group := Party(dm, adventure(den=[fight("Face her", "queen-gohma", veiled=True)]), tamsin), "Face her")
    endings.finish(group.quest, dm)
    assert "Gohma" in told(ana, tamsin) and "Gohma" not in told(outsider, tamsin)


def test_a_split_groups_battle_is_kept_from_the_rest_of_the_party(dm, ana, cai, outsider, tamsin, dorrum):
    group = Party(dm, adventure(hall=[], den=[fight("Face her", "queen-gohma")]), tamsin, dorrum)
    camp_tool(group.quest, "move", who=tamsin.pk, to="den")
    win(group, "Face her", ana)
    endings.finish(group.quest, dm)
    assert ["Gohma" in told(each, tamsin) for each in (ana, dm, cai, outsider)] == [True, True, False, False]
    assert replays(cai, tamsin) == [] and "Gohma" not in told(dm, dorrum)


def test_a_jobs_boss_and_replay_wait_until_they_cannot_spoil_it(lair, dm, ana, cai, tamsin, dorrum):
    clear(lair, tamsin)
    page = get(cai, "sheet", tamsin.pk).content.decode()
    assert "gohma" not in page.lower() and "/replays/" not in page and "Face her" not in page
    assert "1 job cleared" in told(cai, tamsin) and "A boss of The Test" in told(cai, tamsin)
    clear(lair, dorrum)
    for reader in (ana, dm, cai):
        assert "Queen Gohma" in told(reader, tamsin) and replays(reader, tamsin) == ["Face her"]


def test_a_dungeon_whose_day_is_over_spoils_nothing(lair, cai, tamsin):
    clear(lair, tamsin)
    Job.objects.filter(pk=lair.pk).update(day="2020-02-02")
    assert replays(cai, tamsin) == ["Face her"]


def test_the_best_fights_are_wins_over_a_boss_and_then_the_longest(dm, ana, tamsin):
    lengths = {"Short": 2, "Long": 7, "Middling": 4}
    things = [fight("Face her", "queen-gohma"), *(fight(each, "keese") for each in [*lengths, "Lost"])]
    group = Party(dm, adventure(den=things), tamsin)
    for name, rounds in {"Face her": 1, **lengths}.items():
        win(group, name, rounds=rounds)
    win(group, "Lost", rounds=9, winner="foes")
    assert replays(ana, tamsin) == ["Face her", "Long", "Middling"]
    assert "4 battles won" in told(ana, tamsin) and "won in 7 rounds" in told(ana, tamsin)


def test_a_win_that_was_rewound_and_a_practice_are_no_deeds(hunt, dm, ana, tamsin):
    hunt.do("Face her")
    command(dm, battle := hunt.battle, "EndBattle", winner="party")
    assert at_table(dm, "rewind", battle.table_id, battle.pk, version=battle.version, step=1).status_code == 204
    hunt.end_battle("foes")
    foes, sheet = [entry("queen-gohma").sheet], tamsin.fighter_sheet
    practice = arena.set_up(ana, game="zurpg", title="Bout", sheet=sheet, foes=foes, others={})
    assert practice.table.battles.exists()
    bout = practice.table.battles.get()
    Battle.objects.filter(pk=bout.pk).update(state=bout.state | {"winner": "party"}, closed_at=bout.started_at)
    import_module("quests.migrations.0018_earlier_victories").record_victories(apps, None)
    assert not Victory.objects.exists()


def test_an_upgrade_finds_the_victories_that_closing_records_in_either_game(hunt, dm, ana):
    hero = building.adopt(ana, type(entry("keese")).objects.heroes("skirmish")[0].content)
    win(Party(dm, adventure("skirmish", den=[fight("Face her", "magpie-queen")]), hero), "Face her")
    win(hunt, "Face her")
    win(hunt, "Bats")
    assert "Magpie Queen" in told(ana, hero)

    def recorded():
        return [{**each, "id": 0} for each in Victory.objects.order_by("battle").values()]

    at_the_close = recorded()
    Victory.objects.all().delete()
    for battle in Battle.objects.all():  # as the first release stored them
        Battle.objects.filter(pk=battle.pk).update(
            cast={id: without_look(each) for id, each in battle.cast.items()}
        )
    import_module("quests.migrations.0018_earlier_victories").record_victories(apps, None)
    assert recorded() == at_the_close and len(at_the_close) == 3


def without_look(sheet):
    return {name: value for name, value in msgspec.json.decode(sheet).items() if name != "look"}


def test_a_sheet_takes_no_more_queries_for_more_battles_and_opens_none(lair, ana, tamsin):
    def queries_after(runs):
        for _ in range(runs):
            clear(lair, fresh(tamsin))
        with CaptureQueriesContext(connection) as queries:
            get(ana, "sheet", tamsin.pk)
        assert not any('"state"' in each["sql"] for each in queries)
        return Counter(each["sql"].split(" WHERE")[0] for each in queries if each["sql"].startswith("SELECT"))

    assert queries_after(1) == queries_after(2)
    assert "Beaten 3 times" in told(ana, tamsin) and "1 job cleared" in told(ana, tamsin)


def test_what_is_found_on_a_job_reads_as_found(dm, ana, tamsin):
    run = Runners(publish(dm, adventure(den=[{"name": "Open it", "loot": {"items": {"bomb": 1}}}, END])), tamsin)
    run.do("Open it")
    page, found = get(ana, "sheet", tamsin.pk).content.decode(), tamsin.possessions.get(issued=True)
    assert "Found on this job, and kept once it is cleared" in page and "ssued" not in page
    refused = post(ana, "change_gear", tamsin.pk, drop=found.pk, version=fresh(tamsin).version)
    assert "was found on this job, and is Tamsin's own once it is cleared" in said(refused)
