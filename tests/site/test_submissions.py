"""Forms that are sent twice, sent again with other words, or sent from a page that has gone stale."""

import re
from datetime import timedelta
from itertools import product

import pytest
import time_machine
from django.test import Client
from django.utils import timezone
from msgspec import structs

from accounts.models import Receipt
from characters import portraits
from characters.models import Character
from compendium import authoring
from compendium.models import Entry as Stored
from quests import endings, posters, sessions
from quests.models import Poster, Quest
from rules.refusal import Refusal
from rules.zurpg.content.entries import Entry
from tests.site.everything import everything
from tests.site.tabs import Tab
from tests.site.world import at_table, entry, fresh, picture, post

MAKING = {
    "a quest": (lambda quest: ("post_quest",), "Pin it", {"title": "Rats"}, "story", Quest),
    "a poster": (lambda quest: ("post_poster",), "Pin it", {"name": "Mags"}, "story", Poster),
}


@pytest.mark.once
def test_every_form_on_a_page_has_a_key(db):
    cookies, addresses = everything()
    client, found = Client(), {}
    for jar, (name, address) in product(cookies.values(), addresses.items()):
        client.cookies = jar
        # A table's script gives its forms their keys.
        if name != "table" and (page := client.get(address).content).startswith(b"<!DOCTYPE"):
            for form in re.findall(rb'(?s)<form [^>]*method="post".*?</form>', page):
                found[name, form.partition(b">")[0]] = b'name="key"' in form
    assert len(found) > 50
    assert [form for form, has_key in found.items() if not has_key] == []


@pytest.mark.parametrize("what", MAKING)
def test_a_form_sent_again_counts_once_unless_its_words_have_changed(what, dm, posted):
    route, button, fields, prose, model = MAKING[what]
    tab, before = Tab(dm, *route(posted)), model.objects.count()
    tab.send(button, **fields, **{prose: "First words."})
    assert "sent twice, and counted once" in tab.send(button, **fields, **{prose: "First words."})
    assert model.objects.count() == before + 1
    assert "You had sent this form before" in tab.send(button, **fields, **{prose: "Better words."})
    assert list(model.objects.order_by("id").values_list(prose, flat=True))[before:] == [
        "First words.",
        "Better words.",
    ]


def test_a_form_sent_twice_gets_its_first_answer_and_not_a_complaint(ana, tamsin):
    builder = Tab(ana, "create_character")
    for _ in range(2):
        assert "Ilia is made" in builder.send("Create character", name="Ilia", race=entry("hylian").pk)
    sheet = Tab(ana, "sheet", tamsin.pk)
    for _ in range(2):
        assert "Tamsin is deleted" in sheet.send("Delete")


def test_a_refused_form_leaves_no_receipt_and_can_be_sent_again(ana, tamsin):
    type(tamsin).objects.update(in_battle=True)
    tab = Tab(ana, "edit_character", tamsin.pk)
    assert "is in a battle" in tab.send("Save", description="Tall.")
    type(tamsin).objects.update(in_battle=False)
    tab.send("Save", description="Tall.")
    assert fresh(tamsin).description == "Tall."


def test_one_persons_key_is_nothing_to_another(quest, ana, cai):
    for user in (ana, cai):
        at_table(user, "say", quest.table_id, text="Aye", key="same")
    assert quest.table.lines.filter(kind="say").count() == 2


def test_a_move_whose_answer_was_lost_is_not_said_to_have_failed(fight, ana):
    sent = {"version": fight.battle.version, "command": f'{{"type": "EndTurn", "by": "{fight["Tamsin"].id}"}}'}
    assert [at_table(ana, "play", *fight.ids, key="k", **sent).status_code for _ in range(2)] == [204, 204]
    assert fight.battle.steps.count() == 2


def test_a_message_sent_again_from_a_seat_that_has_gone_is_not_said_to_have_failed(quest, ana):
    def say(key):
        return at_table(ana, "say", quest.table_id, text="Farewell", key=key).status_code

    assert say("first") == 204
    quest.table.seats.filter(user=ana).delete()
    assert (say("first"), say("second")) == (204, 404)


def test_old_receipts_are_let_go(ana):
    post(ana, "lesson", key="old")
    with time_machine.travel(timezone.now() + timedelta(days=4)):
        post(ana, "lesson", key="new")
    assert Receipt.objects.count() == 1


def test_an_older_tab_does_not_wipe_a_newer_notice_unasked(dm, posted):
    older, newer = Tab(dm, "edit_quest", posted.pk), Tab(dm, "edit_quest", posted.pk)
    newer.press("Save", title="The Deep Well")
    answer = older.press("Save", story="It is very dry.")
    assert "changed after you opened this form" in answer
    assert "It is now saved as" not in answer
    assert Quest.objects.values_list("title", "story").get() == ("The Deep Well", "It is dry.")
    older.press("Save")
    assert Quest.objects.values_list("title", "story").get() == ("The Deep Well", "It is very dry.")


