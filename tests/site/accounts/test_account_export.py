import json
from io import BytesIO
from zipfile import ZipFile

from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Role, User
from adventures import library
from characters import portraits
from characters.models import Character
from compendium.models import Entry as Row
from games.zurpg.characters import blessing, designs
from quests import posters, postings
from rules.zurpg.content.entries import Entry
from tests.site.accounts.test_deletion import WORD, a_full_life, open_quest
from tests.site.fights import Fight
from tests.site.skirmish import test_skirmish as skirmish
from tests.site.world import add_thing, entry, fresh, get, hero_of, picture
from ui import pictures
from zurpg_site.people.exporting import as_zip


def own_bat(**look):
    return Row.objects.create(**Row.columns_for(entry("keese").content), **look)


def account_of(user):
    return json.loads(ZipFile(BytesIO(get(user, "export_account").content)).read("account.json"))


def test_the_zip_holds_their_adventures_with_their_own_entries_and_pictures(posted, dm, owner):
    chart, face = (pictures.store_whole(picture(), folder) for folder in ("handouts", "figures"))
    add_thing(posted, own={"bat": own_bat(picture=face)}, battle={"foes": {"bat": 3}, "veiled": True})
    add_thing(posted, loot={"rupees": 77, "items": {"bomb": 1}}, picture=chart)
    add_thing(posted, check={"kind": "power", "number": 7})
    library.start(dm, "skirmish", "Next Time")
    library.set_standing(library.start(owner, "zurpg", "Another's"), "shared", owner)
    account = account_of(dm)
    (quest,), (played, planned) = account["quests_run"], account["adventures"]
    encounter, chest, check = played["data"]["rooms"]["start"]["things"]
    assert (quest["adventure"], planned["data"]["title"]) == (played["id"], "Next Time")
    assert encounter["battle"] == {"foes": {"bat": 3}, "veiled": True}
    assert played["entries"]["bat"]["data"] == entry("keese").data
    assert (chest["loot"], check["check"]["number"]) == ({"rupees": 77, "items": {"bomb": 1}}, 7)
    assert (quest["rupees"], quest["heart_containers"], posted.invitation in str(quest)) == (301, 2, False)
    assert {chart, face} <= set(ZipFile(BytesIO(as_zip(dm))).namelist())


def test_the_zip_holds_everything_that_they_typed_and_none_of_a_friends_whispers():
    text = json.dumps(account_of(a_full_life("Zq")))
    typed = "charm look wish comment ring note message claim import said aside roll whisper taunt award spirit"
    typed += " remark reply cap offer hat poster story client page notes reason narration voice recap outcome"
    typed += " jotting draft shared greeting hint phase ending"
    assert [each for each in typed.split() if f"{WORD} {each}" not in text] == []
    assert "Well met" not in text


def test_the_zip_holds_their_own_blessings_and_none_by_someone_with_a_longer_name(dm, tamsin, dorrum):
    marina = User.objects.create_user("Marina", role=Role.DM)
    for judge, hero in ((dm, tamsin), (marina, dorrum)):
        blessing.bless(judge, hero, version=fresh(hero).version, spirit="Nayru")
    assert account_of(dm)["blessings"] == [{"name": "Tamsin", "blessing": "Nayru, recorded by Marin"}]


def test_the_zip_holds_the_blessing_that_an_only_dm_gave_their_own_hero(owner):
    hero = hero_of(owner, "tamsin")
    blessing.bless(owner, hero, version=fresh(hero).version, spirit="Nayru")
    assert [each["name"] for each in account_of(owner)["blessings"]] == ["Tamsin"]


def test_the_zip_leaves_out_the_copies_that_are_kept_for_searching(posted, dm):
    assert "it is dry" not in json.dumps(account_of(dm))


def test_the_zip_holds_what_they_described_in_a_skirmish(dm, ana, script):
    skirmish.build(ana, rank_longblade=1)
    skirmish.approve_all(dm)
    fight = Fight(open_quest(dm, Character.objects.get(), game="skirmish"), script, "bandit")
    fight.send(ana, "Delay", by=(wren := fight["Ana"].id), trigger="a bell")
    fight.send(ana, "Resume", by=wren)
    fight.send(dm, "PutAt", fighter=wren, to=[4, 1])
    fight.send(ana, "Rush", by=wren, to=[5, 1], flavor="Runs.")
    assert account_of(ana)["described"] == [
        {"battle": "A fight", "step": 2, "trigger": "a bell"},
        {"battle": "A fight", "step": 5, "flavor": "Runs."},
    ]


def test_the_zip_takes_as_many_queries_for_many_things_as_for_one(dm):
    def queries_after_adding(*names):
        for name in names:
            hero = hero_of(dm, name)
            portraits.set_portrait(hero, picture())
            designs.submit(designs.slots_of(hero)[0], Entry("Ring", "mask", bonuses={"armor": 1}))
            add_thing(
                postings.post(dm, title=name, story="Dry."), own={"bat": own_bat()}, battle={"foes": {"bat": 1}}
            )
            library.start(dm, "zurpg", name)
            posters.post(dm, name=name, story="Mud.", rupees=10)
            skirmish.build(dm, name=f"Wren {name}", rank_longblade=1)
        with CaptureQueriesContext(connection) as queries:
            as_zip(dm)
        return len(queries)

    assert queries_after_adding("tamsin") == queries_after_adding("dorrum", "pim", "nerissa")
