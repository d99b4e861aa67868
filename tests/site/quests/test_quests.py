import re

from quests import postings
from quests.models import Quest
from tests.site.tabs import Tab
from tests.site.world import (
    add_thing,
    at_table,
    bag,
    client_of,
    entry,
    fresh,
    get,
    hero_of,
    news,
    post,
    said,
    start_battle,
)

POSTING = {"title": "Rats", "story": "Many.", "length": 1, "party_size": 1, "heart_containers": 1, "rupees": 0}
POSTING |= {"difficulty": "hard", "admission": "open"}


def join(quest, character):
    return said(post(character.owner, "join_quest", quest.pk, character=character.pk))


def test_a_visitor_reads_the_board_but_not_the_dms_notes(posted, tamsin):
    add_thing(posted, "The secret ambush", dm_only=True)
    join(posted, tamsin)
    board = get(None, "board").text
    assert "The Well" in board
    assert "3 of 4 seats left" in board
    assert "The Well" not in get(None, "board", q="dragon").text
    for reader in (None, tamsin.owner):
        assert "secret ambush" not in get(reader, "quest", posted.pk).text
    assert "secret ambush" in get(posted.dm, "adventure", posted.adventure_id).text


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
    Tab(posted.dm, "edit_quest", posted.pk).send("Save", **POSTING)
    assert "The party is full" in join(posted, dorrum)
    assert posted.party() == [tamsin]


def test_a_character_is_in_one_running_quest_at_a_time(quest, dm, tamsin):
    other = postings.post(dm, title="Other", story="")
    join(other, tamsin)
    assert "still on another quest, The Well" in said(post(dm, "open_session", other.pk))
    post(tamsin.owner, "leave_quest", other.pk, character=tamsin.pk)
    assert fresh(tamsin).quest_title == "The Well"


def test_finishing_pays_once_and_frees_the_party(quest, dm, tamsin, dorrum):
    post(dm, "end_quest", quest.pk)
    assert "already been finished" in said(post(dm, "end_quest", quest.pk))
    paid = [(fresh(h).rupees - h.rupees, fresh(h).heart_containers, fresh(h).on_quest) for h in (tamsin, dorrum)]
    assert paid == [(151, 2, False), (150, 2, False)]
    assert "19 of 19 Hearts" in get(dm, "sheet", tamsin.pk).text
    assert at_table(dm, "say", quest.table_id, text="Hello?").status_code == 409


def test_an_unplayed_or_abandoned_quest_pays_nothing(posted, dm, tamsin):
    join(posted, tamsin)
    assert "has not had a session" in post(dm, "end_quest", posted.pk).text
    post(dm, "open_session", posted.pk)
    post(dm, "end_quest", posted.pk, abandon="")
    assert (fresh(tamsin).rupees, fresh(tamsin).on_quest) == (tamsin.rupees, False)


def test_an_open_battle_must_be_closed_before_a_rest_or_the_finish(quest, dm):
    start_battle(quest, "keese")
    assert "battle is still open" in post(dm, "end_quest", quest.pk).text
    assert "battle is still open" in at_table(dm, "call_rest", quest.pk).json()["refusal"]


def test_leaving_gives_up_the_seat(quest, dm, tamsin, dorrum):
    assert post(dorrum.owner, "leave_quest", quest.pk, character=tamsin.pk).status_code == 403
    post(dm, "leave_quest", quest.pk, character=tamsin.pk)
    assert (get(tamsin.owner, "table", quest.table_id).status_code, fresh(tamsin).on_quest) == (404, False)


def test_leaving_in_mid_quest_is_no_free_rest(quest, dm, tamsin):
    post(tamsin.owner, "leave_quest", quest.pk, character=tamsin.pk)
    again = post(tamsin.owner, "join_quest", quest.pk, character=tamsin.pk, invitation=quest.invitation)
    assert ("You have asked" in said(again), fresh(tamsin).on_quest) == (True, False)
    post(dm, "judge_application", quest.pk, accept=quest.applications.get().pk)
    assert fresh(tamsin).on_quest


def test_the_owner_takes_over_from_a_dm_who_has_vanished(quest, owner, dm, tamsin):
    start_battle(quest, "keese")
    post(owner, "take_over", quest.pk)
    assert "End the battle" in get(owner, "table", quest.table_id).text
    assert (get(dm, "table", quest.table_id).status_code, post(dm, "end_quest", quest.pk).status_code) == (
        404,
        403,
    )


def test_a_hero_who_joined_as_the_only_dms_is_paid_after_a_second_dm_is_appointed(owner, request):
    pim, quest = hero_of(owner, "pim"), postings.post(owner, title="Solo", story="")
    join(quest, pim)
    post(owner, "open_session", quest.pk)
    request.getfixturevalue("dm")
    post(owner, "end_quest", quest.pk)
    assert pim.ledger.first().why == "Finished Solo (the DM's own character)"


def test_a_number_too_long_for_an_id_is_not_found(dm):
    assert client_of(dm).get("/tables/99999999999999999999/").status_code == 404


