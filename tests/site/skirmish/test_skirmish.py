"""The second game, through the parts of the site that both share."""

import json
from datetime import timedelta

import msgspec
import pytest
from django.urls import reverse
from msgspec import structs

from accounts.models import Role, User
from characters.approvals import proposals
from characters.models import Character, Version
from compendium import authoring
from compendium.models import Entry
from quests import party, postings, sessions
from rules.dice import RandomDice
from rules.games import GAMES
from rules.skirmish.content.entries import Modifiers, Trait, Weakness
from tests.release.pages import parse
from tests.site.fights import Fight
from tests.site.secrets.test_secrets import everything_shown
from tests.site.world import (
    add_thing,
    at_table,
    bag,
    camp_tool,
    client_of,
    command,
    entry,
    fields_of,
    fresh,
    get,
    log_text,
    news,
    overrule,
    picture,
    post,
    refusal,
    said,
)


def known(key):
    return entry(key, "skirmish")


def build(user, character=None, **fields):
    ranks = {
        f"{name.split('_')[0]}_{known(name.split('_')[1]).pk}": fields.pop(name)
        for name in list(fields)
        if name.startswith(("rank_", "drawback_"))
    }
    url = (
        reverse("edit_character", args=[character.pk])
        if character
        else reverse("create_character") + "?game=skirmish"
    )
    version = (
        {"version": fresh(character).version, "name": character.name}
        if character
        else {"name": user.username.title()}
    )
    return client_of(user).post(url, {**version, **ranks, **fields})


def approve_all(dm):
    for version in Version.objects.for_desk_of(dm):
        post(dm, "review", version.pk, verdict="approved")


@pytest.fixture
def wren(ana, dm):
    build(ana, stamina=1, rank_longblade=3, weaknesses=["Illusion", "Edge"], item_0=known("healing-draught").pk)
    approve_all(dm)
    return fresh(ana.characters.get())


@pytest.fixture
def bram(cai, dm):
    build(cai, rank_longblade=1)
    return cai.characters.get()


@pytest.fixture
def quest(dm, wren, bram):
    approve_all(dm)
    quest = postings.post(dm, game="skirmish", title="Spoons", story="", advancement_points=2)
    for hero in (wren, bram):
        party.join(quest, hero)
    quest.table.seats.update(answers={"effort": "never"})
    sessions.open_next(quest)
    return type(quest).objects.get(pk=quest.pk)


@pytest.fixture
def fight(quest, script, monkeypatch):
    """Ana, Cai and a Bandit who stands next to both. Every d10 shows 5."""
    fight, scripted = Fight(quest, script, "bandit"), RandomDice.roll
    monkeypatch.setattr(RandomDice, "roll", lambda *how, **why: tuple(5 for _ in scripted(*how, **why)))
    fight.send(quest.dm, "PutAt", fighter="f1", to=[2, 2])
    return fight


def attack(fight, user, by, at, **more):
    trait = fight.battle.load().cast[fight[by].id].traits[0].id
    return fight.send(user, "Attack", by=fight[by].id, trait=trait, at=fight[at].id, **more)


def test_an_ordered_foe_moves_and_attacks_in_two_steps_and_one_too_far_off_waits(quest, script, dm, monkeypatch):
    monkeypatch.setattr("combat.models.battles.PACE", timedelta())
    fight = Fight(quest, script, "bandit", "bandit", "bandit")
    for id, square in (("f1", [2, 2]), ("f2", [5, 2]), ("f3", [13, 9])):
        fight.send(dm, "PutAt", fighter=id, to=square)
    fight.end_turns(2)
    trait = fight.battle.load().cast["f1"].traits[0].id
    order = {"type": "Attack", "by": "f1", "trait": trait, "at": fight["Ana"].id}
    fight.post(dm, "play", command=json.dumps(order), together="on")
    before = fight.battle.version
    for _ in range(5):
        fight.post(dm, "tick")
    played = [step.commands[0] for step in fight.battle.steps.filter(number__gt=before)]
    assert [(each["by"], each["type"]) for each in played] == [("f2", "Move"), ("f2", "Attack"), ("f3", "Move")]
    assert "It cannot follow your order. Ana is" in get(dm, "table", quest.table_id).text


