"""A Skirmish sheet says what play will do, and its builder stays small."""

import re

import pytest
from django.urls import reverse

from characters.models import Version
from compendium import authoring
from compendium.models import Entry
from games.skirmish.characters.readiness import unarmed
from quests import party, postings, sessions
from rules.skirmish.content.entries import Item, Map, Status, Trait
from tests.site.fights import Fight
from tests.site.skirmish.test_skirmish import approve_all, bram, build, fight, known, quest, wren
from tests.site.world import at_table, bag, client_of, fresh, get, log_text, news, post, refusal, said

# Fixtures are imported, and then named as arguments.
# ruff: noqa: F401, F811


def stock(dm, count, make):
    entries = (Entry(author=dm, published=True, **Entry.columns_for(make(n))) for n in range(count))
    return Entry.objects.bulk_create(entries)


def trait_number(n):
    return Trait(f"Knack {n:04}", inflicts=Status(f"Sore {n:04}", move=-1), key=f"k{n}")


def test_move_counts_a_drawback_on_the_preview_and_once_it_is_in_play_on_the_sheet(ana, dm):
    choice = {"rank_warhammer": 1, "drawback_warhammer": "on"}
    assert "<dd>3 squares" in build(ana, preview="1", **choice).text
    build(ana, **choice)
    hero = ana.characters.get()
    assert "<dd>5 squares" in get(ana, "sheet", hero.pk).text
    approve_all(dm)
    assert "<dd>3 squares" in get(ana, "sheet", hero.pk).text


def test_an_open_table_is_redrawn_when_ap_are_spent_or_a_trait_is_approved(
    quest, dm, ana, wren, django_capture_on_commit_callbacks
):
    at_table(dm, "call_rest", quest.pk)
    for change in (
        lambda: build(ana, wren, stamina=2, rank_longblade=3, rank_shortbow=1),
        lambda: approve_all(dm),
    ):
        quest.table.refresh_from_db()
        drawn_at = quest.table.stage_number
        with django_capture_on_commit_callbacks(execute=True):
            change()
        quest.table.refresh_from_db()
        assert quest.table.stage_number > drawn_at


def test_a_hero_whose_only_trait_waits_is_told_so_at_every_step(dm, cai, bram, script):
    warning = "Cai cannot attack until a DM approves Longblade at the approval desk."
    assert unarmed(fresh(bram)) == warning
    assert warning in get(cai, "sheet", bram.pk).text
    quest = postings.post(dm, game="skirmish", title="Spoons", story="")
    assert warning in said(post(cai, "join_quest", quest.pk, character=bram.pk))
    assert warning in news(dm)
    sessions.open_next(quest)
    assert warning in log_text(cai, quest)
    Fight(type(quest).objects.get(pk=quest.pk), script, "bandit")
    assert "No DM had approved it" in get(cai, "table", quest.table_id).text
    approve_all(dm)
    assert unarmed(fresh(bram)) is None


def test_a_quests_least_weaknesses_still_hold_for_a_hero_rebuilt_after_joining(dm, ana, wren):
    quest = postings.post(dm, game="skirmish", title="Spoons", story="", min_weaknesses=2)
    party.join(quest, wren)
    build(ana, wren, rank_longblade=3, weaknesses=["Edge"])
    assert all("and Ana has 1" in get(who, "quest", quest.pk).text for who in (dm, ana))
    assert "2 or more Weaknesses, and Ana has 1" in said(post(dm, "open_session", quest.pk))
    assert not fresh(wren).has_quested


def test_a_declined_weakness_explains_the_ap_that_are_missing(ana, dm):
    build(ana, speed=4, stamina=1, weaknesses=["Fire"])
    hero, why = ana.characters.get(), "(1 too many), because a declined Weakness gives no AP"
    assert why in said(post(dm, "review", Version.objects.get().pk, verdict="declined"))
    assert why in news(ana)
    assert why in get(ana, "sheet", hero.pk).text
    assert why in get(ana, "edit_character", hero.pk).text


def test_a_rebuild_changes_the_starting_items_and_leaves_a_gift_alone(ana, wren):
    wren.possessions.create(entry=known("gale-fan"))
    form = get(ana, "edit_character", wren.pk).context["form"]
    assert (form["item_0"].value(), form["item_1"].value()) == (known("healing-draught").pk, None)
    build(ana, wren, rank_longblade=3, item_0=known("calming-tea").pk, item_1=known("calming-tea").pk)
    assert list(map(str, fresh(wren).held("item"))) == ["Gale Fan", "Calming Tea", "Calming Tea"]


