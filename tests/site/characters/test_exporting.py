"""What an export holds besides the sheet, and what an import makes of it."""

import base64
import json
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from PIL import Image

from characters import belongings, ledger
from characters.models import Character, Currency, LedgerLine
from compendium.models import Entry
from games.zurpg.characters.sheets import build_of
from games.zurpg.compendium import shelves
from games.zurpg.imports import exporting
from rules.zurpg import language
from rules.zurpg.content import entries
from rules.zurpg.forum import markup
from rules.zurpg.forum.reader import read_profile
from tests.site.imports import bring, granted, publish, send, totals
from tests.site.world import bag, entry, fresh, get, picture, post

RELEASE = Path(__file__).parents[2] / "release"
FORMS = [exporting.as_json, exporting.as_bbcode]


def edited(character, **changes):
    return json.dumps(json.loads(exporting.as_json(fresh(character))) | changes)


@pytest.mark.parametrize("export", FORMS)
def test_experience_comes_back_once_a_dm_grants_it(tamsin, cai, dm, export):
    ledger.record(tamsin, Currency.EXPERIENCE, 1234, by=dm, why="Moblins")
    copy = bring(cai, export(fresh(tamsin)))
    assert (copy.experience, granted(dm, copy).experience) == (0, 1234)


def test_heart_containers_and_an_item_that_costs_hearts_come_back_as_bbcode(tamsin, cai, dm):
    ledger.record(tamsin, Currency.HEART_CONTAINERS, 3, by=dm, why="Boss")
    belongings.receive(tamsin, publish(dm, entries.Entry("Leech", "misc", bonuses={"hearts": -1})), by=dm, why="")
    copy = granted(dm, bring(cai, exporting.as_bbcode(fresh(tamsin))))
    assert totals(copy, "hearts") == [build_of(tamsin).stats["hearts"] + 2]


def test_a_portrait_is_drawn_again_and_is_not_kept_with_the_text(tamsin, cai):
    post(tamsin.owner, "change_portrait", tamsin.pk, picture=picture())
    copy = bring(cai, get(cai, "download", tamsin.pk, "json").text)
    assert copy.portrait not in ("", fresh(tamsin).portrait)
    with default_storage.open(copy.portrait) as file, Image.open(file) as drawn:
        assert (drawn.format, drawn.size) == ("WEBP", (384, 384))
    assert "portrait" not in json.loads(copy.imported_from)


def test_a_portrait_that_is_no_picture_is_refused_and_can_be_left_out(tamsin, cai):
    text = edited(tamsin, portrait=base64.b64encode(b"<svg/>").decode())
    assert "portrait cannot be used" in send(cai, text).text
    assert bring(cai, text, with_portrait="").portrait == ""


def test_an_imported_ledger_is_shown_apart_and_mints_nothing(tamsin, cai):
    forged = {
        "at": "2026-01-02T03:04:05Z",
        "why": "<b>Prize</b>",
        "amount": 10**6,
        "currency": "Rupees",
        "by": "Impa",
    }
    copy = bring(cai, edited(tamsin, ledger=[forged]))
    assert (copy.rupees, sum(line.amount for line in copy.ledger.all())) == (tamsin.rupees, tamsin.rupees)
    assert "Prize" not in get(cai, "ledger", copy.pk).text
    page = get(cai, "ledger", copy.pk, earlier=1).text
    assert all(words in page for words in ("&lt;b&gt;Prize", "count for nothing here", "Impa"))


def test_the_ledger_survives_a_second_move(tamsin, cai):
    first = json.loads(exporting.as_json(fresh(tamsin)))["ledger"]
    assert [line["why"] for line in first] == [line.why for line in tamsin.ledger.all()]
    second = json.loads(exporting.as_json(bring(cai, exporting.as_json(fresh(tamsin)))))["ledger"]
    assert (second[-len(first) :], len(second)) == (first, 2 * len(first))


def test_a_ledger_too_long_for_an_import_loses_its_oldest_lines_and_says_so(tamsin, cai):
    lines = [
        LedgerLine(character=tamsin, currency="rupees", amount=0, why=f"{n} {'é' * 1000}") for n in range(1600)
    ]
    LedgerLine.objects.bulk_create(lines)
    text = exporting.as_json(fresh(tamsin))
    assert markup.MAX_TEXT_BYTES < len(text.encode()) <= markup.MAX_BYTES
    newest, *_, oldest = exporting.imported_ledger(bring(cai, text))
    assert (newest.why[:4], "earlier lines did not fit" in oldest.why) == ("1599", True)


