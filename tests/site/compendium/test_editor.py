from random import Random
from typing import get_args

import msgspec
import pytest

from compendium import authoring
from compendium.built_in import install_built_in
from compendium.editor.form import Editor
from compendium.models import Entry as Stored
from rules.zurpg import language
from rules.zurpg.content.compendium import built_in
from rules.zurpg.content.entries import Enemy, Entry, Hero
from rules.zurpg.text.describe import describe
from tests.abilities.catalogue import ENTRIES
from tests.site.tabs import Tab
from tests.site.world import entry, fields_of, fresh, get, post

EVERYTHING = [*(each for each in built_in().values() if not isinstance(each, Hero)), *ENTRIES.values()]
HAT = {"name": "Tall Hat", "kind": "mask", "price": 10, "bonuses": {"armor": 1}}
OGRE = {"name": "Ogre", "stats": {"power": 20, "hearts": 30}, "drops": ["Bomb"]}


def as_posted(editor):
    """What a browser would send back from the editor's page."""
    parts = {f"{path}._": "" for path, node in editor.nodes.items() if not node.input}
    return parts | {field.name: str(field.value()) for field in editor.form}


@pytest.mark.once
def test_everything_that_the_language_can_say_passes_through_the_editor_unchanged():
    for content in EVERYTHING:
        editor = Editor(type(content), Stored.columns_for(content)["data"])
        assert Editor.posted(type(content), as_posted(editor)).content == content, content.name


def test_the_editor_offers_every_effect_and_hook_of_the_language():
    form = Editor(
        Entry, {"name": "A", "kind": "skill", "triggers": [{"on": "hit", "effects": [{"do": "kill"}]}]}
    ).form
    effects = {effect.__struct_config__.tag for effect in get_args(language.Effect)}
    assert {tag for tag, _ in form.fields["f.triggers.0.effects.0.do"].choices} == effects
    assert {hook for hook, _ in form.fields["f.triggers.0.on"].choices} == set(get_args(language.Hook))


@pytest.mark.parametrize("seed", range(12))
def test_no_run_of_clicks_breaks_the_editor_or_makes_a_card_that_cannot_be_read(seed):
    chance = Random(seed)
    content = chance.choice(EVERYTHING)
    editor = Editor(type(content), Stored.columns_for(content)["data"])
    for _ in range(40):
        data, node = as_posted(editor), chance.choice(list(editor.nodes.values()))
        steps = [node.remove, node.add and f"add {node.path}", node.swap and f"swap {node.path}"]
        steps += [f"{verb} {node.path}" for verb in ("add", "remove", "swap") if chance.random() < 0.1]  # by hand
        step = chance.choice([step for step in steps if step] or [""])
        field = chance.choice(list(editor.form))
        choices = [value for value, _ in getattr(field.field, "choices", ())] or [
            "",
            "7",
            "-1",
            "x",
            "1e999",
            "nan",
        ]
        data[field.name] = chance.choice(choices)
        editor = Editor.posted(type(content), data, [step])
        assert bool(editor.errors) == (editor.content is None)
        if isinstance(editor.content, Entry):
            describe(editor.content)
            msgspec.json.encode(editor.content)


def write(dm, shape, draft):
    post(dm, "write_entry", shape, save="", **fields_of(draft))
    return Stored.objects.get(name=draft["name"])


def test_the_compendium_is_public_and_searches_names_and_rules():
    assert "Ember Lash" in get(None, "compendium", q="EMBER").text
    found = get(None, "compendium", q="burned", kind="spell", affinity="fire").context["page"]
    assert found
    assert all("Burned" in " ".join(rule.text for rule in describe(each.content)) for each in found)
    assert "Nothing matches" in get(None, "compendium", q="\0zzz").text


@pytest.mark.once
def test_every_entry_has_its_page(client):
    for each in Stored.objects.exclude(key=""):  # the rest are the built-in adventures' own
        assert client.get(each.get_absolute_url()).status_code == 200, each