def test_the_budget_is_enforced_and_what_was_typed_is_kept(ana, settings):
    page = build(ana, name="Na'vi", speed=4, rank_longblade=1).text
    assert ("That is 1 AP too many" in page, "Na&#x27;vi" in page) == (True, True)
    assert "Put a rank into" in build(ana, drawback_longblade="on").text
    settings.STARTING_AP = 11
    assert build(ana, speed=4, rank_longblade=1).status_code == 302


def test_a_trait_is_in_play_only_once_approved_and_a_declined_one_is_refunded(bram, dm, cai):
    assert (fresh(bram).fighter_sheet.traits, fresh(bram).points_left) == ((), 9)
    assert "asks for 1 approval" in news(dm)
    post(dm, "review", Version.objects.get().pk, verdict="declined")
    assert fresh(bram).points_left == 10
    build(cai, bram, rank_shortbow=2, drawback_shortbow="on")
    approve_all(dm)
    assert [(each.trait.name, each.power) for each in fresh(bram).fighter_sheet.traits] == [
        (known("shortbow").name, 3)
    ]


def test_a_dm_amends_a_trait_for_one_character_alone(bram, dm, cai):
    amended = {**known("longblade").data, "pushes": 2}
    post(dm, "amend", Version.objects.get().pk, save="", **fields_of(amended))
    offer = Version.objects.open().get()
    assert "pushes it 2 squares" in client_of(cai).get(offer.proposal.get_absolute_url()).text
    client_of(cai).post(offer.proposal.get_absolute_url(), {"doing": "accept", "offer": offer.pk})
    assert (fresh(bram).fighter_sheet.traits[0].trait.pushes, known("longblade").content.pushes) == (2, 0)


def test_turning_down_an_amendment_puts_the_players_own_request_back_on_the_desk(dm, ana):
    build(ana, weaknesses=["Fire"])
    proposals.answer_offer(proposals.offer(dm, Version.objects.get(), Weakness("Frost"), ""), accepted=False)
    assert "asks again for a Weakness" in news(dm)
    approve_all(dm)
    assert [each.name for each in fresh(ana.characters.get()).fighter_sheet.weaknesses] == ["Fire"]


def test_a_drawback_that_a_dm_removes_is_no_longer_taken(dm, ana):
    axe = authoring.write(dm, Trait("Axe", drawback=Modifiers("Slow", move=-1)))
    authoring.set_standing(axe, published=True, retired=False)
    fields = {"name": "Ana", f"rank_{axe.pk}": 2, f"drawback_{axe.pk}": "on"}
    client_of(ana).post(reverse("create_character") + "?game=skirmish", fields)
    held = ana.characters.get().possessions
    authoring.revise(axe, 1, structs.replace(axe.content, pushes=1))
    assert held.get().with_drawback
    authoring.revise(axe, 2, structs.replace(axe.content, drawback=None))
    assert not held.get().with_drawback


def test_a_dms_own_trait_is_offered_once_published(dm, ana):
    url = reverse("write_entry", args=["trait"]) + "?game=skirmish"
    draft = {**client_of(dm).get(url).context["editor"].draft, "name": "Ladle"}
    client_of(dm).post(url, {"save": "", **fields_of(draft)})
    assert "Ladle" not in get(ana, "create_character", game="skirmish").text
    post(dm, "set_standing", Entry.objects.get(name="Ladle", game="skirmish").pk, change="publish")
    assert "Winded for 2 turns (moves 2 squares less)" in get(ana, "create_character", game="skirmish").text


def test_nobody_sets_out_on_the_ap_of_a_weakness_that_is_not_approved(dm, ana, tamsin):
    build(ana, speed=4, stamina=1, weaknesses=["Fire"])
    hero = ana.characters.get(game="skirmish")
    quest = postings.post(dm, game="skirmish", title="Spoons", story="", min_weaknesses=2)
    assert "another game" in said(post(ana, "join_quest", quest.pk, character=tamsin.pk))
    assert "2 or more Weaknesses" in said(post(ana, "join_quest", quest.pk, character=hero.pk))
    postings.revise(quest, min_weaknesses=0)
    party.join(quest, hero)
    assert "until a DM has answered" in said(post(dm, "open_session", quest.pk))
    post(dm, "review", Version.objects.get().pk, verdict="declined")
    assert "more AP than they have" in said(post(dm, "open_session", quest.pk))