def test_json_keeps_text_that_a_post_would_not(tamsin, cai):
    Character.objects.filter(pk=tamsin.pk).update(description="a\u2028b\x85c\u200bd e\u0301")
    assert bring(cai, exporting.as_json(fresh(tamsin))).description == fresh(tamsin).description


@pytest.mark.parametrize("export", FORMS)
def test_a_dms_race_reaches_a_site_that_does_not_have_it(tamsin, cai, dm, export):
    race = publish(dm, entries.Race("Moth", innate=(entries.Entry("Dust", "passive", bonuses={"magic": 3}),)))
    Character.objects.filter(pk=tamsin.pk).update(race=race)
    text = export(fresh(tamsin))
    Character.objects.filter(pk=tamsin.pk).update(race=None)
    Entry.objects.filter(pk=race.pk).delete()
    copy = bring(cai, text)
    assert (copy.race, granted(dm, copy).race.content) == (None, race.content)
    assert not shelves.races().filter(name="Moth").exists()


def test_an_entry_that_was_retired_after_the_export_comes_back_whole(tamsin, cai, dm):
    text = exporting.as_bbcode(fresh(tamsin))
    Entry.objects.filter(key="red-potion").update(retired=True)
    copy = bring(cai, text)
    assert "Red Potion" not in bag(copy)
    assert granted(dm, copy).possessions.filter(entry=entry("red-potion")).exists()


@pytest.mark.parametrize("name", ["\x06", "Rod\nof two lines", "\u200bRod", "Rod (Equipped)"])
def test_an_entry_whose_name_a_post_cannot_hold_comes_back_as_bbcode(tamsin, cai, dm, name):
    rod = publish(dm, entries.Entry(name, "tool", hands=1, quirks=("unseen",)))
    belongings.receive(tamsin, rod, by=dm, why="Got")
    assert granted(dm, bring(cai, exporting.as_bbcode(fresh(tamsin)))).possessions.filter(entry=rod).exists()


@pytest.mark.parametrize("form", ["json", "txt"])
def test_what_an_entry_tells_the_dm_is_not_in_another_players_export(tamsin, cai, dm, form):
    curse = language.Trigger("battle_start", (language.Note("It wakes the king."),))
    belongings.receive(tamsin, publish(dm, entries.Entry("Ring", "misc", triggers=(curse,))), by=dm, why="Got")
    for user, triggers in ((cai, ()), (dm, (curse,))):
        boxes = read_profile(get(user, "download", tamsin.pk, form).text).profile.boxes
        assert (boxes[-1].entry.name, boxes[-1].entry.triggers) == ("Ring", triggers)
    assert "wakes the king" not in get(cai, "export", tamsin.pk).text


def test_a_signature_skill_with_a_part_that_never_plays_still_imports(ana, dm):
    export = json.loads((RELEASE / "tamsin.json").read_bytes())
    boxes = {box["entry"]["name"]: box for box in export["character"]["boxes"]}
    boxes["Idle Knack"]["role"] = boxes["Daybreak"].pop("role")
    copy = granted(dm, bring(ana, json.dumps(export)))
    assert copy.proposals.get(kind="signature").entry.name == "Idle Knack"


def test_a_sheet_that_is_full_comes_back(tamsin, cai, dm):
    room = belongings.MAX_POSSESSIONS - tamsin.possessions.count()
    things = [entries.Entry(f"Shell {n}", "misc") for n in range(room)]
    belongings.receive_all(tamsin, [(Entry.holding(each), "Got") for each in things], by=dm)
    assert len(bag(granted(dm, bring(cai, exporting.as_json(fresh(tamsin)))))) == belongings.MAX_POSSESSIONS


@pytest.mark.parametrize("name", ["tamsin.json", "tamsin.txt"])
def test_what_the_first_release_exported_comes_back_whole(ana, dm, name):
    exported = json.loads((RELEASE / "tamsin.json").read_bytes())["character"]
    copy = granted(dm, bring(ana, (RELEASE / name).read_text(encoding="utf-8")))
    again = json.loads(exporting.as_json(copy))["character"]
    for character in (exported, again):
        character["boxes"] = sorted(
            (box["entry"]["name"], box.get("amount"), box.get("equipped"), box.get("role"))
            for box in character["boxes"]
        )
    assert again == exported
    assert totals(copy, "hearts", "magic", "attack_dice", "defense_dice", "armor") == [20, 6, 1, 3, 3]
