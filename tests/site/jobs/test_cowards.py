from compendium import authoring
from rules.zurpg.content.entries import Enemy
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.world import fresh, load_dice


def test_a_job_can_be_finished_though_the_foe_with_the_key_runs_away(dm, tamsin, monkeypatch):
    stats = {"courage": 60, "hearts": 3, "regen": -2}  # it bleeds to a third of its Hearts in round 1
    own = {"sneak": authoring.write(dm, Enemy("Sneak", stats, rupees=70, temper="coward"))}
    battle = {"name": "Sneak", "on_entry": True, "battle": {"foes": {"sneak": 1}}, "gives": ["key"]}
    home = {"name": "Go home", "needs": ["key"], "ends": "All is well."}
    content = adventure(tokens={"key": {"name": "Key"}}, yard=[], hall=[battle, home])
    run = Runners(publish(dm, content, own), tamsin)
    load_dice(monkeypatch, {"c": 1, "f": 9})
    run.do("East")
    fought = run.battle
    run.fight_on_autopilot()
    sneak = type(fought).objects.get(pk=fought.pk).loaded.fighters["f1"]
    assert (sneak.alive, sneak.present, run.quest.run.rupees) == (True, False, 0)
    run.do("Go home")
    run.finish()
    assert not fresh(tamsin).on_quest