def test_a_dms_entry_is_private_until_it_is_published(dm, owner, tamsin):
    hat = write(dm, "entry", HAT)
    assert [get(user, "entry", hat.pk).status_code for user in (dm, owner, None)] == [200, 404, 404]
    assert "Tall Hat" not in get(tamsin.owner, "shop", tamsin.pk).text
    post(dm, "set_standing", hat.pk, change="publish")
    assert "Tall Hat" in get(tamsin.owner, "shop", tamsin.pk).text
    renamed = post(dm, "edit_entry", hat.pk, save="", version=1, **fields_of({**HAT, "name": "bomb"}))
    assert "already has a bomb" in renamed.text


def test_retiring_breaks_no_sheet_or_replay_and_an_upgrade_leaves_it_retired(dm, tamsin, fight):
    fight.close()
    for key in ("travelers-sword", "moblin", "hylian"):
        post(dm, "set_standing", entry(key).pk, change="retire")
    install_built_in()
    assert entry("moblin").retired
    assert "Traveler" in get(dm, "sheet", tamsin.pk).text
    assert "Traveler" not in get(tamsin.owner, "shop", tamsin.pk).text
    assert "Moblin" in get(None, "replay", fight.battle.token).text
    assert post(dm, "adopt_hero", hero=entry("hero-tamsin").pk).status_code == 302


def test_an_edit_reaches_sheets_and_a_second_tab_keeps_its_text(dm, tamsin):
    hat = write(dm, "entry", HAT)
    post(dm, "set_standing", hat.pk, change="publish")
    post(tamsin.owner, "buy", tamsin.pk, version=1, entry=hat.pk)
    post(dm, "edit_entry", hat.pk, save="", version=1, **fields_of({**HAT, "kind": "armor"}))
    page = post(dm, "edit_entry", hat.pk, save="", version=1, **fields_of({**HAT, "text": "Second tab"})).text
    assert ("changed after you opened this form" in page, "Second tab" in page) == (True, True)
    assert fresh(tamsin).fighter_sheet.sum("armor").total == 2  # the jerkin keeps the slot


def test_a_dm_fights_their_own_private_enemy_and_its_drops_are_handed_out(dm, quest, fight_with):
    ogre = write(dm, "enemy", OGRE)
    assert f"foe_{ogre.pk}" in get(dm, "start_battle", quest.pk).text
    Stored.objects.filter(pk=ogre.pk).update(key="ogre")
    fight = fight_with("ogre")
    fight.tool(dm, "vitals", "Ogre", hearts=0)
    fight.close()
    assert "Bomb to Tamsin" in get(dm, "table", quest.table_id).text


def test_a_price_that_is_cleared_takes_the_item_off_sale(dm):
    hat = write(dm, "entry", {**HAT, "price": ""})
    assert (hat.price, hat.content.price) == (None, None)


@pytest.mark.parametrize("hearts", ["", " ", "0"])
def test_an_enemy_needs_its_hearts(dm, hearts):
    answer = post(dm, "write_entry", "enemy", save="", **fields_of({**OGRE, "stats": {"hearts": hearts}}))
    assert (answer.status_code, "Hearts" in answer.context["editor"].errors[0]) == (200, True)


def test_several_buttons_are_taken_by_the_names_that_their_page_had():
    actions = [{"name": name, "attack": {}} for name in "ABC"]
    posted = as_posted(Editor(Entry, {"name": "Club", "kind": "skill", "actions": actions}))
    editor = Editor.posted(Entry, posted, ["remove f.actions.0", "remove f.actions.2", "add f.actions"])
    assert [action["name"] for action in editor.draft["actions"]] == ["B", ""]


def test_a_skirmish_enemy_is_given_a_trait_and_an_item_from_the_compendium(dm):
    hammer, draught = entry("warhammer", "skirmish"), Stored.objects.get(name="Healing Draught")
    tab = Tab(dm, "write_entry", "enemy", game="skirmish")
    tab.press("Update the preview", **{"borrow.traits": hammer.pk, "borrow.items": draught.pk})
    assert "more than one Weakness" in tab.press("Save", **{"f.name": "Troll", "f.weaknesses.0": "fire, frost"})
    assert "Weak to Warhammer" in tab.press("Save", **{"f.weaknesses.0": "warhammer"})
    troll = Stored.objects.get(name="Troll")
    assert (troll.content.traits[-1].trait, troll.content.items) == (hammer.content, (draught.content,))
    assert "Saved" in Tab(dm, "edit_entry", troll.pk).press("Save")
    assert Stored.objects.get(name="Troll").content == troll.content


