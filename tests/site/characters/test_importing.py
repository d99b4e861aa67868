import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db.models import Sum

from characters.approvals import proposals
from characters.models import Character, Claim, Version
from compendium.models import Entry
from games.zurpg.characters import building, designs, shop
from games.zurpg.characters.sheets import build_of, claimed_profile
from games.zurpg.imports import claims, exporting
from quests import postings
from tests.abilities.catalogue import ENTRIES
from tests.site.imports import bring, grant
from tests.site.world import entry, fresh, get, post

PROFILES = Path(__file__).parents[2] / "profiles"


def run(*arguments):
    call_command("import_profile", *arguments, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.fixture
def veteran(ana, dm):
    return bring(ana, (PROFILES / "veteran-page-text.txt").read_text(encoding="utf-8"), race=entry("gerudo").pk)


def test_an_import_is_no_way_round_the_budget(veteran):
    assert (veteran.budget.used, veteran.budget.points, veteran.rupees, veteran.heart_containers) == (
        74,
        74,
        1000,
        0,
    )
    assert (set(build_of(veteran).affinities), veteran.possessions.count()) == ({"light", "shadow"}, 0)
    page = get(veteran.owner, "sheet", veteran.pk).text
    assert all(words in page for words in ("Waiting for a DM", "42,750 more Rupees", "Dune Sabre", "Carried over"))


def test_once_a_dm_grants_it_the_sheet_has_the_profiles_numbers(veteran, dm):
    assert "ana has imported" in get(dm, "home").text
    assert [grant(dm, veteran).status_code for _ in range(2)] == [302, 200]
    veteran = fresh(veteran)
    totals = [
        veteran.fighter_sheet.sum(stat).total
        for stat in ("power", "hearts", "magic", "attack_dice", "defense_dice")
    ]
    assert (totals, veteran.rupees, veteran.budget.left) == ([30, 20, 20, 5, 5], 43750, 0)
    assert veteran.ledger.filter(currency="rupees").aggregate(all=Sum("amount"))["all"] == 43750
    assert "worn thin by sand" in get(dm, "export", veteran.pk).text


def test_a_dm_grants_part_of_it_but_never_an_illegal_sheet(veteran, dm):
    assert "does not make a legal sheet" in grant(dm, veteran, without=["stat_points"]).text
    assert (Claim.objects.get().status, fresh(veteran).rupees) == ("waiting", 1000)
    grant(dm, veteran, without=["rupees"])
    assert (fresh(veteran).rupees, "Not granted: 42,750 more Rupees" in get(veteran.owner, "home").text) == (
        1000,
        True,
    )


def test_a_compendium_name_on_other_numbers_waits_for_a_dm_and_the_shops_own_is_paid_for(ana):
    text = "[stats name=Ana power=9 courage=9 wisdom=9 hearts=9/9 magic=0/0 rupees=1000][/stats]Race: Zora"
    made = bring(
        ana, text + "[box=Oak Shield (Equipped)]Defense Dice: +30[/box][box=bomb]Amount: 2[/box][box=Cover][/box]"
    )
    assert ([str(each) for each in made.possessions.all()], made.rupees) == (["Bomb", "Bomb"], 900)
    assert list(claims.lines_of(made.claim).values()) == ["100 more Rupees", "Oak Shield"]


def test_an_upload_that_is_no_profile_says_why_and_keeps_the_paste(ana):
    page = post(ana, "import_character", text="My <notes>", file=SimpleUploadedFile("a.txt", b"Hi")).text
    assert ("This is not a profile" in page, "My &lt;notes&gt;" in page) == (True, True)


@pytest.mark.parametrize("export", [exporting.as_bbcode, exporting.as_json])
def test_every_ready_made_hero_comes_back_the_same_with_no_dm(ana, cai, export):
    for hero in Entry.objects.heroes("zurpg"):
        original = fresh(building.adopt(ana, hero.content))
        assert exporting.profile_of(bring(cai, export(original))) == exporting.profile_of(original)
    assert not Claim.objects.exists()


def test_two_initiative_dice_are_shown_exported_and_not_doubled_by_another_import(ana, cai, dm):
    text = (PROFILES / "geared-bbcode.txt").read_text(encoding="utf-8").replace("1d10", "2d10")
    for user in (ana, cai):
        grant(dm, hero := bring(user, text))
        assert "2d10" in get(user, "sheet", hero.pk).text
        text = exporting.as_bbcode(fresh(hero))
        assert "initiative=2d10" in text


@pytest.mark.parametrize("export", [exporting.as_bbcode, exporting.as_json])
def test_a_veteran_with_odd_text_and_things_of_their_own_comes_back_the_same(veteran, dm, cai, export):
    grant(dm, veteran)
    for slot, name in zip(designs.slots_of(veteran), ("Spellbinding Plate", "(rocket roll)"), strict=True):
        proposals.decide(dm, designs.submit(slot, ENTRIES[name]), "approved", "")
    odd = {
        "name": '"Na" [b]power=9 (Equipped) &amp;',
        "description": "One  [/box]\n\n  - Power: 99",
        "reroll_points": 2,
        "signature_skills": 2,
    }
    Character.objects.filter(pk=veteran.pk).update(**odd)
    copy = bring(cai, export(fresh(veteran)))
    grant(dm, copy)

    def sorted_profile(character):
        profile = exporting.profile_of(fresh(character))
        profile.boxes.sort(key=lambda box: box.entry.name)
        return profile

    assert sorted_profile(copy) == sorted_profile(veteran)
    assert Version.objects.filter(proposal__character=copy, status="approved").count() == 2


def test_a_dm_imports_an_enemy_into_the_editor(dm):
    page = post(dm, "import_enemy", text="Crab\n[enemy Power=9 Courage=7 Wisdom=3 Hearts=8/8 Magic=0/0]")
    assert (page.context["editor"].content.stats["hearts"], Entry.objects.filter(name="Crab").exists()) == (
        8,
        False,
    )


def test_the_command_previews_without_saving_and_saves_for_an_owner(ana, monkeypatch):
    monkeypatch.setattr("games.zurpg.management.commands.import_profile.call_command", lambda *a, **k: None)
    path = str(PROFILES / "geared-bbcode.txt")
    assert (json.loads(run(path, "--preview"))["rupees"], Character.objects.exists()) == (1400, False)
    assert "waits for a DM" in run(path, "--owner", "ANA")
    assert (ana.characters.get().race.name, ana.characters.get().rupees) == ("Human", 1000)
    for arguments, reason in [
        ((path, "--owner", "ana"), "already have"),
        ((path, "--owner", "x"), "Nobody called"),
        ((__file__ + "x", "--preview"), "cannot be read"),
    ]:
        with pytest.raises(CommandError, match=reason):
            run(*arguments)


BLOCK = "[stats name=Ana power=9 courage=9 wisdom=9 hearts=9/9 magic=0/0][/stats]Race: Zora\n"


def test_a_compendium_name_with_other_rules_is_not_taken_for_the_compendiums(ana):
    made = bring(ana, BLOCK + "[box=Bomb]EFFECT: Turns the moon purple.[/box]")
    assert "moon purple" in claimed_profile(made.claim).boxes[0].entry.note


def test_more_points_than_can_be_stored_are_refused(ana):
    text = BLOCK + "".join(f"[box=(99) P{n}]x[/box]" for n in range(120))
    with pytest.raises(AssertionError, match="9,999 is the most"):
        bring(ana, text)
    assert not Character.objects.exists()


def test_a_grant_does_not_rebuild_a_character_during_a_quest(veteran, dm):
    Character.objects.update(quest=postings.post(None, title="The Well", story=""))
    assert "is on a quest" in grant(dm, veteran).text


def test_an_imported_personal_item_takes_the_place_of_a_waiting_wish(ana, dm):
    made = bring(ana, BLOCK + "Personal Item\n[box=Fang (Equipped)]SELL VALUE: 500\nArmor: +1[/box]")
    post(ana, "workshop", made.pk, "item", 1, doing="wish", name="Other", wish="Anything")
    grant(dm, made)
    fang = made.possessions.get()
    assert (fang.personal, shop.sell_value_of(fang), made.proposals.get().entry) == (True, None, fang.entry)


def test_an_imported_passive_can_be_dropped_and_taken_again(ana, dm):
    made = bring(ana, BLOCK + "[box=(4) Tough]Armor: +1[/box]")
    grant(dm, made)
    building.rebuild(made, fresh(made).version, building.Plan("Ana", made.race, build_of(made).stats))
    assert (made.possessions.filter().exists(), "Tough" in get(ana, "edit_character", made.pk).text) == (
        False,
        True,
    )
