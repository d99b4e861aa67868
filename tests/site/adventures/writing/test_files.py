from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from adventures import writing
from adventures.models import Adventure, EntryKey
from characters.per_game import GAME_CHARACTERS
from compendium import authoring
from compendium.models import Entry
from rules.adventures.files.reading import read
from rules.refusal import Refusal
from tests.release.pages import parse
from tests.rules.adventures.dungeons import adventure, thing
from tests.rules.adventures.files.samples import ON_A_GRID, TOWER, WITH_ENTRIES, one_page, with_picture, zipped
from tests.site.adventures.parties import Party
from tests.site.world import at_table, command, entry, get, picture, post, said
from ui import pictures


def send(user, content, name="file", **more):
    file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
    return post(user, "import_adventure", file=file, **more)


def imported(user, content, **more):
    response = send(user, content, **more)
    assert response.status_code == 302, response.context["form"].errors
    return user.adventures.latest("id")


def downloaded(user, stored):
    return get(user, "download_adventure", stored.pk).content


def test_a_dm_imports_a_file_into_their_library_and_downloads_it_again(dm):
    response = send(dm, TOWER)
    stored = dm.adventures.get()
    assert (response["Location"], said(response)) == (stored.get_absolute_url(), f"{stored} is in your library.")
    assert stored.standing == "private"
    file = get(dm, "download_adventure", stored.pk)
    assert file["Content-Disposition"] == 'attachment; filename="cafe-tower.toml"'
    assert downloaded(dm, imported(dm, file.content)) == file.content


def test_a_form_that_is_sent_twice_imports_once(dm):
    send(dm, TOWER, key="once")
    send(dm, TOWER, key="once")
    assert dm.adventures.count() == 1


def test_the_page_lists_each_fault_with_its_line(dm):
    response = send(dm, TOWER.replace("gives", "<b>").replace("<b>", '"<b>"').replace("spends", "spend"))
    page = parse(response.content.decode()).text
    assert "Line 17 (rooms.foot.things.<b>): There is no field “<b>” here." in page
    assert "Line 35 (doors.spend)" in page
    assert not dm.adventures.exists()


def test_a_one_page_dungeon_is_imported_for_the_chosen_game(dm):
    assert imported(dm, one_page("3\naa1bb\naa bb"), game="skirmish").game == "skirmish"


def test_a_drawing_that_the_site_lacks_is_kept_and_remarked_on(dm, tamsin):
    text = TOWER.replace('"The Foot"', '"The Foot"\nscenery = "moon"').replace('chest"', 'chest"\nfigure = "urn"')
    news = said(send(dm, text))
    assert "no figure called “urn”" in news
    assert "no scenery called “moon”" in news
    assert b'scenery = "moon"' in downloaded(dm, stored := dm.adventures.get())
    assert Party(dm, stored, tamsin).button("Open the chest")


def test_own_entries_stay_out_of_the_compendium_and_play_as_loot_summons_and_drops(dm, tamsin):
    known = Entry.objects.known_to(dm).count()
    stored = imported(dm, WITH_ENTRIES)
    assert Entry.objects.known_to(dm).count() == known
    assert get(dm, "entry", stored.own_entries["pike"].pk).status_code == 404
    party = Party(dm, stored, tamsin)
    party.do("Open the creel")
    at_table(tamsin.owner, "take_loot", party.pk, loot=party.quest.rooms.get().loot.get().pk)
    party.do("Wade in")
    battle = party.battle
    while len(battle.cast) < 3:
        assert command(dm, battle, "EndTurn", by=battle.waiting_for).status_code == 204
    for foe in [each for each in battle.cast if each.startswith("f")]:
        command(dm, battle, "SetVitals", fighter=foe, hearts=0)
    assert at_table(dm, "close_battle", battle.table_id, battle.pk, version=battle.version).status_code == 204
    held = {each.entry for each in tamsin.possessions.all()}
    assert {stored.own_entries["lure"], stored.own_entries["tooth"]} <= held


def test_a_skirmish_battle_is_fought_on_its_own_map_whatever_the_site_has_of_that_name(dm, ana):
    authoring.write(dm, read(ON_A_GRID.replace("..F", "#.F").encode()).entries["pen"].content)
    stored = imported(dm, ON_A_GRID)
    party = Party(dm, stored, GAME_CHARACTERS["skirmish"].adopt(ana, entry("hero-bram", "skirmish")))
    party.do("Fight")
    assert party.battle.state["rows"] == ["P..", "..F"]
    assert downloaded(dm, imported(dm, file := downloaded(dm, stored))) == file


