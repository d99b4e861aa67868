from datetime import timedelta

import pytest
from django.utils import timezone

from characters.models.sheets import in_order_of_use
from characters.per_game import GAME_CHARACTERS
from combat.models import Recruit
from compendium.models import Entry
from quests import party
from quests.jobs import starting
from quests.models import Job, Quest, Run, Status
from rules.refusal import Refusal
from tests.site.jobs.runs import Runners, adventure, publish
from tests.site.world import at_table, bag, command, fresh, get, hearts, hero_of, load_dice, post, refusal, said

END = {"name": "Go home", "ends": "All is well."}
BATS = {"name": "Bats", "on_entry": True, "battle": {"foes": {"keese": 2}}}


def chest(rupees, name="Open the chest", **items):
    return {"name": name, "loot": {"rupees": rupees, "items": items}}


@pytest.fixture
def later(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda **time: time_machine.shift(timedelta(**time))


def test_a_lone_hero_and_a_companion_clear_the_millers_cellar_with_no_dm(ana, tamsin, monkeypatch):
    job, before = Job.objects.get(key="zurpg/millers-cellar"), fresh(tamsin)
    started = post(ana, "start_job", job.pk, character=tamsin.pk, companions="on")
    run = Runners(job, tamsin)  # a second start finds the first
    assert (started.url, Quest.objects.count()) == (run.quest.table.get_absolute_url(), 1)
    load_dice(monkeypatch, {"c": 9, "r": 9, "f": 1, "p": 1})
    run.do("Ask Hob")
    run.do("South")
    assert [each.name for each in run.quest.table.recruits.all()] == ["Dorrum"]
    assert run.battle.autopilot == [Recruit.objects.get().fighter]
    run.fight_on_autopilot()
    run.do("East")
    run.do("Speak to the brass face")
    run.do("Answer", words="A river!")
    run.do("South")
    run.fight_on_autopilot()
    run.do("The Mill Yard")
    run.do("Tell Hob")
    found = run.quest.run.rupees
    assert found > 0
    assert fresh(tamsin).rupees == before.rupees
    run.finish()
    after = fresh(tamsin)
    assert (after.rupees, after.heart_containers, after.on_quest) == (before.rupees + found + 100, 1, False)
    assert f"Tamsin earns {found + 100:,} Rupees, 1 Heart Container" in run.page().text
    assert not run.quest.table.seats.filter(is_dm=True).exists()


def test_the_leader_takes_doors_and_choices_and_the_others_point(dm, cai, tamsin, dorrum, later):
    things = [{"name": "Pick up the coin", "gives": ["coin"]}, {"name": "Toss the coin", "spends": ["coin"]}]
    run = Runners(
        publish(dm, adventure(tokens={"coin": {"name": "Coin"}}, yard=things, hall=[END])), tamsin, dorrum
    )
    assert run.tap("Pick up", cai) is None
    assert run.tokens == {"coin": 1}
    assert run.tap("Toss", cai) is None
    assert run.tokens == {"coin": 1}
    assert "Dorrum points at: “Toss the coin”" in run.page().text
    member = run.quest.members.get(player=cai)
    pointing = {"member": member.pk, "seen": member.proposal["label"]}
    assert "Tamsin leads the party" in run.press("follow", cai, **pointing)
    assert run.press("follow", **pointing) is None
    assert run.tokens == {}
    assert run.tap("East", cai) is None
    assert run.rooms == ["yard", "yard"]
    later(seconds=31)
    assert run.tap("East", cai) is None
    assert (run.rooms, run.quest.run.leader) == (["hall", "hall"], cai)
    run.tap("Go home")
    assert "Dorrum leads the party" in run.press("finish", ending=0)
    assert run.press("finish", cai, ending=1) == "The party has not reached that ending."
    assert run.press("finish", cai, ending=0) is None


def test_a_leader_who_has_the_table_open_keeps_the_lead_for_three_minutes(
    dm, cai, tamsin, dorrum, later, monkeypatch
):
    monkeypatch.setattr("tables.absence.hub.is_present", lambda *_: True)
    run = Runners(publish(dm, adventure(yard=[], hall=[END])), tamsin, dorrum)
    own = run.quest.members.get(player=cai).pk
    later(seconds=170)
    assert "If they do nothing for 10 seconds more" in run.press("lead", cai, member=own)
    later(seconds=10)
    assert run.press("lead", cai, member=own) is None
    assert run.quest.run.leader == cai


def test_companions_step_aside_for_a_friend_and_come_back_when_one_leaves(dm, ana, cai, tamsin):
    run = Runners(publish(dm, adventure(yard=[END])), tamsin, with_companions=True, with_seats_open=True)

    def companions():
        return [each.name for each in run.quest.table.recruits.all()]

    assert companions() == ["Dorrum", "Nerissa", "Pim"]
    party.join(run.quest, nerissa := hero_of(cai, "nerissa"))
    assert companions() == ["Dorrum", "Pim"]
    Recruit.objects.update(condition={"hearts": 2})
    party.leave(run.quest, tamsin, by=ana)
    assert (companions(), run.quest.run.leader) == (["Dorrum", "Pim", "Tamsin"], cai)
    assert [(each.leader, each.condition) for each in Recruit.objects.all()[:2]] == [(nerissa, {"hearts": 2})] * 2
    with pytest.raises(Refusal, match="cannot rejoin"):
        party.join(run.quest, fresh(tamsin), invited=True)


def test_a_stranger_joins_only_where_seats_are_left_open(dm, cai, outsider, tamsin, dorrum):
    run = Runners(publish(dm, adventure(yard=[END]), party_size=2), tamsin)
    assert post(cai, "join_quest", run.pk, character=dorrum.pk).status_code == 404
    assert run.press("seats", open="yes") is None
    post(cai, "join_quest", run.pk, character=dorrum.pk)
    assert fresh(dorrum).quest == run.quest
    late = post(outsider, "join_quest", run.pk, character=hero_of(outsider, "pim").pk)
    assert (said(late), run.quest.applications.count()) == ("This party is full.", 0)


def test_a_player_takes_a_companion_over_in_mid_battle_and_it_keeps_its_wounds_and_its_empty_bottles(
    dm, ana, tamsin
):
    run = Runners(publish(dm, adventure(yard=[], hall=[BATS, END]), party_size=2), tamsin, with_companions=True)
    run.do("East")
    companion = Recruit.objects.get()
    assert "is playing for you" not in run.page().text
    assert run.press("play-companion", companion=companion.pk) is None
    assert run.battle.autopilot == []
    battle = run.battle
    (potion,) = [
        each.id for each in battle.loaded.cast[companion.fighter].holdings if each.entry.name == "Red Potion"
    ]
    battle.state["used_up"] = [f"{companion.fighter}/{potion}"]
    battle.state["fighters"][companion.fighter]["hearts"] = 3
    battle.save()
    run.decide()
    companion.refresh_from_db()
    assert (companion.condition["hearts"], companion.condition["spent"]) == (3, [potion])
    usable = get(ana, "use_something", run.pk, who=companion.fighter).text
    assert "Bomb" in usable
    assert "Red Potion" not in usable


def test_an_absent_friend_holds_up_neither_a_battle_nor_the_next_nor_a_trap(dm, ana, cai, tamsin, dorrum, later):
    trap = {"name": "A pit", "on_entry": True, "check": {"kind": "lift", "number": 1}}
    run = Runners(publish(dm, adventure(a=[], b=[trap], c=[BATS], d=[BATS, END])), tamsin, dorrum)
    run.do("East")
    run.roll()
    waiting = run.quest.members.get(player=cai).checks.get().pk
    assert "still has time" in refusal(at_table(ana, "roll_check", run.pk, roll=waiting))
    later(seconds=31)
    assert refusal(at_table(ana, "roll_check", run.pk, roll=waiting)) is None
    run.do("East")
    while (battle := run.battle).waiting_for != "c2":
        command(ana, battle, "EndTurn", by="c1") if battle.waiting_for == "c1" else run.tick()

    def stand_in():
        return refusal(at_table(ana, "autopilot", battle.table_id, battle.pk, on="c2"))

    assert "cai still has time to move" in stand_in()
    later(seconds=31)
    assert stand_in() is None
    run.decide()
    run.do("East")
    assert run.battle.autopilot == ["c2"]


def test_a_battle_that_happens_unasked_waits_for_a_tap_and_nothing_is_done_before_it(dm, ana, tamsin):
    run = Runners(publish(dm, adventure(yard=[], hall=[BATS, END])), tamsin)
    assert run.tap("East") is None
    assert (run.battle, [each.text for each in run.buttons() if "value" in each.attributes]) == (
        None,
        ["Fight! Bats"],
    )
    assert "Keese" in run.page().text
    going_home = at_table(ana, "attempt_deed", run.pk, deed=f"do:{run.id_of('Go home')}")
    assert refusal(going_home) == "There is a battle to fight here first."
    assert run.tap("Fight!") is None
    assert run.battle.title == "Bats"


def test_a_battle_that_cannot_begin_stops_nobody(dm, tamsin, monkeypatch):
    monkeypatch.setattr("combat.battles.MAX_FOES", 1)
    run = Runners(publish(dm, adventure(tokens={"won": {}}, yard=[BATS | {"gives": ["won"]}, END])), tamsin)
    assert (run.battle, run.tokens, run.quest.run.rupees) == (None, {"won": 1}, 0)
    assert "That battle cannot be fought" in run.log()


def test_what_is_found_comes_after_a_heros_own_things_and_is_used_up_before_them(dm, tamsin):
    run = Runners(publish(dm, adventure(yard=[chest(0, **{"bomb": 1, "red-potion": 1}), END])), tamsin)
    run.do("Open")
    held = in_order_of_use(fresh(tamsin).possessions.all())
    assert [(str(each), each.issued) for each in held[-4:]] == [
        ("Red Potion", True),
        ("Red Potion", False),
        ("Red Potion", False),
        ("Bomb", True),
    ]


def test_a_battle_that_is_over_closes_itself_after_a_bow(dm, tamsin, later):
    run = Runners(publish(dm, adventure(yard=[BATS, END])), tamsin)
    battle, run.tick = run.battle, lambda: Runners.tick(run, skips=False)
    run.decide()
    assert run.battle == battle
    assert "Go on" in run.page().text
    later(seconds=4)
    run.tick()
    assert run.battle is None


def test_skipping_plays_the_autopilots_moves_up_to_a_players_turn(dm, ana, tamsin, later, monkeypatch):
    load_dice(monkeypatch, {"c": 9, "f": 1})
    swarm = BATS | {"battle": {"foes": {"keese": 5}}}
    run = Runners(publish(dm, adventure(yard=[swarm, END])), tamsin)
    run.quest.table.seats.update(answers={"counter": "never"})
    run.tick()
    assert command(ana, run.battle, "EndTurn", by="c1").status_code == 204
    version = run.battle.version
    run.tick(skips=False)
    assert run.battle.version == version
    run.tick()
    assert (run.battle.waiting_for, run.battle.version >= version + 5) == ("c1", True)


def test_after_a_wipe_the_party_wakes_where_it_rested_without_the_rupees_found_since(dm, tamsin):
    camp = [chest(30), {"name": "Sleep", "rest": True}]
    run = Runners(publish(dm, adventure(yard=[], camp=camp, hall=[chest(50, bomb=1)], den=[BATS, END])), tamsin)
    for label in ("East", "Open", "Sleep", "East", "Open", "East"):
        run.do(label)
    run.decide("foes", fallen="c")
    assert (run.rooms, run.quest.run.rupees, run.quest.run.falls, hearts(tamsin)) == (["camp"], 30, ["den"], 17)
    assert "Bomb" in bag(tamsin)
    run.do("Den")
    assert run.battle.version == 1


@pytest.mark.parametrize(("game", "foe"), [("zurpg", "moblin"), ("skirmish", "bandit")])
def test_foes_begin_ever_more_wounded_after_a_third_wipe_in_their_room(dm, ana, game, foe):
    hero = GAME_CHARACTERS[game].adopt(ana, Entry.objects.heroes(game).first())
    job = publish(dm, adventure(game, yard=[{"name": "Wake it", "battle": {"foes": {foe: 1}}}, END]))
    run, shares = Runners(job, hero, with_companions=True), []
    for wipes in (2, 3, 5, 9):
        Run.objects.update(falls=["yard"] * wipes + ["elsewhere"] * 3)
        Recruit.objects.update(condition={"spent": ["0"]})
        run.do("Wake it")
        fighter, sheet = run.battle.loaded.fighters["f1"], run.battle.loaded.cast["f1"]
        left, most = (
            (fighter.hearts, sheet.most("hearts", {})) if game == "zurpg" else (fighter.sp, sheet.most("sp"))
        )
        shares.append(left / most)
        assert run.press("fall-back") is None
        assert not any(each.condition.get("spent") for each in Recruit.objects.all())
    assert shares == pytest.approx([1, 0.8, 0.4, 0.2], abs=0.06)


def test_a_companion_uses_its_bomb_on_a_wall_if_the_hero_has_none(dm, tamsin):
    walls = [{"between": pair, "tool": "bomb"} for pair in (["yard", "nook"], ["nook", "vault"])]
    run = Runners(publish(dm, adventure(doors=walls, yard=[END], nook=[], vault=[])), tamsin, with_companions=True)
    run.do("Takes a Bomb")
    assert run.rooms == ["nook"]
    assert "disabled" in run.button("Tamsin has none to use").attributes


def test_a_trap_that_fells_the_last_hero_is_a_wipe(dm, tamsin):
    trap = {"name": "A pit", "on_entry": True, "check": {"kind": "lift", "number": 9999}, "harm": 99}
    run = Runners(publish(dm, adventure(yard=[], hall=[trap, END])), tamsin, with_companions=True)
    run.do("East")
    run.roll()
    assert (run.rooms, hearts(tamsin)) == (["yard"], 17)


def test_when_the_hero_escapes_the_companions_follow_and_the_battle_starts_afresh(dm, tamsin):
    run = Runners(publish(dm, adventure(yard=[], hall=[BATS, END])), tamsin, with_companions=True)
    run.do("East")
    first = run.battle
    first.state["fighters"]["c1"]["present"] = False
    first.waiting_for, first.asked_at = "f1", None
    first.save()
    run.tick()
    run.tick()
    assert (run.rooms, run.battle, run.quest.run.rupees) == (["yard"], None, 0)
    run.do("Hall")
    assert run.battle not in (None, first)


def test_falling_back_leaves_a_battle_and_counts_as_a_wipe(dm, tamsin):
    run = Runners(publish(dm, adventure(yard=[chest(20)], hall=[BATS, END])), tamsin)
    run.do("Open")
    run.do("East")
    assert run.press("fall-back") is None
    assert (run.rooms, run.battle, run.quest.run.rupees, run.quest.run.falls) == (["yard"], None, 0, ["hall"])
    assert not fresh(tamsin).in_battle


def test_a_dm_who_is_called_steps_in_answers_and_steps_out_in_mid_battle(owner, dm, ana, tamsin):
    run = Runners(publish(owner, adventure(yard=[], hall=[BATS, END])), tamsin)
    assert said(post(dm, "step_in", run.pk)) == "That party no longer waits for a DM."
    for deed in ("call", "call-off", "call"):
        assert run.press(deed) is None
    assert [notice.text for notice in dm.notices.all()] == ["A party in The Test calls for a DM."]
    assert post(dm, "step_in", run.pk).url == run.quest.table.get_absolute_url()
    assert said(post(owner, "step_in", run.pk)) == "That party no longer waits for a DM."
    run.dm = dm
    at_table(dm, "let_it_answer", run.pk, on="no")
    run.do("East")
    assert not run.battle.foes_on_autopilot
    assert at_table(dm, "close_session", run.pk).status_code == 403
    assert post(dm, "end_quest", run.pk).status_code == 403
    assert "The DM is still here" in run.press("step-out")
    assert run.press("step-out", dm) is None
    assert (run.battle.foes_on_autopilot, run.quest.runs_itself) == (True, True)
    assert get(dm, "table", run.quest.table_id).status_code == 404
    run.decide()
    assert run.battle is None


def test_a_party_goes_on_without_a_dm_who_has_vanished(owner, dm, tamsin, later):
    run = Runners(publish(owner, adventure(yard=[], hall=[END])), tamsin)
    run.press("call")
    post(dm, "step_in", run.pk)
    at_table(dm, "let_it_answer", run.pk, on="no")
    later(minutes=1)
    assert run.press("step-out") is None
    run.do("East")
    assert run.rooms == ["hall"]


def test_the_last_hero_to_leave_gives_the_job_up_in_mid_battle_too(dm, ana, tamsin):
    run = Runners(publish(dm, adventure(yard=[BATS, END])), tamsin, with_companions=True, with_seats_open=True)
    post(ana, "leave_quest", run.pk, character=tamsin.pk)
    assert (run.quest.status, run.quest.is_listed, run.battle) == (Status.ABANDONED, False, None)
    assert (fresh(tamsin).on_quest, fresh(tamsin).in_battle) == (False, False)


def test_a_start_is_refused_with_its_cause(dm, ana, tamsin, monkeypatch):
    job, other = (publish(dm, adventure(yard=[END])) for _ in range(2))
    run = Runners(job, tamsin)
    assert (
        said(post(ana, "start_job", other.pk, character=tamsin.pk))
        == "Tamsin is still on another quest, The Test."
    )
    party.leave(run.quest, tamsin, by=ana)
    monkeypatch.setattr(starting, "MOST_A_DAY", 1)
    assert "at most 1 jobs in a day" in said(post(ana, "start_job", job.pk, character=tamsin.pk))
    Job.objects.update(is_withdrawn=True)
    assert "taken off the board" in said(post(ana, "start_job", job.pk, character=tamsin.pk))
