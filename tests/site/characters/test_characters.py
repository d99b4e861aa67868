from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import Sum
from PIL import Image

from characters.models import Character
from compendium.built_in import install_built_in
from compendium.models import Entry
from games.zurpg.characters.sheets import build_of
from games.zurpg.compendium import shelves
from tests.site.world import entry, fresh, get, hero_of, picture, post, said, start_battle


def form(**change):
    stats = {"power": 20, "courage": 20, "wisdom": 10, "hearts": 15, "magic": 7}
    return {"name": "Na'vi", "race": entry("zora").pk, "affinities": ["fire"], **stats, **change}


def rebuild(character, **change):
    character = fresh(character)
    same = {"name": character.name, "race": character.race_id, "version": character.version}
    build = {**build_of(character).stats, "affinities": build_of(character).affinities}
    return post(character.owner, "edit_character", character.pk, **{**same, **build, **change})


def gear(character, route="change_gear", **data):
    return post(character.owner, route, character.pk, **{"version": fresh(character).version, **data})


def held(character, key):
    return character.possessions.filter(entry__key=key).first()


def test_a_new_character_gets_the_sites_starting_purse_and_no_typed_bonus(ana, settings):
    settings.STARTING_RUPEES = 750
    post(ana, "create_character", **form(armor=9, rupees=9999, heart_containers=5))
    made = Character.objects.get()
    assert (made.rupees, made.heart_containers, made.budget.left, made.fighter_sheet.sum("armor").total) == (
        750,
        0,
        0,
        0,
    )


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"power": 21}, "1 Stat Point too many"),
        ({"power": -5, "courage": 45}, "greater than or equal to 0"),
        ({"hearts": 0}, "greater than or equal to 1"),
        ({"wisdom": "ten"}, "whole number"),
        ({"affinities": ["spirit"]}, "needs the blessing"),
        ({"affinities": ["cheese"]}, "valid choice"),
        ({"race": ""}, "Choose a race"),
        ({"name": "   "}, "required"),
    ],
)
def test_the_server_refuses_an_illegal_build_and_keeps_what_was_typed(ana, change, reason):
    page = post(ana, "create_character", **form(description="Born in a <b>storm</b>", **change)).text
    assert reason in page
    assert "Born in a &lt;b&gt;storm&lt;/b&gt;" in page
    assert not Character.objects.exists()


def test_a_preview_saves_nothing(ana):
    assert "<b>5</b> points left" in post(ana, "create_character", **form(power=15, preview="1")).text
    assert not Character.objects.exists()


def test_a_form_sent_twice_makes_one_character(ana):
    post(ana, "create_character", **form())
    assert "You already have a character called" in post(ana, "create_character", **form()).text
    assert Character.objects.count() == 1


def test_a_rebuild_unequips_what_no_longer_fits_and_says_so(dorrum):
    assert "Quarry Hammer needs 18 Power. It is now in the bag." in said(rebuild(dorrum, power=17))
    assert (held(dorrum, "quarry-hammer").equipped, held(dorrum, "plate-harness").equipped) == (False, True)


def test_saving_over_a_newer_sheet_keeps_the_text_and_works_the_second_time(tamsin):
    rebuild(tamsin, name="Tam")
    page = rebuild(tamsin, description="Second tab", version=1).text
    assert "changed after you opened this form" in page
    assert "Second tab" in page
    assert 'name="version" value="2"' in page
    assert fresh(tamsin).name == "Tam"


def test_a_running_quest_allows_only_spending_points_which_never_heals(quest, dm, tamsin):
    assert "cannot go below 16 during a quest" in rebuild(tamsin, power=15, courage=27).text
    assert "race cannot change" in rebuild(tamsin, race=entry("goron").pk).text
    post(dm, "award", tamsin.pk, version=fresh(tamsin).version, currency="stat_points", amount=3, why="Wit")
    assert "Affinities cannot change" in rebuild(tamsin, affinities=["fire"]).text
    assert rebuild(tamsin, hearts=20).status_code == 302
    assert "17 of 20 Hearts" in get(dm, "sheet", tamsin.pk).text


