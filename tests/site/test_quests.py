import pytest
import time_machine

from quests import postings
from quests.models import Quest
from tests.site.world import at_table, client_of, fresh, get, hero_of, post, said, start_battle

POSTING = {"title": "Rats", "story": "Many.", "length": 1, "party_size": 1, "heart_containers": 1, "rupees": 0}


def join(quest, character):
    return said(post(character.owner, "join_quest", quest.pk, character=character.pk))


def test_a_visitor_reads_the_board_but_not_the_dms_notes(posted, tamsin):
    posted.encounters.create(title="The secret ambush")
    join(posted, tamsin)
    board = get(None, "board").text
    assert "The Well" in board
    assert "3 of 4 seats left" in board
    assert "The Well" not in get(None, "board", q="dragon").text
    for reader in (None, tamsin.owner):
        assert "secret ambush" not in get(reader, "quest", posted.pk).text
    assert "secret ambush" in get(posted.dm, "quest", posted.pk).text


def test_a_posting_sent_twice_is_pinned_once(dm):
    assert "less than or equal to 3" in post(dm, "post_quest", **{**POSTING, "heart_containers": 4}).text
    for _ in range(2):
        post(dm, "post_quest", key="abc", **POSTING)
    assert Quest.objects.count() == 1


def test_a_player_brings_one_character_of_their_own_while_there_is_a_seat(posted, tamsin, dorrum):
    assert post(dorrum.owner, "join_quest", posted.pk, character=tamsin.pk).status_code == 404
    join(posted, tamsin)
    assert "brings one character" in join(posted, hero_of(tamsin.owner, "pim"))
    assert "nobody rewards their own" in join(posted, hero_of(posted.dm, "pim"))
    post(posted.dm, "edit_quest", posted.pk, **POSTING)
    assert "The party is full" in join(posted, dorrum)
    assert posted.party() == [tamsin]


def test_a_character_is_in_one_running_quest_at_a_time(quest, dm, tamsin):
    other = postings.post(dm, key="other", title="Other", story="")
    join(other, tamsin)
    assert "still on another quest, The Well" in said(post(dm, "open_session", other.pk))
    post(tamsin.owner, "leave_quest", other.pk, character=tamsin.pk)
    assert fresh(tamsin).quest_title == "The Well"


@time_machine.travel("2027-03-01 12:00Z")
def test_a_session_is_typed_in_the_dms_time_and_read_in_each_readers(posted, dm, ana):
    post(dm, "schedule_session", posted.pk, starts_at="2027-03-20T19:00")
    assert "Sat 20 Mar 2027, 19:00 EDT" in get(dm, "board").text
    assert "Sat 20 Mar 2027, 23:00 GMT" in get(ana, "board").text


@time_machine.travel("2027-03-01 12:00Z")
@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2027-02-01T19:00", "has passed"),
        ("2027-03-14T02:30", "The clocks change"),
        ("9999-12-31T23:59", "Check the year"),
        ("soon", "valid date"),
    ],
)
def test_a_bad_session_time_says_why(posted, dm, typed, reason):
    assert reason in post(dm, "schedule_session", posted.pk, starts_at=typed).text
    assert not posted.sessions.exists()


def test_opening_takes_the_planned_session_only_when_it_is_near(posted, dm, tamsin):
    with time_machine.travel("2027-03-01 12:00Z") as clock:
        post(dm, "schedule_session", posted.pk, starts_at="2027-03-06T19:00")
        assert "Nobody has joined" in said(post(dm, "open_session", posted.pk))
        join(posted, tamsin)
        for route in ("open_session", "open_session", "close_session"):
            post(dm, route, posted.pk)
        assert list(posted.sessions.values_list("number", flat=True)) == [1, None]
        clock.move_to("2027-03-06 23:50Z")
        post(dm, "open_session", posted.pk)
        assert list(posted.sessions.values_list("number", flat=True)) == [1, 2]


def test_finishing_pays_once_and_frees_the_party(quest, dm, tamsin, dorrum):
    post(dm, "end_quest", quest.pk)
    assert "already been finished" in said(post(dm, "end_quest", quest.pk))
    paid = [(fresh(h).rupees - h.rupees, fresh(h).heart_containers, fresh(h).on_quest) for h in (tamsin, dorrum)]
    assert paid == [(151, 2, False), (150, 2, False)]
    assert "19 of 19 Hearts" in get(dm, "sheet", tamsin.pk).text
    assert at_table(dm, "say", quest.table_id, text="Hello?").status_code == 409


def test_an_unplayed_or_abandoned_quest_pays_nothing(posted, dm, tamsin):
    join(posted, tamsin)
    assert "has not had a session" in said(post(dm, "end_quest", posted.pk))
    post(dm, "open_session", posted.pk)
    post(dm, "end_quest", posted.pk, abandon="")
    assert (fresh(tamsin).rupees, fresh(tamsin).on_quest) == (tamsin.rupees, False)


def test_an_open_battle_holds_the_quest_and_its_fighters(quest, dm, tamsin):
    start_battle(quest, "keese")
    assert "battle is still open" in said(post(dm, "end_quest", quest.pk))
    assert "battle is still open" in at_table(dm, "call_rest", quest.pk).json()["refusal"]
    assert "is in a battle" in said(post(tamsin.owner, "leave_quest", quest.pk, character=tamsin.pk))


def test_leaving_gives_up_the_seat(quest, dm, tamsin, dorrum):
    assert post(dorrum.owner, "leave_quest", quest.pk, character=tamsin.pk).status_code == 403
    post(dm, "leave_quest", quest.pk, character=tamsin.pk)
    assert (get(tamsin.owner, "table", quest.table_id).status_code, fresh(tamsin).on_quest) == (404, False)


def test_leaving_in_mid_quest_is_no_free_rest(quest, dm, tamsin):
    post(tamsin.owner, "leave_quest", quest.pk, character=tamsin.pk)
    assert "the DM must let you back in" in join(quest, tamsin)
    post(dm, "let_back", quest.pk, player=tamsin.owner.pk)
    assert "is in the party" in join(quest, tamsin)


def test_the_owner_takes_over_from_a_dm_who_has_vanished(quest, owner, dm, tamsin):
    start_battle(quest, "keese")
    post(owner, "take_over", quest.pk)
    assert "End the battle" in get(owner, "table", quest.table_id).text
    assert (get(dm, "table", quest.table_id).status_code, post(dm, "end_quest", quest.pk).status_code) == (
        404,
        403,
    )


def test_a_hero_who_joined_as_the_only_dms_is_paid_after_a_second_dm_is_appointed(owner, request):
    pim, quest = hero_of(owner, "pim"), postings.post(owner, key="solo", title="Solo", story="")
    join(quest, pim)
    post(owner, "open_session", quest.pk)
    request.getfixturevalue("dm")
    post(owner, "end_quest", quest.pk)
    assert pim.ledger.first().why == "Finished Solo (the DM's own character)"


def test_a_number_too_long_for_an_id_is_not_found(dm):
    assert client_of(dm).get("/tables/99999999999999999999/").status_code == 404
