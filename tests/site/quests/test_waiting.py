"""Nobody waits for a seat, a DM or an answer that will not come."""

import pytest
from django.test import Client

from accounts.models import Role, SignupInvitation, User
from combat.practice import arena
from quests import endings, party, posters, postings, sessions
from quests.models import Quest
from tests.site.quests.test_quests import join
from tests.site.tabs import Tab
from tests.site.world import fresh, get, hero_of, post, said
from zurpg_site.people.leaving import set_banned


@pytest.fixture
def gathering(posted, dm, tamsin, dorrum):
    """Dorrum waits for Tamsin's seat, and joins this other party meanwhile."""
    postings.revise(posted, party_size=1)
    other = postings.post(dm, title="Other", story="")
    for quest, hero in ((posted, tamsin), (posted, dorrum), (other, dorrum)):
        party.join(quest, hero)
    return other


@pytest.fixture
def elsewhere(gathering):
    """That other party has set out."""
    sessions.open_next(gathering)
    return gathering


def test_a_freed_seat_passes_over_a_hero_who_is_on_another_quest(posted, elsewhere, tamsin, dorrum, outsider):
    party.join(posted, pim := hero_of(outsider, "pim"))
    party.leave(posted, tamsin, by=tamsin.owner)
    sessions.open_next(posted)
    assert (posted.party(), posted.applications.get().character) == ([pim], dorrum)


@pytest.mark.parametrize("how", ["finishing", "abandoning", "leaving"])
@pytest.mark.once
def test_a_waiting_hero_is_seated_once_free(
    posted, elsewhere, dm, tamsin, dorrum, how, django_capture_on_commit_callbacks
):
    sessions.open_next(posted)
    party.leave(posted, tamsin, by=tamsin.owner)
    assert posted.party() == []
    with django_capture_on_commit_callbacks(execute=True):
        if how == "leaving":
            party.leave(elsewhere, dorrum, by=dorrum.owner)
        else:
            (endings.finish if how == "finishing" else endings.abandon)(elsewhere, dm)
    assert posted.party() == [dorrum]


@pytest.fixture
def first_to_set_out(posted, dm, tamsin, dorrum):
    """Tamsin and Dorrum fill the posted party. Dorrum is in this one too."""
    postings.revise(posted, party_size=2)
    other = postings.post(dm, title="Other", story="")
    for quest, hero in ((posted, tamsin), (posted, dorrum), (other, dorrum)):
        party.join(quest, hero)
    sessions.open_next(other)
    return other


@pytest.mark.once
def test_a_party_sets_out_without_a_hero_who_is_away_and_seats_them_once_free(
    posted, first_to_set_out, dm, tamsin, dorrum, django_capture_on_commit_callbacks
):
    assert "waits for a seat if this one sets out first" in Tab(dm, "quest", posted.pk).text
    post(dm, "open_session", posted.pk)
    assert (posted.party(), Quest.objects.get(pk=posted.pk).status, fresh(dorrum).quest_title) == (
        [tamsin],
        "running",
        "Other",
    )
    assert "Dorrum is still on another quest, and waits for a seat" in Tab(dorrum.owner, "home").text
    with django_capture_on_commit_callbacks(execute=True):
        endings.finish(first_to_set_out, dm)
    assert (posted.party(), fresh(dorrum).quest_title) == ([tamsin, dorrum], "The Well")


def test_a_hero_who_was_away_is_ahead_of_those_who_never_had_a_seat(
    posted, first_to_set_out, dm, owner, tamsin, dorrum, outsider
):
    pim, nerissa = hero_of(outsider, "pim"), hero_of(owner, "nerissa")
    for hero in (pim, nerissa):
        party.join(posted, hero)
    sessions.open_next(posted)
    assert posted.party() == [tamsin, pim]
    assert [each.character for each in posted.applications.all()] == [dorrum, nerissa]


def test_a_party_whose_only_hero_is_away_keeps_them(posted, first_to_set_out, dm, tamsin, dorrum):
    party.leave(posted, tamsin, by=tamsin.owner)
    assert "Dorrum is still on another quest, Other" in said(post(dm, "open_session", posted.pk))
    assert (posted.party(), posted.applications.count()) == ([dorrum], 0)


def test_both_sides_are_told_that_a_hero_is_in_another_party(posted, elsewhere, dm, tamsin, dorrum):
    party.join(elsewhere_too := postings.post(dm, title="Third", story=""), tamsin)
    assert "is passed over while in another party" in get(dorrum.owner, "quest", posted.pk).text
    told = [
        "also in another party" in get(who, "quest", elsewhere_too.pk).text
        for who in (dm, tamsin.owner, dorrum.owner)
    ]
    assert told == [True, True, False]


def test_a_seat_that_came_free_under_a_banned_dm_is_filled_when_the_ban_is_lifted(
    posted, dm, tamsin, dorrum, django_capture_on_commit_callbacks
):
    postings.revise(posted, party_size=1)
    for hero in (tamsin, dorrum):
        party.join(posted, hero)
    set_banned(dm, True)
    party.leave(posted, tamsin, by=tamsin.owner)
    assert posted.party() == []
    with django_capture_on_commit_callbacks(execute=True):
        set_banned(dm, False)
    assert posted.party() == [dorrum]


def test_a_later_invitee_does_not_jump_the_list(posted, elsewhere, dm, tamsin, dorrum, outsider):
    party.leave(posted, tamsin, by=tamsin.owner)
    endings.abandon(elsewhere, dm)  # and the server stops before it has seated Dorrum
    assert "waiting list" in party.join(posted, hero_of(outsider, "pim"), invited=True)
    assert posted.party() == [dorrum]


