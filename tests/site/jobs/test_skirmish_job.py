"""Skirmish's built-in standing job is cleared by one hero and two companions."""

from django.db import transaction

from characters.models import Character
from combat.steps import Draft
from quests.models import Job, Status
from rules.game import PARTY, Viewer
from rules.skirmish.battle.commands import SetPools
from tests.site.jobs.runs import Runners
from tests.site.world import bag, entry, fresh, post


def press(run, *labels):
    for label in labels:
        run.do(label)


@transaction.atomic
def fell_every_foe(run):
    """Those whom a phase brings fall too."""
    draft = Draft(run.battle)
    while foes := [each for each in draft.state.active if each.side != PARTY]:
        draft.apply(SetPools(foes[0].id, sp=0), Viewer(dm=True))
    draft.record(None)
    run.tick()


def test_a_hero_who_finds_the_towel_gets_the_ogre_out_and_is_paid(ana):
    post(ana, "adopt_hero", hero=entry("hero-bram", "skirmish").pk)
    bram = Character.objects.get(owner=ana)
    before = fresh(bram).advancement_points
    run = Runners(Job.objects.get(key="skirmish/long-bath"), bram, with_companions=True)
    press(run, "East", "Tame the loofahs")
    fell_every_foe(run)
    press(run, "Search the apron", "West", "North", "Ask to go ahead")
    run.do("Answer", words="A towel!")
    press(run, "North", "Look closer", "West", "Reach down", "East", "East", "Stop the night shift")
    fell_every_foe(run)
    run.do("North")
    while "steam-off" not in run.tokens:
        run.do("Turn the wheel")
        assert run.roll() is None
    press(run, "Rest against", "West", "Tell him", "Get him out")
    fell_every_foe(run)
    assert "Out comes the plug!" in run.log()
    press(run, "Hand him the Enormous Towel", "The chute", "Bring Sir Grubb out")
    run.finish()
    assert (run.quest.status, run.quest.run.falls) == (Status.FINISHED, [])
    reward, boss = 1, 1
    assert fresh(bram).advancement_points == before + reward + boss
    assert "Sir Grubb's Rubber Duck" in bag(bram)
