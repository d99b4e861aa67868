"""A waiting player reads their options as they would be on their turn."""

import re

from characters.models import Character
from tests.site.world import get


def aims(html):
    return re.findall(r'<button type="submit" class="aim".*?</button>', html)


def dock(user, fight):
    return get(user, "catch_up", fight.ids[0]).json()["panels"]["actions"]


def test_the_options_ahead_are_those_of_the_turn_and_no_push_has_them(fight, ana, cai):
    fight.use(ana, "Tamsin", "Slash", "Moblin", 3, 1)  # which spends this turn's Combat Action
    state = fight.battle.state
    ahead = aims(get(cai, "ahead", *fight.ids).text)
    assert any("% hit" in aim for aim in ahead)
    assert ("Plan my turn" in dock(cai, fight), aims(dock(cai, fight))) == (True, [])
    fight.battle.refresh_from_db()
    assert fight.battle.state == state
    fight.end_turns()
    assert aims(dock(cai, fight)) == ahead


def test_they_can_be_read_while_another_is_asked_something(fight, ana, cai):
    fight.battle.table.seats.filter(user=ana).update(answers={"counter": "ask"})
    fight.end_turns(2)
    fight.send(fight.dm, "UseAbility", 0, 9, by="f1", ability="f1/innate0/0", at=["c1"])
    assert fight.battle.asked_at
    assert "% hit" in get(cai, "ahead", *fight.ids).text


def test_nobody_is_offered_them_on_their_own_turn_or_without_a_standing_fighter(fight, dm, ana, cai):
    fight.send(dm, "SetVitals", fighter="c2", hearts=0)
    for user in (dm, ana, cai):
        assert (get(user, "ahead", *fight.ids).text, "Plan my turn" in dock(user, fight)) == ("", False)


def test_a_proxy_is_not_shown_a_secret_item(fight_with, dm, ana, cai, dorrum):
    secret = Character.objects.get(pk=dorrum.pk).possessions.filter(entry__key="red-potion")
    assert secret.update(secret=True)
    fight = fight_with("moblin")
    assert "Red Potion" in get(cai, "ahead", *fight.ids).text
    fight.tool(dm, "player", "Dorrum", to=ana.pk)
    ahead = get(ana, "ahead", *fight.ids).text
    assert ("option-c2:" in ahead, "Red Potion" in ahead) == (True, False)