def test_joining_does_not_make_an_open_notice_stale(dm, posted, tamsin):
    tab = Tab(dm, "edit_quest", posted.pk)
    post(tamsin.owner, "join_quest", posted.pk, character=tamsin.pk)
    assert "The notice is changed" in tab.press("Save", title="The Deep Well")


def test_a_stale_recap_or_outcome_keeps_both_texts_in_view(dm, quest):
    sessions.close(quest)
    endings.finish(quest, dm)
    for route, field in ((("edit_recap", quest.pk, 1), "recap"), (("edit_outcome", quest.pk), "outcome")):
        older, newer = Tab(dm, *route), Tab(dm, *route)
        newer.press("Save", **{field: "The newer words."})
        answer = older.press("Save", **{field: "The older words."})
        assert ("The older words." in answer, "now saved as: The newer words." in answer) == (True, True)
        assert "is saved" in older.press("Save")


def test_a_stale_entry_is_shown_beside_the_one_that_is_saved(dm):
    hat = authoring.write(dm, Entry("Hat", "mask"))
    older, newer = Tab(dm, "edit_entry", hat.pk), Tab(dm, "edit_entry", hat.pk)
    newer.press("Save", **{"f.text": "Blue."})
    answer = older.press("Save", **{"f.text": "Red."})
    assert [words in answer for words in ("changed after you opened", "Blue.", "Red.")] == [True] * 3
    older.press("Save")
    assert Stored.objects.get(pk=hat.pk).content.text == "Red."


def test_a_stale_tab_does_not_kill_a_newer_invitation(dm, posted):
    older, newer = Tab(dm, "quest", posted.pk), Tab(dm, "quest", posted.pk)
    newer.press("New link")
    shared = Quest.objects.get().invitation
    assert "nothing was done" in older.press("New link")
    assert Quest.objects.get().invitation == shared != posted.invitation


def test_a_second_claim_keeps_the_first_and_its_own_words(dm, ana, tamsin):
    poster = posters.post(dm, name="Mags", story="Mud.", rupees=10)
    tab = Tab(ana, "poster", poster.pk)
    tab.press("Claim it", account="With a net.")
    answer = tab.press("Claim it", account="And a rope.")
    assert ("has already claimed" in answer, "And a rope." in answer) == (True, True)
    assert poster.hunts.get().account == "With a net."


def test_a_ware_that_was_retired_or_repriced_meanwhile_is_not_bought(ana, tamsin):
    tab, bomb = Tab(ana, "shop", tamsin.pk), Stored.objects.filter(key="bomb")
    bomb.update(price=bomb.get().price + 1)
    assert "now costs" in tab.send("Buy Bomb")
    bomb.update(retired=True)
    assert "no longer for sale" in tab.send("Buy Bomb")
    assert fresh(tamsin).rupees == tamsin.rupees


def test_a_stale_publish_does_not_bring_a_retired_entry_back(dm):
    hat = authoring.write(dm, Entry("Hat", "mask"))
    older = Tab(dm, "entry", hat.pk)
    Tab(dm, "entry", hat.pk).press("Retire")
    assert "Bring it back first" in older.press("Publish")
    assert Stored.objects.get(pk=hat.pk).retired


def test_two_profiles_that_were_pasted_on_one_page_are_two_forms(ana):
    answers = []
    for name in ("Aaa", "Bbb", "Bbb"):
        tab = Tab(ana, "import_character")
        tab.press(
            "Read", key="one", text=f"[stats name={name} power=9 courage=9 wisdom=9 hearts=9/9][/stats]Race: Zora"
        )
        answers.append(
            "You had sent this form before" in tab.press("Save the character", name=f"{name} {len(answers)}")
        )
    assert answers == [False, False, True]


def test_a_renamed_map_keeps_the_walls_that_another_tab_drew(dm):
    yard = authoring.write(dm, structs.replace(Stored.objects.filter(kind="map").first().content, name="Yard"))
    older, newer = Tab(dm, "edit_entry", yard.pk), Tab(dm, "edit_entry", yard.pk)
    drawn = "\r\n".join(yard.content.rows)
    newer.press("Save", rows=drawn.replace(".", "#", 1))
    walled = Stored.objects.get(pk=yard.pk).content
    assert walled != yard.content
    older.press("Save", name="Garden", rows=drawn)
    assert dict(older.form_with("Save")[0].fields())["rows"].split() == list(walled.rows)
    older.press("Save", rows="\n".join(walled.rows))
    assert Stored.objects.get(pk=yard.pk).content == structs.replace(walled, name="Garden")


def test_a_change_to_a_character_that_is_deleted_meanwhile_is_refused(tamsin):
    Character.objects.filter(pk=tamsin.pk).delete()
    with pytest.raises(Refusal, match="has just been deleted"):
        portraits.set_portrait(tamsin, picture())