def titles(**query):
    context = get(None, "board", **query).context
    return sorted(str(notice) for notice in (*dict(context["jobs"]), *context["posters"]))


def test_the_board_is_searched_and_filtered_in_its_address(posted, dm):
    post(dm, "post_quest", **POSTING, client="The miller", place="Thistledown")
    post(dm, "post_quest", **{**POSTING, "title": "Hush", "admission": "invited"})
    post(dm, "post_poster", name="Mags", story="She robbed the miller.", rupees=50)
    assert titles() == titles(difficulty="x", length="x", show="x") == ["Mags", "Rats", "The Well"]
    assert titles(q="MILLER") == ["Mags", "Rats"]
    assert titles(q="thistledown rats") == titles(difficulty="hard") == titles(length="one") == ["Rats"]
    assert (titles(length="short"), titles(show="wanted"), titles(show="ended")) == (["The Well"], ["Mags"], [])


def test_issued_gear_is_lent_once_and_goes_back(posted, dm, tamsin, dorrum):
    postings.revise(posted, issued=[entry("lucky-acorn"), entry("deku-nut")])
    for hero in (tamsin, dorrum):
        join(posted, hero)
    before = bag(tamsin)
    post(dm, "open_session", posted.pk)
    nut, acorn = fresh(tamsin).possessions.filter(issued=True)
    version = fresh(tamsin).version
    assert "cannot be sold" in said(post(tamsin.owner, "change_gear", tamsin.pk, version=version, sell=acorn.pk))
    post(tamsin.owner, "give", tamsin.pk, version=version, to=dorrum.pk, item=acorn.pk)
    assert "Lucky Acorn" not in get(tamsin.owner, "download", tamsin.pk, "txt").text
    nut.delete()
    for route in ("close_session", "open_session"):
        post(dm, route, posted.pk)
    assert bag(tamsin) == [*before, "Lucky Acorn"]
    post(dorrum.owner, "leave_quest", posted.pk, character=dorrum.pk)
    assert ("Lucky Acorn" in bag(dorrum), "Lucky Acorn" in bag(tamsin)) == (False, True)
    post(dm, "end_quest", posted.pk)
    assert bag(tamsin) == before


def test_a_quest_passes_to_another_dm_with_its_adventure(quest, dm, owner, ana):
    add_thing(quest, "The butler did it", dm_only=True)
    assert "Select a valid choice" in post(dm, "pass_quest", quest.pk, to=ana.pk).text
    post(dm, "pass_quest", quest.pk, to=owner.pk)
    assert "The butler did it" in get(owner, "table", quest.table_id).text
    assert [get(user, "adventure", quest.adventure_id).status_code for user in (owner, dm)] == [200, 404]
    assert get(dm, "table", quest.table_id).status_code == 404
    assert "Impa is now the DM" in news(ana)


def test_an_outcome_enters_the_chronicle_and_a_new_notice_points_to_it(quest, dm):
    post(dm, "end_quest", quest.pk, outcome="The well <runs> again.")
    post(dm, "post_quest", **POSTING, follows=quest.pk)
    chronicle = get(None, "chronicle").text
    assert all(words in chronicle for words in ("The well &lt;runs&gt; again.", "Tamsin, Dorrum.", "Rats"))
    assert f"/chronicle/#outcome-{quest.pk}" in get(None, "quest", Quest.objects.get(title="Rats").pk).text
    Tab(dm, "edit_outcome", quest.pk).send("Save", outcome="")
    assert "Nothing is written yet" in get(None, "chronicle").text


def test_abandoning_in_mid_battle_frees_everyone(fight, quest, dm, tamsin):
    post(dm, "close_session", quest.pk)
    post(dm, "end_quest", quest.pk, abandon="")
    assert (fresh(tamsin).in_battle, fresh(tamsin).on_quest, fresh(tamsin).rupees) == (False, False, tamsin.rupees)
    assert "abandoned" in get(tamsin.owner, "table", quest.table_id).text


def test_who_leaves_in_mid_battle_is_free_at_once_and_takes_no_share(fight, quest, dm, tamsin, dorrum):
    post(tamsin.owner, "leave_quest", quest.pk, character=tamsin.pk)
    assert (fresh(tamsin).in_battle, fresh(tamsin).on_quest) == (False, False)
    fight.end_turns()
    fight.tool(dm, "vitals", "Tamsin", hearts=1)
    fight.tool(dm, "vitals", "Moblin", hearts=0)
    fight.close()
    assert [fresh(hero).rupees - hero.rupees for hero in (tamsin, dorrum)] == [0, 60]
    assert fresh(tamsin).condition == {}


def test_the_guide_marks_house_rulings_and_every_card_link_lands_on_an_effect():
    rules = get(None, "rules").text
    linked = set(re.findall(r'href="/rules/#(effect-[a-z_-]+)"', get(None, "compendium", kind="spell").text))
    assert len(linked) > 10
    assert all(f'id="{anchor}"' in rules for anchor in linked)
    assert ">House</span>" in rules