def test_an_invitation_seats_someone_who_has_already_asked(posted, ana, tamsin):
    postings.revise(posted, admission="ask")
    assert "You have asked" in join(posted, tamsin)
    assert "Tamsin is in the party" in Tab(ana, "invitation", posted.invitation).press("Join with Tamsin")


@pytest.mark.once
def test_one_link_from_a_dm_leads_a_newcomer_through_a_closed_door_and_back_to_the_job(posted):
    SignupInvitation.objects.create(token="the owner's")
    postings.revise(posted, admission="invited")
    client, link = Client(), f"/invitations/{posted.invitation}/"
    assert "Sign up to join" in Tab(None, "invitation", posted.invitation, client=client).text
    tab = Tab(None, "sign_up", client=client, next=link)
    assert "Make a character to join" in tab.press("Sign up", username="ilia", password="three wise cuccos")
    tab = Tab(None, "create_character", client=client)
    assert "You are invited" in tab.press("Play Tamsin")
    assert "Tamsin is in the party" in tab.press("Join with Tamsin")
    assert "Back to that quest" not in Tab(None, "home", client=client).text


def test_a_player_who_has_a_hero_may_make_another_for_a_job(posted, ana, tamsin):
    assert "Or make another character" in Tab(ana, "invitation", posted.invitation).text


def test_a_hero_that_is_built_for_a_job_is_shown_the_way_back(posted, ana):
    client = Tab(ana, "quest", posted.pk).client
    builder = Tab(None, "create_character", client=client)
    race = builder.page.all("main")[0].by_id("div_id_race").all("input")[0].attributes["value"]
    assert "You were looking at The Well" in builder.press("Create character", name="Ilia", race=race)


def test_a_removed_player_is_not_told_that_they_are_invited(posted, dm, ana, tamsin):
    tab = Tab(ana, "invitation", posted.invitation)
    assert "You are invited" in Tab(None, "home", client=tab.client).text
    tab.press("Join with Tamsin")
    party.leave(posted, tamsin, by=dm)
    for route in (("home",), ("invitation", posted.invitation)):
        assert "You are invited" not in Tab(None, *route, client=tab.client).text


def test_a_banned_dms_notice_stops_recruiting_until_the_owner_takes_it_over(posted, dm, owner, tamsin):
    set_banned(dm, True)
    assert ["The Well" in get(None, page).text for page in ("home", "board")] == [False, False]
    assert "DM is gone" in join(posted, tamsin)
    assert "The Well has lost its DM" in Tab(owner, "home").text
    postings.take_over(posted, owner)
    assert "The Well" in get(None, "board").text


@pytest.mark.parametrize("why", ["banned", "a player again", "nobody", "the hunter", "there"])
def test_a_claim_reaches_the_other_dms_if_the_posters_own_cannot_judge_it(why, dm, owner, tamsin):
    poster = posters.post(None if why == "nobody" else dm, name="Mags", story="Mud.", rupees=10)
    posters.claim(poster, hero_of(dm, "pim") if why == "the hunter" else tamsin, "A net.")
    User.objects.filter(pk=dm.pk).update(
        is_active=why != "banned", role=Role.PLAYER if why == "a player again" else Role.DM
    )
    assert ("claims the price on Mags" in Tab(owner, "home").text) == (why != "there")


def test_home_names_the_dms_turn(fight, dm):
    assert "Your turn" not in Tab(dm, "home").text
    fight.end_turns(2)
    assert "Your turn The Well" in Tab(dm, "home").text


def test_home_names_a_challenge_until_it_is_answered_and_then_the_practice_that_waits(ana, cai, tamsin, dorrum):
    practice = arena.set_up(
        ana, game="zurpg", title="Bout", sheet=tamsin.fighter_sheet, foes=[], others={cai: "foes"}
    )
    assert "ana asks you to a practice: Bout" in Tab(cai, "home").text
    arena.answer(practice, cai, dorrum.fighter_sheet)
    arena.start(practice, ana)
    battle = practice.table.battles.get()
    for user in (ana, cai):
        home = Tab(user, "home").text
        assert "asks you to a practice:" not in home
        assert ("A practice waits for you" in home) == (battle.played[battle.waiting_for].player == user)


def test_a_seat_is_not_given_so_that_it_holds_up_another_quest(posted, gathering, dm, tamsin, dorrum):
    sessions.open_next(posted)
    party.leave(posted, tamsin, by=dm)
    sessions.open_next(gathering)
    assert (posted.party(), posted.applications.get().character) == ([], dorrum)


def test_a_quest_with_no_dm_seats_nobody_until_it_has_one(posted, dm, owner, tamsin, dorrum):
    postings.revise(posted, party_size=1)
    for hero in (tamsin, dorrum):
        party.join(posted, hero)
    set_banned(dm, True)
    party.leave(posted, tamsin, by=tamsin.owner)
    assert posted.party() == []
    postings.take_over(posted, owner)
    assert posted.party() == [dorrum]


def test_an_invitation_that_was_renewed_meanwhile_says_so_once(posted, ana):
    client = Tab(ana, "invitation", posted.invitation).client
    Tab(posted.dm, "quest", posted.pk).press("New link")
    assert "Its DM has made a new link" in Tab(None, "characters", client=client).send("Play Tamsin")
    assert "Pim is yours" in Tab(None, "characters", client=client).send("Play Pim")
