"""A job pays once, whatever a player tries (V22)."""

from datetime import timedelta

import pytest
from django.utils import timezone

from adventures import library, writing
from characters.models import Character
from games.zurpg.characters import gifts, shop
from quests import party
from quests.jobs import publishing
from quests.models import Clear, Job
from rules.refusal import Refusal
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.world import at_table, bag, fresh, hero_of, post, refusal, said

END = {"name": "Go home", "ends": "All is well."}
CHEST = {"name": "Open the chest", "loot": {"rupees": 101, "heart_containers": 1, "items": {"bottled-fairy": 1}}}
FIGHT = {"name": "Wake the brute", "battle": {"foes": {"moblin": 1}}, "again": True}


@pytest.fixture
def job(dm):
    return publish(dm, adventure(yard=[CHEST, FIGHT, END]), reward={"rupees": 40, "heart_containers": 1})


def worth(hero):
    hero = fresh(hero)
    return hero.rupees, hero.heart_containers, hero.experience, sorted(bag(hero))


def gain(hero, before):
    now = worth(hero)
    return now[0] - before[0], now[1] - before[1], [each for each in now[3] if each not in before[3]]


def clear(job, *heroes):
    run = Runners(job, *heroes)
    run.do("Open")
    run.do("Go home")
    run.finish()
    return run


def test_leaving_before_the_end_gains_nothing(job, ana, tamsin):
    before, run = worth(tamsin), Runners(job, tamsin)
    run.do("Open")
    run.do("Wake")
    run.decide()
    assert "Bottled Fairy" in bag(tamsin)
    party.leave(run.quest, tamsin, by=ana)
    assert worth(tamsin) == before
    clear(job, tamsin)
    assert gain(tamsin, before) == (141, 2, ["Bottled Fairy"])


def test_a_second_run_is_for_the_fun_of_it_even_after_the_job_is_published_anew(job, dm, tamsin):
    clear(job, tamsin)
    paid = worth(tamsin)
    publishing.set_withdrawn(job, dm, True)
    source = writing.revise(job.source, job.source.version, job.source.content)
    assert publishing.publish(dm, source) == job
    run = clear(job, tamsin)
    assert worth(tamsin) == paid
    assert "Tamsin played for the fun of it. This job has already paid Tamsin." in run.page().text


def test_the_share_of_a_hero_who_has_been_paid_goes_to_nobody(job, tamsin, dorrum):
    clear(job, tamsin)
    paid, before = worth(tamsin), worth(dorrum)
    clear(job, tamsin, dorrum)
    assert (worth(tamsin), gain(dorrum, before)) == (paid, (50 + 40, 2, ["Bottled Fairy"]))


def test_a_battle_that_can_be_fought_again_leaves_its_spoils_once(job, tamsin):
    run, purses = Runners(job, tamsin), []
    for _ in range(2):
        run.do("Wake")
        run.decide()
        purses.append((run.quest.run.purse, run.quest.run.for_each, bag(tamsin)))
    assert purses[0] == purses[1]
    assert run.quest.run.rupees > 0


def test_what_a_hero_steals_is_kept_only_if_the_battle_is_won(dm, tamsin):
    armed = FIGHT | {"battle": {"foes": {"camo-goblin": 1}}}
    run = Runners(publish(dm, adventure(yard=[armed, END])), tamsin)
    before = bag(tamsin)
    for winner in ("foes", "party"):
        run.do("Wake")
        battle = run.battle
        weapon = next(each for each in battle.loaded.cast["f1"].holdings if each.entry.is_item)
        battle.state["fighters"]["c1"]["loot"] = [f"f1/{weapon.id}"]
        battle.save()
        run.decide(winner, fallen="")
        assert bag(tamsin) == (before if winner == "foes" else [*before, weapon.entry.name])
    assert fresh(tamsin).possessions.last().issued


def test_a_dm_who_undoes_and_rewinds_does_not_double_the_purse(job, owner, tamsin):
    run, before = Runners(job, tamsin), worth(tamsin)
    run.press("call")
    post(owner, "step_in", run.pk)
    run.dm = owner
    run.do("Open")
    assert run.undo() is None
    assert (run.quest.run.purse, worth(tamsin)) == ({}, before)
    run.do("Open")
    run.do("Wake")
    battle = run.battle
    run.decide()  # with a DM there, it waits to be closed
    assert (
        refusal(at_table(owner, "rewind", battle.table_id, battle.pk, version=run.battle.version, step=1)) is None
    )
    run.decide()
    version = run.battle.version
    for _ in range(2):
        at_table(owner, "close_battle", battle.table_id, battle.pk, version=version, c1_rupees=5000)
    assert "moved on" in refusal(at_table(owner, "rewind", battle.table_id, battle.pk, version=version, step=1))
    assert run.quest.run.rupees == 101 + battle.loaded.cast["f1"].rupees_dropped
    assert worth(tamsin)[:3] == before[:3]