def test_a_download_carries_a_dms_custom_foe_and_what_it_drops_but_nothing_unused(dm):
    written = read(WITH_ENTRIES.encode()).entries
    own = {key: authoring.write(dm, written[key].content) for key in ("pike", "tooth", "lure")}
    content = adventure({"pond": [thing("Wade", battle={"foes": {"pike": 1, "keese": 1}})]})
    stored = writing.create(dm, content, {"pike": own["pike"], "lure": own["lure"]})
    back = read(downloaded(dm, stored)).entries
    assert [each.content for each in back.values()] == [written["pike"].content, written["tooth"].content]


def test_pictures_are_redrawn_and_come_back_in_a_zip(dm):
    text = with_picture("a.png", ON_A_GRID, 'name = "The Yard"').replace("rows =", 'picture = "a.png", rows =')
    text = text.replace("sp = 5", 'sp = 5, picture = "a.png"')
    stored = imported(dm, zipped({"yard.toml": text, "a.png": picture().read()}))
    own = stored.own_entries
    names = [stored.content.rooms["yard"].picture, own["egg"].picture, own["pen"].content.picture]
    assert [name.split("/")[0] for name in names] == ["handouts", pictures.PUBLIC_FOLDER, "maps"]
    with ZipFile(BytesIO(downloaded(dm, stored))) as zip:
        members = ["pictures/yard.webp", "pictures/golden-egg.webp", "pictures/pen.webp"]
        assert zip.namelist() == ["adventure.toml", *members]
        assert list(map(zip.read, members)) == [default_storage.open(name).read() for name in names]
        assert zip.read(members[0])[8:12] == b"WEBP"
    default_storage.delete(names[0])
    assert "pictures/yard.webp" not in ZipFile(BytesIO(downloaded(dm, stored))).read("adventure.toml").decode()


def test_a_damaged_picture_is_named_with_its_line(dm):
    response = send(dm, zipped({"a.toml": with_picture("a.png"), "a.png": "Not one."}))
    assert "Line 14 (rooms.foot.picture): “a.png”: That file is not a PNG" in response.content.decode()


def test_a_refusal_at_the_last_moment_leaves_no_row_and_no_picture(dm, monkeypatch):
    kept, store_whole = [], pictures.store_whole
    monkeypatch.setattr(pictures, "store_whole", lambda *given: kept.append(store_whole(*given)) or kept[-1])
    text = with_picture("a.png", ON_A_GRID, 'name = "The Yard"')
    text += 'hen = { name = "Hen", kind = "enemy", weaknesses = ["foxes"] }'
    before = [model.objects.count() for model in (Adventure, Entry, EntryKey)]
    response = send(dm, zipped({"a.toml": text, "a.png": picture().read()}))
    assert "Line 15 (entries.hen): Nothing would strike a Weakness to “foxes”" in response.content.decode()
    assert [model.objects.count() for model in (Adventure, Entry, EntryKey)] == before
    assert list(map(default_storage.exists, kept)) == [False]


def test_nothing_is_stored_that_a_file_could_not_bring_back(dm):
    def of(rooms):
        return adventure({f"r{n}": {"notes": "é\n" * 16_000} for n in range(rooms)})

    stored = writing.create(dm, of(62))
    assert len(read(downloaded(dm, stored)).adventure.rooms) == 62
    with pytest.raises(Refusal, match="at most 4 MB"):
        writing.revise(stored, stored.version, of(63))


def test_the_command_saves_only_for_a_dm(dm, ana, tmp_path, monkeypatch):
    monkeypatch.setattr("adventures.management.commands.import_adventure.call_command", lambda *_, **__: None)
    (file := tmp_path / "tower.toml").write_text(TOWER)
    for options, why in (
        ({"owner": "Nobody"}, "Nobody called Nobody"),
        ({"owner": ana.username}, "is not a DM"),
        ({"owner": dm.username, "game": "skirmish"}, "It is written for ZURPG"),
    ):
        with pytest.raises(CommandError, match=why):
            call_command("import_adventure", file, **options)
    call_command("import_adventure", file, owner=dm.username, stdout=(out := StringIO()))
    assert out.getvalue() == f"Saved {dm.adventures.get()} for {dm}.\n"


@pytest.mark.parametrize("after", ['start = "yard"', "[rooms.yard]", 'map = "pen"'])
def test_a_scenery_that_a_quest_or_a_battle_could_not_store_is_refused(dm, after):
    between = ", " if after.startswith("map") else "\n"
    response = send(dm, ON_A_GRID.replace(after, f'{after}{between}scenery = "{"x" * 41}"'))
    assert "scenery): This takes text in quotes of at most 40 characters" in response.content.decode()


@pytest.mark.parametrize("name", ['title = "The Yard"', 'name = "The Yard"', 'name = "Fight"'])
def test_a_name_of_only_spaces_is_refused(dm, name):
    response = send(dm, ON_A_GRID.replace(name, f'{name.split()[0]} = " "'))
    assert "A name cannot be only spaces." in response.content.decode()