def test_a_sheet_in_battle_cannot_change(quest, tamsin):
    start_battle(quest, "keese")
    assert "is in a battle" in rebuild(tamsin, name="Tam").text
    assert "is in a battle" in said(gear(tamsin, sell=held(tamsin, "red-potion").pk))
    assert "is in a battle" in said(gear(tamsin, "buy", entry=entry("bomb").pk))


def test_a_purchase_sent_twice_buys_once(tamsin):
    for _ in range(2):
        gear(tamsin, "buy", entry=entry("bomb").pk, version=1)
    assert (tamsin.possessions.filter(entry__key="bomb").count(), fresh(tamsin).rupees) == (1, tamsin.rupees - 50)


def test_nobody_overspends_or_buys_what_is_not_for_sale(tamsin):
    gear(tamsin, "buy", entry=entry("ember-lash").pk)
    assert "already knows" in said(gear(tamsin, "buy", entry=entry("ember-lash").pk))
    assert "costs 200 Rupees, and Tamsin has 100" in said(gear(tamsin, "buy", entry=entry("sunbeam").pk))
    assert "no longer for sale" in said(gear(tamsin, "buy", entry=entry("moblin").pk))
    assert fresh(tamsin).rupees == tamsin.ledger.aggregate(all=Sum("amount"))["all"] == 100


def test_selling_pays_in_full_until_the_first_quest(tamsin, request):
    assert "for 50 Rupees" in said(gear(tamsin, sell=held(tamsin, "red-potion").pk))
    request.getfixturevalue("quest")
    assert "for 25 Rupees" in said(gear(tamsin, sell=held(tamsin, "red-potion").pk))


def test_a_third_hand_and_someone_elses_item_are_refused(tamsin, dorrum):
    gear(tamsin, "buy", entry=entry("iron-mace").pk)
    assert "needs a free hand" in said(gear(tamsin, equip=held(tamsin, "iron-mace").pk))
    assert "no longer has that" in said(gear(tamsin, sell=held(dorrum, "bomb").pk))
    assert not held(tamsin, "iron-mace").equipped


def test_a_blessing_opens_the_spirit_affinity(dm, tamsin):
    post(dm, "bless", tamsin.pk, version=1, spirit="The Wind Fish")
    rebuild(tamsin, power=13, affinities=["spirit"])
    assert build_of(fresh(tamsin)).affinities == ("spirit",)


def test_spent_points_cannot_be_taken_back(dm, tamsin):
    post(dm, "award", tamsin.pk, version=1, currency="stat_points", amount=2, why="Wit")
    rebuild(tamsin, power=18)
    page = post(dm, "award", tamsin.pk, version=3, currency="stat_points", amount=-2, why="Oops").text
    assert "already spent" in page
    assert fresh(tamsin).stat_points == 2


def test_only_a_sites_only_dm_rewards_their_own_and_the_record_says_so(owner, request):
    pim = hero_of(owner, "pim")
    post(owner, "award", pim.pk, version=1, currency="rupees", amount=5, why="Luck")
    assert pim.ledger.first().why == "Luck (their own character, as the site's only DM)"
    request.getfixturevalue("dm")
    post(owner, "award", pim.pk, version=2, currency="rupees", amount=5, why="More")
    assert fresh(pim).rupees == pim.rupees + 5


def test_an_upgrade_rewrites_only_the_built_in_entries():
    Entry.objects.filter(key="bomb").update(data={"name": "Old Bomb", "kind": "consumable"})
    Entry.objects.create(key="gone", kind="misc", name="Gone", data={}, published=True)
    own = Entry.objects.create(kind="misc", name="Mine", data={"name": "Mine", "kind": "misc"})
    install_built_in()
    own.refresh_from_db()
    assert (entry("bomb").content.name, entry("gone").retired, own.retired) == ("Bomb", True, False)


