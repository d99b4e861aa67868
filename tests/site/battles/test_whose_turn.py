"""Whom a battle waits for, as Home asks it."""

from combat.models import Battle


def test_a_battle_waits_for_whoever_must_move_or_close_it_and_not_for_the_autopilot(fight, dm, ana, cai):
    def awaited():
        return [user for user in (dm, ana, cai) if Battle.objects.waiting_for(user)]

    assert awaited() == [ana]
    fight.tool(dm, "player", "Tamsin", to=cai.pk)
    assert awaited() == [cai]
    fight.post(dm, "autopilot", on="c1")
    assert awaited() == []
    fight.post(ana, "reclaim")
    fight.end_turns(2)
    assert awaited() == [dm]
    fight.post(dm, "autopilot", on="")
    assert awaited() == []
    fight.send(dm, "EndBattle")
    assert awaited() == [dm]
    fight.close()
    assert awaited() == []