def test_starting_items_are_fixed_by_the_first_quest(quest, ana, wren):
    build(ana, wren, stamina=1, rank_longblade=3, description="Taller", item_0=known("gale-fan").pk)
    assert (fresh(wren).description, "Healing Draught" in bag(wren), "Gale Fan" in bag(wren)) == (
        "Taller",
        True,
        False,
    )


def test_an_issued_item_is_used_up_before_ones_own(wren):
    lent = wren.possessions.create(entry=known("healing-draught"), issued=True)
    assert fresh(wren).fighter_sheet.items[0].id == str(lent.pk)


def test_a_saved_map_is_confirmed_to_the_dm_and_has_no_twin(fight, quest, dm, ana):
    def save(name):
        return at_table(dm, "tool", quest.table_id, fight.battle.pk, "map", called=name)

    save("Yard")
    assert "saved in your compendium as Yard" in log_text(dm, quest)
    assert "Yard" not in log_text(ana, quest)
    assert "already has a map called yard" in refusal(save("yard"))
    assert Entry.objects.filter(kind="map", author=dm).count() == 1


@pytest.mark.once
def test_the_dm_can_give_either_of_two_conditions_that_share_a_name(fight, dm):
    stock(dm, 1, lambda _: Trait("Ladle", inflicts=Status("Winded", move=-2), key="ladle"))
    for which in ("Winded", "Winded, the Condition of Ladle", "Stuck Fast"):
        fight.tool(dm, "status", "Ana", status=which)
    assert [(each.status.dealt, each.status.move) for each in fight["Ana"].statuses] == [(-25, 0), (0, -2), (0, 0)]


@pytest.mark.once
def test_the_builder_and_the_dms_tools_do_not_grow_with_the_compendium(fight, quest, dm, cai):
    def sizes():
        pages = [get(cai, "create_character", game="skirmish")]
        pages += [get(dm, "tool", *fight.ids, name, fighter="c1") for name in ("status", "attack", "add")]
        return [len(page.text) for page in pages]

    first = stock(dm, 200, trait_number)[0]
    stock(dm, 200, lambda n: Item(f"Tonic {n:04}", sp=1))
    before = sizes()
    stock(dm, 800, lambda n: trait_number(n + 200))
    stock(dm, 800, lambda n: Item(f"Tonic {n + 200:04}", sp=1))
    assert all(now < 1.03 * then for now, then in zip(sizes(), before, strict=True))
    fight.tool(dm, "status", "Ana", status="the Trait's Condition", trait=first.pk)
    assert fight["Ana"].held("Sore 0000")


def test_a_trait_beyond_the_first_is_found_chosen_and_kept(dm, ana):
    last, address = stock(dm, 100, trait_number)[-1], reverse("create_character") + "?game=skirmish"
    rank = f"rank_{last.pk}"
    assert f'name="{rank}"' not in client_of(ana).get(address).text
    assert re.findall(r'name="(rank_\d+)"', client_of(ana).get(f"{address}&traits&q=KNACK+0099").text) == [rank]
    assert f'name="{rank}" value="5"' in client_of(ana).post(address, {"name": "Ana", rank: 5}).text
    Entry.objects.filter(pk=last.pk).update(retired=True)
    assert "no longer on offer" in client_of(ana).post(address, {"name": "Ana", rank: 2}).text
    Entry.objects.filter(pk=last.pk).update(retired=False)
    client_of(ana).post(address, {"name": "Ana", rank: 2})
    assert f'name="{rank}" value="2"' in get(ana, "edit_character", ana.characters.get().pk).text


def test_an_item_is_dropped_from_the_sheet(ana, wren):
    (draught,) = wren.held("item")
    assert f'name="drop" value="{draught.pk}"' in get(ana, "sheet", wren.pk).text
    post(ana, "change_gear", wren.pk, version=wren.version, drop=draught.pk)
    assert fresh(wren).held("item") == []


def test_a_retired_map_does_not_come_back_beside_its_twin(dm):
    yard = Map("Yard", ("P.", ".F"))
    first = authoring.write(dm, yard)
    post(dm, "set_standing", first.pk, change="retire")
    authoring.write(dm, yard)
    assert "already has a map called Yard" in said(post(dm, "set_standing", first.pk, change="restore"))