def test_an_error_names_the_part_that_it_is_in():
    editor = Editor(Entry, {"name": "Club", "kind": "skill", "actions": [{"name": "A"}, {"name": ""}]})
    assert editor.errors == ["Action 2, Name: This is needed."]


def test_a_part_that_would_never_play_is_refused_beside_that_part(dm):
    idle = {**HAT, "triggers": [{"on": "being_hit", "effects": [{"do": "adjust"}]}]}
    answer = post(dm, "write_entry", "entry", save="", **fields_of(idle))
    assert answer.context["editor"].errors[0].startswith("Trigger 1, Effect 1")
    assert not Stored.objects.filter(name=HAT["name"]).exists()


def test_what_an_entry_tells_the_dm_is_shown_and_found_for_nobody_else(dm, ana, tamsin):
    telling = {"on": "being_hit", "effects": [{"do": "note", "text": "The floor gives way."}]}
    ogre = write(dm, "enemy", {**OGRE, "abilities": [{"name": "Bulk", "kind": "passive", "triggers": [telling]}]})
    hat = write(dm, "entry", {**HAT, "triggers": [telling]})
    for each in (ogre, hat):
        post(dm, "set_standing", each.pk, change="publish")
        assert ["floor gives way" in get(user, "entry", each.pk).text for user in (dm, ana, None)] == [
            True,
            False,
            False,
        ]
    assert "floor gives way" not in get(ana, "shop", tamsin.pk).text
    assert "Nothing matches" in get(ana, "compendium", q="floor gives way").text


def test_drops_follow_an_item_that_is_renamed_but_not_a_copy_of_it(dm, owner):
    hat, copy = write(dm, "entry", HAT), write(dm, "entry", {**HAT, "name": "Little Bomb"})
    post(dm, "set_standing", hat.pk, change="publish")
    ogre = write(owner, "enemy", {**OGRE, "drops": ["Tall Hat", "Bomb"]})
    for each, names in ((hat, ["Taller Hat"]), (copy, ["Bomb", "Big Bomb"])):
        for name in names:
            Tab(dm, "edit_entry", each.pk).press("Save", **{"f.name": name})
    assert Stored.objects.get(pk=ogre.pk).content.drops == ("Taller Hat", "Bomb")


def test_a_name_that_ends_in_a_mark_gets_no_second_one(dm):
    club = write(dm, "entry", {**HAT, "actions": [{"name": "Thump!", "attack": {}}]})
    assert "<b>Thump!</b>" in get(dm, "entry", club.pk).text


@pytest.mark.parametrize("namesake", [Entry("Tall Hat", "mask"), Enemy("Tall Hat", {"hearts": 1})])
def test_drops_stay_with_a_private_item_when_its_namesake_is_renamed(dm, namesake):
    write(dm, "entry", HAT)
    ogre, other = write(dm, "enemy", {**OGRE, "drops": ["Tall Hat"]}), authoring.write(dm, namesake)
    Tab(dm, "edit_entry", other.pk).press("Save", **{"f.name": "Mimic"})
    assert Stored.objects.get(pk=other.pk).name == "Mimic"
    assert Stored.objects.get(pk=ogre.pk).content.drops == ("Tall Hat",)


def test_a_dm_picks_an_enemys_temper_which_only_dms_see(dm, ana):
    editor = get(dm, "write_entry", "enemy").text
    assert ("None: it plays to win" in editor, "A coward picks on the weak" in editor) == (True, True)
    assert write(dm, "enemy", {**OGRE, "name": "Plain Ogre", "temper": ""}).content.temper == ""
    assert write(dm, "enemy", {**OGRE, "temper": "coward"}).content.temper == "coward"
    page = ("entry", entry("moblin").pk)
    assert ["brute" in get(user, *page).text for user in (dm, ana, None)] == [True, False, False]
