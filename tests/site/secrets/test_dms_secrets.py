"""What a DM has written for DMs leaves in no player's download, and what others hold outlasts its author."""

import zipfile
from io import BytesIO

import msgspec
from msgspec import structs

from characters import belongings
from characters.models import Character
from compendium import authoring
from compendium.models import Entry
from games.zurpg.characters import designs
from quests import posters
from rules.skirmish.content import entries as skirmish
from rules.zurpg.content import entries
from tests.site.battles.test_practice import set_up
from tests.site.imports import block, bring, granted, publish
from tests.site.world import entry, fresh, get, news, post, said
from zurpg_site.people import leaving

CURSE = {"on": "attacking", "effects": [{"do": "note", "text": "It is cursed."}]}
RING = msgspec.convert({"name": "Ring", "kind": "misc", "always_on": True, "triggers": [CURSE]}, entries.Entry)


def download(user):
    archive = zipfile.ZipFile(BytesIO(get(user, "export_account").content))
    return " ".join(archive.read(name).decode() for name in archive.namelist())


def test_a_practice_does_not_put_its_foes_secrets_in_the_download(dm, ana, tamsin):
    boss = publish(dm, entries.Enemy("Wraith", {"hearts": 9}, abilities=(RING,)))
    set_up(ana, hero=f"own-{tamsin.pk}", **{f"foe_{boss.pk}": 1})
    assert ("Wraith" in download(ana), "cursed" in download(ana)) == (True, False)


def test_an_items_note_for_the_dm_is_in_no_export_and_the_item_still_comes_back_whole(dm, ana, cai, tamsin):
    ring = publish(dm, RING)
    belongings.grant(dm, tamsin, version=tamsin.version, entry=ring)
    exports = [get(ana, "download", tamsin.pk, form).text for form in ("json", "txt")]
    assert [("Ring" in text, "cursed" in text) for text in (*exports, download(ana))] == [(True, False)] * 3
    copy = bring(cai, exports[0])
    assert "cursed" not in download(cai)
    assert granted(dm, copy).possessions.filter(entry=ring).exists()


def test_an_items_rules_outlast_their_authors_words(dm, tamsin):
    rope = publish(dm, entries.Entry("Long Rope", "tool", "Frayed.", note="+2 dice to climb."))
    belongings.grant(dm, tamsin, version=tamsin.version, entry=rope)
    leaving.delete_account(dm, with_words=True)
    kept = Entry.objects.get(pk=rope.pk).content
    assert (kept.text, kept.note) == ("(deleted)", "+2 dice to climb.")


def test_editing_a_copy_of_an_item_changes_nobodys_enemy(dm, owner):
    draught = Entry.objects.get(name="Healing Draught").content
    bandit = entry("bandit", "skirmish").content
    foes = [
        authoring.write(each, skirmish.Enemy("Thug", traits=bandit.traits, items=(draught,)))
        for each in (dm, owner)
    ]
    copy = authoring.write(dm, draught)
    authoring.revise(copy, copy.version, structs.replace(draught, sp=40))
    assert [Entry.objects.get(pk=foe.pk).content.items for foe in foes] == [(draught,)] * 2


def test_a_grant_says_which_request_it_ends(dm, ana):
    hero = bring(ana, block() + "[b]Personal Item[/b]\n[box=Old Blade][list][*]Power: +2[/list][/box]")
    designs.submit(designs.slots_of(hero)[0], entries.Entry("Charm", "misc"), wish="Luck.")
    assert "it ends the request for Charm" in get(dm, "review_claim", hero.claim.pk).text
    granted(dm, hero)
    assert "it ends the request for Charm" in news(ana)


def test_a_hunter_who_was_paid_is_not_deleted(dm, ana, tamsin):
    posters.claim(poster := posters.post(dm, name="Mags", story="Mud.", rupees=9), tamsin, "A net.")
    posters.confirm(poster, dm, [poster.hunts.get().pk])
    assert "has claimed a price" in said(post(ana, "delete_character", tamsin.pk, version=fresh(tamsin).version))
    assert Character.objects.filter(pk=tamsin.pk).exists()


def test_a_profile_that_only_begins_like_json_has_a_ledger(ana):
    hero = bring(ana, '\u200b{"hello"}\n' + block())
    assert (get(ana, "ledger", hero.pk).status_code, hero.name in download(ana)) == (200, True)