@pytest.mark.once
def test_awarded_ap_are_spent_only_at_rest_and_never_taken_back(quest, dm, ana, wren):
    post(dm, "award", wren.pk, version=fresh(wren).version, currency="advancement_points", amount=1, why="Wit")
    assert fresh(wren).points_left == 6
    assert "only at rest" in build(ana, wren, stamina=2, rank_longblade=3).text
    at_table(dm, "call_rest", quest.pk)
    assert "cannot be taken back" in build(ana, wren, stamina=2, rank_longblade=2).text
    assert (
        "only when you put a rank" in build(ana, wren, stamina=1, rank_longblade=3, drawback_longblade="on").text
    )
    build(ana, wren, stamina=2, rank_longblade=3, weaknesses=["Fire"])
    assert "50 of 50 SP" in get(ana, "table", quest.table_id).text
    assert list(map(str, fresh(wren).held("weakness"))) == ["Illusion", "Edge"]


def test_a_ready_made_character_can_play_at_once(ana):
    for hero in Entry.objects.heroes("skirmish"):
        post(ana, "adopt_hero", hero=hero.pk)
    heroes = Character.objects.with_sheets()
    assert [(each.points_left, len(each.fighter_sheet.weaknesses)) for each in heroes] == [(0, 2)] * 4
    assert not Version.objects.exists()


@pytest.mark.once
def test_a_weakness_reaches_no_other_player_until_it_is_struck(fight, quest, dm, ana, cai, wren):
    def read_by(user):
        pages = [get(user, "fighter", *fight.ids, id).text for id in ("c1", "f1")]
        pages += [get(user, "review", each.pk).text for each in Version.objects.all()]
        pages += [get(user, "entry", known("bandit").pk).text * (user != cai or not cai.is_dm)]
        text = " ".join([*pages, everything_shown(user, quest, but=("create_character", "edit_character"))])
        return {
            "Illusion": "Illusion" in text,
            "Edge": "Weak to Edge" in text or "Edge attacks" in text,
            "fire": "</b> fire" in text,
        }

    fight.tool(dm, "player", "Ana", to=cai.pk)
    assert read_by(dm) == {"Illusion": True, "Edge": True, "fire": True}
    assert read_by(ana) == {"Illusion": True, "Edge": True, "fire": False}
    assert not any(read_by(cai).values())
    User.objects.filter(pk=cai.pk).update(role=Role.DM)
    cai.refresh_from_db()
    assert not any(read_by(cai).values())

    fight.end_turns(2)
    attack(fight, dm, "Bandit", "Ana")
    assert "striking a Weakness to Edge: 14 SP" in log_text(cai, quest)
    fight.close()
    assert read_by(cai) == {"Illusion": False, "Edge": True, "fire": False}
    assert "Edge attacks" in get(cai, "sheet", wren.pk).text
    assert "Illusion" not in get(None, "replay", fight.battle.token, step=99).text


@pytest.mark.once
def test_an_encounter_is_played_rewound_and_closed_onto_the_sheets(fight, quest, dm, ana, cai, wren, bram):
    fight.send(ana, "Move", by="c1", to=[3, 3])
    assert fight.post(ana, "take_back").status_code == 204
    assert "not yours" in refusal(attack(fight, cai, "Ana", "Bandit"))
    before = fight["Bandit"].sp
    attack(fight, ana, "Ana", "Bandit")
    assert (fight["Bandit"].sp, fight.post(ana, "take_back").status_code) == (before - 11, 409)
    fight.post(dm, "rewind", step=2)
    assert (fight["Bandit"].sp, fight["Ana"].at) == (before, (1, 2))
    fight.tool(dm, "vitals", "Ana", sp=9)
    fight.send(ana, "UseItem", by="c1", item=str(wren.held("item")[0].pk), at="c1")
    fight.tool(dm, "status", "Cai", status=known("longblade").content.inflicts.name)
    fight.tool(dm, "add", enemy=known("bandit").pk, count=1, max_sp=1)
    fight.tool(dm, "attack", by="c1", at="f2", rank=1)
    for name in ("Cai", "Bandit"):
        fight.tool(dm, "vitals", name, wp=0)
    fight.close()
    assert (fresh(wren).condition, "Healing Draught" in bag(wren)) == ({"sp": 24, "wp": 30}, False)

    at_table(dm, "call_rest", quest.pk)
    assert fresh(bram).condition["wp"] == 0
    assert "Rouse Cai" in get(ana, "table", quest.table_id).text
    at_table(ana, "use_something", quest.pk, using=json.dumps({"by": "c1", "ability": "rouse", "at": ["c2"]}))
    assert fresh(bram).condition == {"sp": 30, "wp": 1}
    camp_tool(quest, "fate", who="c2", cause="tea", wp=4)
    assert fresh(bram).condition["wp"] == 5
    post(dm, "end_quest", quest.pk)
    assert (fresh(bram).advancement_points, fresh(bram).rupees, fresh(bram).heart_containers) == (12, 0, 0)


