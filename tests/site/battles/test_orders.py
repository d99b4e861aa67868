"""Like foes take one order together."""

import json
import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from combat import orders
from rules.dice import Pool, RandomDice
from tests.site.world import get


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


@pytest.fixture
def swarm(fight_with, clock, monkeypatch):
    """It is the turn of the first of three Keese, with a Moblin after the second. Every attack hits by 1."""
    fight = fight_with("keese", "keese", "moblin", "keese", veiled=True)
    monkeypatch.setattr(RandomDice, "pool", lambda dice, size, who, why: Pool((), 1 + (why == "attack")))
    fight.end_turns(2)
    assert fight.battle.waiting_for == "f1"
    return fight


def order(fight, user=None, at="c1", by="f1"):
    command = {"type": "UseAbility", "by": by, "ability": f"{by}/innate0/0", "at": [at]}
    return fight.post(user or fight.dm, "play", command=json.dumps(command), together="on")


def tick(fight, clock, seconds=2):
    clock.shift(timedelta(seconds=seconds))
    assert fight.post(fight.dm, "tick").status_code == 204
    return fight.battle.waiting_for


def ordered(fight):
    return [id for id in fight.battle.orders if id in fight.battle.cast]


def undo(fight):
    """Presses the DM's Undo, and returns the fighter whose turn it then is."""
    [step] = re.findall(r'id="undo".* value="(\d+)"', dock(fight.dm, fight))
    assert fight.post(fight.dm, "rewind", step=step).status_code == 204
    return fight.battle.waiting_for


def dock(user, fight):
    return get(user, "catch_up", fight.ids[0]).json()["panels"]["actions"]


def test_each_follows_the_order_on_its_own_turn_at_the_autopilots_pace(swarm, clock, dm):
    assert "Same order for all 3" in dock(dm, swarm)
    assert order(swarm).status_code == 204
    assert "is the order for Keese 2 and Keese 3" in dock(dm, swarm)
    assert [tick(swarm, clock, seconds) for seconds in (1, 1, 5)] == ["f2", "f3", "f3"]  # the Moblin has none
    swarm.end_turns()
    assert tick(swarm, clock) == "c1"
    attacks = [
        step.commands[0] for step in swarm.battle.steps.all() if step.commands[:1] and "at" in step.commands[0]
    ]
    assert [(each["ability"], each["at"]) for each in attacks] == [(f"f{n}/innate0/0", ["c1"]) for n in (1, 2, 4)]
    assert ordered(swarm) == []


def test_only_those_that_the_dm_plays_on_the_same_side_take_it(swarm, dm):
    swarm.send(dm, "SetSide", fighter="f2", side="party")
    assert "Same order for both" in dock(dm, swarm)
    swarm.post(dm, "autopilot", on="f4")
    assert 'id="together"' not in dock(dm, swarm)
    order(swarm)
    assert ordered(swarm) == []


def test_a_foe_whose_target_has_fallen_waits_for_the_dm_who_may_order_the_rest_anew(swarm, clock, dm):
    order(swarm)
    swarm.send(dm, "SetVitals", fighter="c1", hearts=0)
    assert tick(swarm, clock) == "f2"
    assert "It cannot follow your order. Tamsin is dead." in dock(dm, swarm)
    order(swarm, by="f2", at="c2")
    assert [(id, each.label.endswith("Dorrum")) for id, each in orders.standing(swarm.battle).items()] == [
        ("f4", True)
    ]


def test_a_question_to_a_player_and_a_paused_clock_hold_the_orders(swarm, clock, dm, ana, monkeypatch):
    monkeypatch.setattr(RandomDice, "pool", lambda dice, size, who, why: Pool((), 0 if why == "attack" else 9))
    swarm.battle.table.seats.filter(user=ana).update(answers={"counter": "ask"})
    order(swarm)
    assert tick(swarm, clock) == "c1"
    swarm.send(ana, "Answer", by="c1", choice=swarm.battle.load().question.safe)
    swarm.post(dm, "pause", paused="yes")
    assert tick(swarm, clock) == "f2"
    swarm.post(dm, "pause", paused="no")
    assert tick(swarm, clock) == "c1"
    assert ordered(swarm) == ["f4"]


def test_orders_end_when_cancelled_or_undone_or_with_the_round(swarm, clock, dm):
    order(swarm)
    swarm.post(dm, "cancel_orders", fighters="f2")
    assert (tick(swarm, clock), ordered(swarm)) == ("f2", ["f4"])
    swarm.post(dm, "rewind", step=swarm.battle.version - 1)
    assert ordered(swarm) == []
    order(swarm)
    swarm.send(dm, "SetPresent", fighter="f4", present=False)
    swarm.end_turns(2)
    assert (swarm.battle.waiting_for, ordered(swarm)) == ("c1", [])


def test_a_refused_move_or_a_players_gives_no_order(swarm, ana):
    assert [order(swarm, at="f2").status_code, order(swarm, ana).status_code] == [409, 409]
    assert ordered(swarm) == []


def test_a_player_sees_the_same_with_orders_as_without(swarm, dm, ana):
    def seen():
        return [get(ana, route, swarm.ids[0]).text for route in ("catch_up", "table_as_text")]

    order(swarm)
    assert ordered(swarm) == ["f2", "f4"]
    with_orders = seen()
    swarm.battle.orders = {}
    swarm.battle.save()
    assert seen() == with_orders


def test_undo_takes_back_a_whole_order_as_far_as_any_other_move(swarm, clock):
    before = swarm.battle.state
    order(swarm)
    assert tick(swarm, clock) == "f3"
    swarm.end_turns()  # the Moblin's, which has no order
    assert tick(swarm, clock) == "c1"
    assert [undo(swarm) for _ in range(3)] == ["f4", "f3", "f1"]
    assert (swarm.battle.state, ordered(swarm)) == (before, [])


def test_undo_stops_at_a_players_answer(swarm, clock, ana, monkeypatch):
    swarm.battle.table.seats.filter(user=ana).update(answers={"counter": "ask"})
    swarm.send(swarm.dm, "SetPresent", fighter="f3", present=False)
    with monkeypatch.context() as miss:
        miss.setattr(RandomDice, "pool", lambda dice, size, who, why: Pool((), 0 if why == "attack" else 9))
        order(swarm)
    swarm.send(ana, "Answer", by="c1", choice=swarm.battle.load().question.safe)
    answered = swarm.battle.head
    assert [tick(swarm, clock), tick(swarm, clock)] == ["f4", "c1"]
    assert (undo(swarm), swarm.battle.head) == ("f2", answered)


def test_a_foe_that_the_dm_takes_over_is_undone_by_itself(swarm, dm):
    order(swarm)
    swarm.post(dm, "cancel_orders", fighters="f2")
    swarm.end_turns()
    assert [undo(swarm), undo(swarm)] == ["f2", "f1"]


def test_undo_costs_an_ordinary_move_no_query(swarm, clock, django_assert_num_queries):
    order(swarm)
    tick(swarm, clock)
    swarm.end_turns()
    battle = swarm.battle
    last = battle.head_step
    with django_assert_num_queries(0):
        assert orders.step_to_undo_to(battle) == last.follows
