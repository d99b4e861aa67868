"""What the stage is told: who looks like what, and what to act out."""

import json
import re
from html import unescape

from characters.models import Character
from combat.models import Battle
from quests.camp import loot
from tests.site.world import entry, get


def stage(user, quest):
    return get(user, "catch_up", quest.table_id).json()["panels"]["stage"]


def cues(user, quest):
    _, line = get(user, "catch_up", quest.table_id).json()["lines"][-1]
    return [json.loads(unescape(each)) for each in re.findall('data-cue="([^"]+)"', line)]


def figure_of(html, id):
    return unescape(re.search(rf'id="fighter-{id}".*?src="([^"]+)"', html, re.DOTALL)[1])


def test_a_hero_holds_what_is_equipped_now(fight, quest, ana):
    tamsin = fight["Tamsin"].id
    assert re.fullmatch(
        r"/art/costumes/hylian.svg\?.*weapon=sword&shield=yes", figure_of(stage(ana, quest), tamsin)
    )
    fight.send(ana, "SwitchGear", by=tamsin, equip=[])
    assert "weapon" not in figure_of(stage(ana, quest), tamsin)


def test_a_battle_stored_with_no_looks_still_has_figures(fight, quest, ana):
    cast = {id: json.loads(bytes(sheet)) for id, sheet in Battle.objects.get().cast.items()}
    Battle.objects.update(cast={id: {k: v for k, v in sheet.items() if k != "look"} for id, sheet in cast.items()})
    html = stage(ana, quest)
    assert figure_of(html, "f1").endswith("/figures/moblin.svg")
    assert "/human.svg" in figure_of(html, fight["Tamsin"].id)


def test_a_killing_blow_is_a_strike_a_fall_and_a_victory(fight, quest, ana, cai):
    fight.use(ana, "Tamsin", "Slash", "Moblin", 40, 1)
    assert cues(cai, quest) == [
        {"kind": "strike", "by": fight["Tamsin"].id, "at": ["f1"]},
        {"kind": "fall", "at": ["f1"]},
        {"kind": "victory"},
    ]


def test_a_spell_flies_in_its_affinitys_colour_unless_its_caster_is_veiled(fight_with, quest, ana, dm):
    wizard = entry("black-wizzrobe")
    wizard.data["abilities"] = [entry("ember-lash").data]
    wizard.data["affinities"] = ["fire"]
    wizard.save()
    fight = fight_with("black-wizzrobe", veiled=True)
    fight.end_turns(2)
    fight.use(dm, "Black Wizzrobe", "Ember Lash", "Dorrum", 1, 9)
    blow = {"by": "f1", "at": [fight["Dorrum"].id], "missed": True}
    assert {"kind": "shot", "tint": "fire", **blow} in cues(dm, quest)
    assert {"kind": "strike", **blow} in cues(ana, quest)
    assert not any("tint" in each for each in cues(ana, quest))
    assert figure_of(stage(ana, quest), "f1").endswith("/black-wizzrobe.svg")


def test_while_someone_decides_the_others_see_the_attack(fight_with, quest, ana, cai):
    Character.objects.update(reroll_points=1)
    fight = fight_with("moblin")
    assert 'id="clash"' not in stage(cai, quest)
    fight.use(ana, "Tamsin", "Slash", "Moblin", 5, 9)
    assert "<b>Tamsin</b> attacks <b>Moblin</b> with <b>Slash</b>" in stage(cai, quest)


def test_a_find_is_drawn_in_the_log_and_lies_on_the_stage(quest, dm, ana):
    loot.improvise(quest.rooms.get(), dm, loot.Find("A big chest", 30, [entry("boomerang")]))
    _, line = get(ana, "catch_up", quest.table_id).json()["lines"][-1]
    assert re.findall(r"things/(\w+)\.svg", line) == ["boomerang", "rupees"]
    assert "things/boomerang.svg" in stage(ana, quest)


def test_a_contest_is_not_shown_as_a_blow(fight_with, quest, ana, tamsin):
    fight = fight_with("moblin", unnoticed=f"c{tamsin.pk}")
    fight.use(ana, "Tamsin", "Sneak-Up", "Moblin", 3, 12)
    assert [each["kind"] for each in cues(ana, quest) if each.get("at") == ["f1"]] == ["contest"]