def test_a_map_is_drawn_saved_and_started_with_one_tap(quest, dm, ana):
    def draw(rows, **more):
        return client_of(dm).post(
            reverse("write_entry", args=["map"]) + "?game=skirmish", {"name": "Yard", "rows": rows, **more}
        )

    assert "Row 2 has 2 squares" in draw("P.F\n..").text
    assert "2 to 40 squares" in draw("\n".join(["." * 41] * 2)).text
    draw("p.#\r\nP.F\r\n", picture=picture())
    yard = Entry.objects.get(name="Yard")
    assert get(ana, "entry_picture", yard.pk).status_code == 404
    ambush = {"foes": {"bandit": 1}, "map": "own-yard", "surprise": "foes", "veiled": True}
    overrule(quest, play=add_thing(quest, own={"own-yard": yard}, dm_only=True, battle=ambush).id)
    battle = quest.table.battles.get()
    assert [each.at for each in battle.load().fighters.values()] == [(0, 0), (0, 1), (2, 1)]
    assert (battle.waiting_for, battle.load().round, battle.load().veiled) == ("f1", 0, ["f1"])
    assert get(ana, "backdrop", battle.token)["Content-Type"] == "image/webp"
    command(dm, battle, "ToggleWalls", squares=[[1, 0], [2, 0]])
    at_table(dm, "tool", quest.table_id, battle.pk, "map", called="Walled yard")
    assert Entry.objects.get(name="Walled yard").content.rows == ("P#.", "P.F")


def test_zurpgs_own_pages_do_not_take_a_skirmish_character(wren, ana, dm):
    assert {get(ana, route, wren.pk).status_code for route in ("shop", "export")} == {404}
    assert {post(ana, route, wren.pk).status_code for route in ("buy", "give", "change_gear")} == {404}
    assert "Select a valid choice" in post(dm, "grant", wren.pk, entry=entry("bomb").pk).text


@pytest.mark.once
def test_every_entry_has_a_page_and_a_dm_can_copy_it(dm):
    for each in Entry.objects.filter(game="skirmish").exclude(key=""):  # an adventure's own have no page
        assert each.name.replace("'", "&#x27;") in get(None, "entry", each.pk).text
        if each.kind not in ("hero", "map"):
            editor = get(dm, "write_entry", each.kind, game="skirmish", like=each.pk).context["editor"]
            assert editor.content == each.content
    rat = Entry.objects.get(name="Granary Rat")
    assert rat not in get(None, "compendium", game="skirmish", q=rat.content.weaknesses[0]).context["page"]


def test_the_editor_offers_no_switch_for_a_keepsake_and_a_copy_of_one_stays_one(dm):
    spoon = authoring.write(dm, GAMES["skirmish"].content.keepsake("Spoon"))
    assert "a keepsake" not in get(dm, "write_entry", "item", game="skirmish").text.lower()
    typed = fields_of(msgspec.to_builtins(spoon.content) | {"name": "Fork"}) | {"save": ""}
    client_of(dm).post(reverse("write_entry", args=["item"]) + "?game=skirmish", typed)
    assert Entry.objects.get(name="Fork").content.is_a_keepsake
    page = parse(get(dm, "write_entry", "item", game="skirmish", like=spoon.pk).text)
    assert any(("f.is_a_keepsake", "True") in form.fields() for form in page.all("form"))
