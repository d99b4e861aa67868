"""Correcting what was read, before it is saved."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils.html import escape

from characters.models import Character
from compendium.models import Entry
from rules.zurpg import language
from rules.zurpg.content import entries
from tests.site.imports import block, bring, granted, publish, send, totals
from tests.site.tabs import Tab
from tests.site.world import bag, client_of, entry, get, post, said

STONE_HIDE = "[box=Stone Hide]Armor: +1\nInitiative: -0d1\nHearts: +2[/box]"
ROLL = "Roll your Wisdom vs. target's Courage"


@pytest.mark.parametrize("title", ["Stone Hide", "Stone Hide (Enabled)", "stone hide (Equipped)"])
def test_a_listed_skill_of_the_race_that_is_chosen_counts_once(ana, dm, title):
    text = block(hearts="11/9 (+2)", more="armor=1", race="") + STONE_HIDE.replace("Stone Hide", title)
    made = granted(dm, bring(ana, text, race=entry("goron").pk))
    assert (totals(made, "armor", "hearts"), bag(made)) == ([1, 11], [])


def test_a_listed_skill_of_the_race_that_was_read_stays_when_another_is_chosen(ana, dm):
    text = block(hearts="11/9 (+2)", more="armor=1", race="Goron") + STONE_HIDE
    assert bag(granted(dm, bring(ana, text, race=entry("zora").pk))) == ["Stone Hide"]


def test_a_race_that_moves_a_number_says_so_in_the_preview_and_on_saving(ana):
    text, words = block(race=""), "Magic: the sheet's bonus is +0, but its gear and race give +2 here."
    assert words in send(ana, text, race=entry("hylian").pk, preview="1").context["warnings"]
    assert not Character.objects.exists()
    assert words in said(send(ana, text, race=entry("hylian").pk))


def test_the_live_preview_is_only_the_outcome_and_bears_a_form_with_faults(ana):
    data = {"text": block(), "save": "", "preview": "1", "power": "x", "race": entry("goron").pk}
    page = client_of(ana).post(reverse("import_character"), data, headers={"HX-Request": "true"}).text
    assert ("Stone Hide" in page, "<form" in page) == (True, False)


def test_a_spell_is_saved_as_one_or_refused_with_what_it_lacks(ana, dm):
    text = block() + f"[box=Zap]Magic Cost: 2\n{ROLL}[/box][box=Poke]{ROLL}[/box]"
    assert "Choose one for Zap" in send(ana, text, box_0="spell 0").text
    assert "gives no cost for Poke" in send(ana, text, box_1="spell 0", affinity_1="fire").text
    made = granted(dm, bring(ana, text, box_0="spell 0", affinity_0="light", reach_0="ranged"))
    zap = made.possessions.all()[0].entry.content
    assert (zap.kind, zap.affinity, zap.actions[0].attack.reach) == ("spell", "light", "ranged")


def test_a_passive_does_not_lose_its_cost_by_being_called_a_skill(ana):
    assert "costs Stat Points" in send(ana, block() + "[box=(4) Tough]Armor: +1[/box]", box_0="skill 0").text


@pytest.mark.parametrize(
    ("corrections", "expected"),
    [
        ({}, [0, 5]),
        ({"bonus_armor": 4}, [4, 5]),
        ({"bonus_attack_dice": 2}, [0, 2]),
        ({"bonus_attack_dice": ""}, [0, 0]),
        ({"unexplained": "skip"}, [0, 0]),
    ],
)
def test_an_unread_armor_and_what_is_carried_over_can_be_corrected(ana, dm, corrections, expected):
    made = granted(dm, bring(ana, block(more="armor=lots attack-dice=5"), **corrections))
    assert totals(made, "armor", "attack_dice") == expected


def test_an_unread_initiative_can_be_corrected(ana, dm):
    text = block(more="initiative=quick")
    assert "such as 1d10" in send(ana, text, initiative="fast").text
    assert str(granted(dm, bring(ana, text, initiative="2d12")).fighter_sheet.initiative) == "2d12"


def test_a_retired_race_comes_back_once_a_dm_grants_it(ana, dm):
    Entry.objects.filter(key="goron").update(retired=True)
    made = bring(ana, block(hearts="11/9 (+2)", race="Goron"))
    assert made.race is None
    assert (granted(dm, made).race, totals(made, "hearts")) == (entry("goron"), [11])
    assert send(ana, block(), name="Bo", race=entry("goron").pk).context["form"].has_error("race")


def test_what_is_labelled_equipped_and_does_not_fit_is_warned_of_and_not_carried_over(ana):
    text = block(more="armor=5") + "[box=Coat (Equipped)]Armor: +2[/box][box=Mail (Equipped)]Armor: +3[/box]"
    page = post(ana, "import_character", text=text).context
    assert page["carried_over"] is None
    assert "The armor slot already holds Coat. So Mail goes into the bag." in page["warnings"]


def test_a_compendium_name_with_another_cost_or_aim_is_not_taken_for_the_compendiums(ana):
    sword = "[box=Traveler's Sword]Roll your Courage +3 dice vs. targets' Courage dice\nDamage: +1\n{}[/box]"
    text = block() + "".join(map(sword.format, ["", "Targets: all enemies", "Ranged", "COST: 1"]))
    matches = post(ana, "import_character", text=text).context["form"].matches
    assert [match.agrees for match in matches] == [True, False, False, False]


def test_an_upload_that_is_not_utf_8_is_refused_and_the_paste_is_kept(ana):
    page = post(ana, "import_character", text="My notes", file=SimpleUploadedFile("a.txt", b"R\xe9ed")).text
    assert ("line 1 has the byte 0xE9 at column 2" in page, "My notes" in page) == (True, True)


CURSE = language.Trigger("battle_start", (language.Note("It wakes the king."),))


def test_a_players_export_finds_a_race_that_tells_the_dm_something(tamsin, ana, dm):
    dust = entries.Entry("Dust", "passive", bonuses={"magic": 3}, triggers=(CURSE,))
    race = publish(dm, entries.Race("Moth", innate=(dust,)))
    Character.objects.filter(pk=tamsin.pk).update(race=race)
    assert bring(ana, get(ana, "download", tamsin.pk, "json").text, name="Twin").race == race


def test_a_personal_item_that_is_taken_from_the_compendium_has_none_of_its_secrets(ana, dm):
    publish(dm, entries.Entry("Ring", "misc", bonuses={"armor": 1}, triggers=(CURSE,)))
    made = granted(dm, bring(ana, f"{block()}Personal Item\n[box=Ring][/box]", box_0="ours"))
    assert totals(made, "armor") == [1]
    assert "wakes the king" not in get(ana, "workshop", made.pk, "item", 1).text


def swords(count):
    return block() + "".join(f"[box=Sword {n}]{ROLL}[/box]" for n in range(count))


def test_a_long_preview_grows_only_by_the_profile_itself(ana):
    few, many = (post(ana, "import_character", text=swords(count)).text for count in (50, 400))
    assert len(many) - len(few) < 1.1 * (len(escape(swords(400))) - len(escape(swords(50))))


def test_corrections_on_every_page_of_a_long_preview_are_saved(ana, dm):
    tab = Tab(ana, "import_character")
    tab.press("Read it", text=swords(49) + "[box=Bomb]Power: +1[/box]")
    assert "Bring Sword 48" in tab.press("Next", box_0="skip", reach_1="ranged")
    assert "Bring Sword 48" not in tab.press("Previous", box_48="skip")
    tab.press("Save the character")
    held = {str(each): each.entry.content for each in granted(dm, ana.characters.get()).possessions.all()}
    assert held.keys() == {"Bomb", *(f"Sword {n}" for n in range(1, 48))}
    assert (held["Sword 1"].actions[0].attack.reach, held["Bomb"].bonuses) == ("ranged", {"power": 1})


@pytest.mark.once
def test_a_fault_on_another_page_of_the_preview_is_shown(ana):
    assert "gives no cost for Sword 49" in send(ana, swords(50), box_49="spell 0").text
