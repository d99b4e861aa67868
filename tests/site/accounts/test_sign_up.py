import pytest
from django.utils.html import strip_tags

from accounts.models import User
from quests import party, postings, sessions
from tests.site.quests.test_quests import join
from tests.site.tabs import Tab
from tests.site.world import at_table, fresh, get, hero_of, log_text, news, post, refusal, said


def test_a_freed_seat_goes_to_the_first_who_still_waits(posted, tamsin, dorrum, outsider):
    postings.revise(posted, party_size=1)
    pim, last = hero_of(outsider, "pim"), hero_of(User.objects.create_user("last"), "nerissa")
    assert ["waiting list" in join(posted, hero) for hero in (tamsin, dorrum, pim, last)] == [
        False,
        True,
        True,
        True,
    ]
    assert "Pim is 2nd on the waiting list" in get(outsider, "quest", posted.pk).text
    post(dorrum.owner, "withdraw", posted.pk)
    post(tamsin.owner, "leave_quest", posted.pk, character=tamsin.pk)
    assert (posted.party(), "A seat came free" in news(outsider)) == ([pim], True)
    postings.revise(posted, party_size=3)
    assert (posted.party(), posted.applications.count()) == ([pim, last], 0)


def test_one_who_is_on_another_quest_keeps_their_place_in_line(posted, dm, tamsin, dorrum, outsider):
    postings.revise(posted, party_size=1)
    pim, other = hero_of(outsider, "pim"), postings.post(dm, title="Other", story="")
    for quest, hero in ((posted, tamsin), (posted, dorrum), (posted, pim), (other, dorrum)):
        join(quest, hero)
    for quest in (posted, other):
        sessions.open_next(quest)
    post(dm, "leave_quest", posted.pk, character=tamsin.pk)
    assert (posted.party(), posted.applications.get().character) == ([pim], dorrum)


def test_the_dm_accepts_or_declines(posted, dm, tamsin, dorrum, outsider):
    postings.revise(posted, admission="ask", party_size=1)
    for hero in (tamsin, tamsin, dorrum, hero_of(outsider, "pim")):
        assert "You have asked" in join(posted, hero)
    assert (posted.party(), news(dm).count("ana asks to join")) == ([], 1)
    first, second, third = posted.applications.all()
    for verdict in ({"accept": first.pk}, {"accept": second.pk}, {"decline": third.pk}):
        post(dm, "judge_application", posted.pk, **verdict)
    assert (posted.party(), posted.applications.get().character) == ([tamsin], dorrum)
    assert "not taken on" in news(outsider)
    assert "has been answered" in said(post(dm, "judge_application", posted.pk, accept=third.pk))


@pytest.mark.once
def test_an_invitation_opens_an_unlisted_quest_until_it_is_renewed(posted, dm, tamsin, dorrum):
    postings.revise(posted, admission="invited")
    assert "The Well" not in get(None, "board").text + get(None, "home").text
    assert get(tamsin.owner, "quest", posted.pk).status_code == 404
    assert post(tamsin.owner, "join_quest", posted.pk, character=tamsin.pk).status_code == 404
    assert "Join with Tamsin" in get(tamsin.owner, "invitation", posted.invitation).text
    post(tamsin.owner, "join_quest", posted.pk, character=tamsin.pk, invitation=posted.invitation)
    assert posted.invitation not in get(tamsin.owner, "quest", posted.pk).text
    Tab(dm, "quest", posted.pk).send("New link")
    post(dorrum.owner, "join_quest", posted.pk, character=dorrum.pk, invitation=posted.invitation)
    assert posted.party() == [tamsin]


def test_a_replacement_joins_midway_with_the_dms_leave(quest, dm, outsider):
    pim = hero_of(outsider, "pim")
    assert "You have asked" in join(quest, pim)
    post(dm, "judge_application", quest.pk, accept=quest.applications.get().pk)
    assert fresh(pim).quest_title == "The Well"
    assert "Use something" in get(outsider, "table", quest.table_id).text


def test_a_spectator_reads_and_makes_asides_only_while_the_dm_allows(quest, ana, outsider):
    assert "does not allow" in said(post(outsider, "watch", quest.pk))
    postings.revise(quest, spectators=True)
    post(outsider, "watch", quest.pk)
    at_table(outsider, "say", quest.table_id, text="I smite them all")
    assert "(( outsider: I smite them all ))" in strip_tags(log_text(ana, quest))
    for text in ("/me smites", "$9d10", "/w ana psst"):
        assert "only make asides" in refusal(at_table(outsider, "say", quest.table_id, text=text))
    postings.revise(quest, spectators=False)
    assert get(outsider, "table", quest.table_id).status_code == 404


def test_a_spectator_who_is_shown_out_stays_out(quest, dm, outsider):
    postings.revise(quest, spectators=True)
    post(outsider, "watch", quest.pk)
    post(dm, "watch", quest.pk, stop=outsider.pk)
    assert "shown you out" in said(post(outsider, "watch", quest.pk))


def test_an_unlisted_quests_title_stays_off_sheets_and_ledgers(quest, dm, tamsin, outsider):
    postings.revise(quest, admission="invited")
    sheet = get(outsider, "sheet", tamsin.pk).text
    post(dm, "end_quest", quest.pk)
    assert "The Well" not in sheet + get(outsider, "ledger", tamsin.pk).text


def test_who_left_in_mid_battle_returns_only_after_it(fight, quest, dm, tamsin):
    post(tamsin.owner, "leave_quest", quest.pk, character=tamsin.pk)
    assert "once it is closed" in join(quest, tamsin)


def test_the_owner_does_not_take_over_a_quest_that_they_play_in(quest, owner):
    party.join(quest, hero_of(owner, "pim"), invited=True)
    assert "take Pim out of the party first" in said(post(owner, "take_over", quest.pk))