def test_nothing_found_can_be_given_away_or_sold_and_no_rupees_change_hands(job, ana, tamsin, dorrum):
    run = Runners(job, tamsin, dorrum)
    run.do("Open")
    at_table(ana, "take_loot", run.pk, loot=run.quest.rooms.get().loot.get().pk)
    fairy = fresh(tamsin).possessions.last()
    assert (str(fairy), shop.sell_value_of(fairy)) == ("Bottled Fairy", None)
    for gift in ({"item": fairy, "rupees": 0}, {"item": None, "rupees": 1}):
        with pytest.raises(Refusal, match="not on a standing job"):
            gifts.give(fresh(tamsin), version=fresh(tamsin).version, to=dorrum, **gift)


def test_two_tabs_open_a_chest_once_and_finish_once(job, ana, tamsin):
    run, before = Runners(job, tamsin), worth(tamsin)
    deed = run.button("Open").attributes["value"]
    assert [refusal(at_table(ana, "attempt_deed", run.pk, deed=deed, key=tab)) is None for tab in "ab"] == [
        True,
        False,
    ]
    run.do("Go home")
    assert [run.press("finish", ending=0, key=tab) for tab in "cd"] == [
        None,
        "This quest has already been finished.",
    ]
    assert gain(tamsin, before) == (141, 2, ["Bottled Fairy"])


def test_a_job_does_not_pay_its_authors_heroes_not_even_the_only_dms(owner):
    job, hero = publish(owner, adventure(yard=[CHEST, END]), reward={"rupees": 900}), hero_of(owner, "pim")
    before = worth(hero)
    assert owner.is_only_dm
    clear(job, hero)
    assert worth(hero) == before
    assert Clear.objects.get().earned == "A job does not pay its author's heroes."


def test_a_dm_cannot_both_step_in_and_bring_a_hero(job, owner, dm, tamsin):
    run, own = Runners(job, tamsin, hero_of(dm, "pim"), with_seats_open=True), hero_of(owner, "dorrum")
    run.press("call")
    party.leave(run.quest, dm.characters.get(), by=dm)
    assert said(post(dm, "step_in", run.pk)) == "A DM cannot step in where they have played a hero."
    post(owner, "step_in", run.pk)
    run.press("step-out", owner)
    assert "nobody rewards their own character" in said(post(owner, "join_quest", run.pk, character=own.pk))


def test_a_days_dungeon_pays_only_its_reward_and_one_hero_of_an_account(job, ana, tamsin, time_machine):
    Job.objects.filter(pk=job.pk).update(day=timezone.now().date(), reward={"rupees": 40})
    second = hero_of(ana, "pim")
    before = [worth(tamsin), worth(second)]
    runs = [Runners(job, hero) for hero in (tamsin, second)]
    time_machine.move_to(timezone.now() + timedelta(days=1))
    for run in runs:
        run.do("Open")
        run.do("Go home")
        run.finish()
    assert [gain(tamsin, before[0]), gain(second, before[1])] == [(40, 0, []), (0, 0, [])]
    assert "day is over" in said(post(ana, "start_job", job.pk, character=second.pk))


def test_only_an_adventure_that_needs_no_dm_is_published(dm, owner):
    locked = {"tokens": {"key": {"name": "Key"}}, "doors": [{"between": ["yard", "hall"], "spends": ["key"]}]}
    with pytest.raises(Refusal, match="It cannot be finished"):
        publish(dm, adventure(**locked, yard=[], hall=[END]))
    with pytest.raises(Refusal, match="With no DM, nothing happens that waits for a DM's word"):
        publish(dm, adventure(**locked, yard=[{"name": "A gift", "gives": ["key"], "dm_only": True}], hall=[END]))
    with pytest.raises(Refusal, match="A party can get stuck"):
        things = [{"name": "A gift", "gives": ["key"]}, {"name": "A well", "spends": ["key"]}]
        publish(dm, adventure(**locked, yard=things, hall=[END]))
    with pytest.raises(Refusal, match="their own library"):
        publishing.publish(owner, writing.create(dm, adventure(yard=[END])))


def test_parties_play_what_was_checked_whatever_becomes_of_the_adventure(job, tamsin):
    writing.revise(job.source, job.source.version, adventure(yard=[]))
    library.delete(job.source)
    clear(job, tamsin)
    assert Character.objects.get().heart_containers == 2
