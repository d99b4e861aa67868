"""A run stays in order, and its heroes keep what is theirs, when a player or a DM goes."""

import pytest

from characters.models import Character
from quests import party
from quests.jobs import publishing
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.world import at_table, bag, entry, fresh, get, load_dice, post, refusal

END = {"name": "Go home", "ends": "All is well."}
BIRD = {"name": "Wake the bird", "battle": {"foes": {"takkuri": 1}}}


@pytest.fixture
def job(dm):
    return publish(dm, adventure(yard=[], hall=[BIRD, END]), story="A tale in poor taste.")


def fell(hero):
    Character.objects.filter(pk=hero.pk).update(condition={"hearts": 0, "magic": 0})


def step_in(run, dm):
    run.press("call")
    post(dm, "step_in", run.pk)


def test_a_hero_who_leaves_in_mid_battle_takes_back_what_a_thief_has(job, ana, tamsin, dorrum):
    run, weapon = Runners(job, tamsin, dorrum), tamsin.possessions.filter(equipped=True).first()
    run.do("East")
    run.do("Wake")
    battle, ref = run.battle, f"c{tamsin.pk}/{weapon.pk}"
    battle.state["fighters"][f"c{tamsin.pk}"]["equipped"].remove(ref)
    battle.state["fighters"]["f1"]["loot"] = [ref]
    battle.save()
    party.leave(run.quest, tamsin, by=ana)
    assert run.battle  # which the other player may never come back to
    assert fresh(tamsin).possessions.get(pk=weapon.pk).stolen_by == ""


def test_it_is_a_wipe_when_the_last_hero_on_their_feet_leaves(job, ana, tamsin, dorrum):
    run = Runners(job, tamsin, dorrum)
    run.do("East")
    fell(dorrum)
    party.leave(run.quest, tamsin, by=ana)
    assert (run.rooms, run.quest.run.falls) == (["yard"], ["hall"])
    assert run.tap("East", dorrum.owner) is None


def test_it_is_a_wipe_when_a_dm_steps_out_on_a_fallen_party(job, owner, tamsin):
    run = Runners(job, tamsin)
    run.do("East")
    step_in(run, owner)
    at_table(owner, "let_it_answer", run.pk, on="no")
    fell(tamsin)
    assert run.press("step-out", owner) is None
    assert (run.rooms, run.quest.run.falls) == (["yard"], ["hall"])
    assert run.tap("East") is None


def test_the_prize_of_a_dms_check_is_a_find_like_any_other(job, owner, ana, tamsin, monkeypatch):
    tamsin.possessions.create(entry=entry("steal"))
    run, before = Runners(job, tamsin), bag(tamsin)
    step_in(run, owner)
    load_dice(monkeypatch, {"c": 9, "o": 1})
    asked = {"who": tamsin.pk, "kind": "steal", "number": 1, "prize": entry("lucky-acorn").pk}
    assert refusal(at_table(owner, "camp_tool", run.pk, "check", **asked)) is None
    assert run.roll() is None
    assert bag(tamsin) == [*before, "Lucky Acorn"]
    party.leave(run.quest, tamsin, by=ana)
    assert bag(tamsin) == before


def test_an_open_party_does_not_show_strangers_a_story_that_the_owner_has_hidden(job, owner, ana, cai, tamsin):
    run = Runners(job, tamsin, with_seats_open=True)
    assert "poor taste" in get(cai, "quest", run.pk).text
    publishing.set_withdrawn(job, owner, True)
    assert get(cai, "quest", run.pk).get("Location") == job.get_absolute_url()
    assert "poor taste" in get(ana, "quest", run.pk).text