def test_an_award_sent_twice_is_paid_once_and_not_offered_again(dm, tamsin):
    for _ in range(2):
        sent = post(dm, "award", tamsin.pk, key="k", version=1, currency="rupees", amount=5, why="Luck")
        assert sent.status_code == 302
    assert fresh(tamsin).rupees == tamsin.rupees + 5


def test_passives_cost_their_points_and_are_locked_during_a_quest(tamsin, request):
    passive = next(each for each in shelves.passives() if each.content.points == 4)
    assert "4 Stat Points too many" in rebuild(tamsin, passives=[passive.pk]).text
    rebuild(tamsin, power=12, passives=[passive.pk])
    assert (
        fresh(tamsin).budget.left,
        passive.content in [h.entry for h in fresh(tamsin).fighter_sheet.holdings],
    ) == (
        0,
        True,
    )
    assert "cannot be sold" in said(gear(tamsin, sell=held(tamsin, passive.key).pk))
    request.getfixturevalue("quest")
    assert "Passives cannot change" in rebuild(tamsin, power=16).text


def test_one_counter_skill_is_enabled_at_a_time(dm, tamsin):
    first = next(each for each in shelves.for_sale() if each.content.is_counter_skill)
    second = Entry.objects.create(kind="skill", name="Twin", data={**first.data, "name": "Twin"}, published=True)

    def in_play():
        return [
            holding.entry.name
            for holding in fresh(tamsin).fighter_sheet.holdings
            if holding.entry.is_counter_skill
        ]

    gear(tamsin, "buy", entry=first.pk)
    post(dm, "grant", tamsin.pk, version=fresh(tamsin).version, entry=second.pk)
    assert in_play() == [first.name]
    gear(tamsin, equip=tamsin.possessions.get(entry=second).pk)
    rebuild(tamsin, name="Tam")
    assert in_play() == ["Twin"]


def test_gifts_pass_only_between_different_players_on_one_quest(tamsin, dorrum, request):
    sword = held(tamsin, "travelers-sword")
    assert gear(tamsin, "give", to=dorrum.pk, rupees=5).status_code == 200
    request.getfixturevalue("quest")
    assert "That takes 301 Rupees" in gear(tamsin, "give", to=dorrum.pk, rupees=301, item=sword.pk).text
    for _ in range(2):
        gear(tamsin, "give", to=dorrum.pk, rupees=100, item=sword.pk, version=1)
    assert (fresh(tamsin).rupees, fresh(dorrum).rupees, held(tamsin, "travelers-sword")) == (
        200,
        dorrum.rupees + 100,
        None,
    )
    assert not held(dorrum, "travelers-sword").equipped
    history = get(dorrum.owner, "ledger", dorrum.pk).text
    assert ("+100 Rupees" in history, "Got Traveler" in history) == (True, True)


def test_a_retired_character_joins_no_quest_and_one_on_a_quest_cannot_retire(posted, tamsin):
    gear(tamsin, "retire", retire="")
    assert "is retired" in said(post(tamsin.owner, "join_quest", posted.pk, character=tamsin.pk))
    gear(tamsin, "retire")
    post(tamsin.owner, "join_quest", posted.pk, character=tamsin.pk)
    post(posted.dm, "open_session", posted.pk)
    assert "can retire when it ends" in said(gear(tamsin, "retire", retire=""))


@pytest.mark.once
def test_a_portrait_is_redrawn_small_and_anything_else_is_refused(tamsin):
    gear(tamsin, "change_portrait", picture=picture(form="JPEG"))
    with Image.open(BytesIO(get(tamsin.owner, "portrait", tamsin.pk).content)) as shown:
        assert (shown.format, shown.size) == ("WEBP", (384, 384))
    kept = fresh(tamsin).portrait
    for data in (b"<svg onload=alert(1)>", picture().read()[:200]):
        assert "not a PNG" in gear(tamsin, "change_portrait", picture=SimpleUploadedFile("me.png", data)).text
    assert fresh(tamsin).portrait == kept
