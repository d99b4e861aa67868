"""What a deleted account leaves behind, and what it must not."""

import ast
import re
from functools import cache

import msgspec
import pytest
from django.core.files.storage import default_storage
from django.db import transaction
from django.test import Client
from django.urls import reverse

from accounts.models import Notice, Role, User
from adventures import library, writing
from adventures.models import Adventure
from characters import judging
from characters.approvals import proposals
from characters.models import Character, Currency, LedgerLine, Status, Version
from combat import control
from combat.models import Battle, Practice, Step
from combat.practice import arena
from compendium import authoring
from compendium.models import Entry as Row
from games.zurpg.characters import blessing, designs
from quests import endings, party, posters, postings, sessions
from quests.exploring import journal
from quests.models import Quest, Session
from rules.adventures import model
from rules.zurpg.content.entries import Entry
from tables import chance
from tables.models import Line
from tests.server import ROOT
from tests.site.accounts.test_people import PASSWORD, with_password
from tests.site.adventures.parties import Party
from tests.site.characters.test_importing import PROFILES, bring, grant
from tests.site.dump import where
from tests.site.fights import Fight
from tests.site.skirmish import test_skirmish as skirmish
from tests.site.world import (
    add_thing,
    at_table,
    camp_tool,
    client_of,
    command,
    count_ids_afresh,
    entry,
    fresh,
    get,
    hero_of,
    log_text,
    overrule,
    picture,
    post,
    start_battle,
)
from ui import pictures
from zurpg_site.people import leaving, sentences

NAME = 'Zqxjv"x\\(é'  # with all that JSON and regular expressions escape
WORD = "xyzzy"


def say(user, quest, *texts):
    for text in texts:
        assert at_table(user, "say", quest.table_id, text=text).status_code == 204


def open_quest(dm, *heroes, **fields):
    quest = postings.post(dm, **{"title": "The Well", "story": "Dry.", **fields})
    for hero in heroes:
        party.join(quest, hero, invited=True)
    sessions.open_next(quest)
    return type(quest).objects.get(pk=quest.pk)


def close(quest, battle):
    command(quest.dm, battle, "EndBattle")
    assert at_table(quest.dm, "close_battle", quest.table_id, battle.pk, version=battle.version).status_code == 204


def as_a_player(user, dm, friend):
    hero, namesake = hero_of(user, "tamsin"), hero_of(friend, "tamsin")
    party.join(left := postings.post(dm, title="Left early", story="Soon."), hero)
    party.leave(left, hero, by=user)
    party.join(postings.post(dm, title="Asked", story="Ask.", admission="ask"), hero_of(user, "pim"))
    workshop = reverse("workshop", args=[hero.pk, "item", 1])
    wish = {"name": f"{WORD} charm", "look": f"{WORD} look", "wish": f"{WORD} wish"}
    assert client_of(user).post(workshop, {"doing": "wish", **wish}).status_code == 302
    proposals.comment(user, Version.objects.get(proposal__character=hero), f"{WORD} comment")
    ring = Entry("Moon Ring", "mask", f"{WORD} ring", bonuses={"armor": 1})
    own = designs.submit(designs.slots_of(user.characters.last())[0], ring, f"{WORD} message")
    proposals.decide(dm, own, Status.APPROVED, "Gladly.")
    posters.claim(poster := posters.post(dm, name="Mags", story="Mud.", rupees=10), hero, f"{WORD} claim")
    posters.confirm(poster, dm, [poster.hunts.get().pk])
    profile = (PROFILES / "veteran-page-text.txt").read_text(encoding="utf-8")
    grant(dm, bring(user, profile.replace("A curved blade", f"{WORD} import"), race=entry("gerudo").pk))

    quest = open_quest(dm, hero, namesake)
    say(user, quest, f"{WORD} said", f"/ooc {WORD} aside", f"$2d10 {WORD} roll", f"/w DM: {WORD} whisper")
    journal.save_notes(quest, user, 0, f"{WORD} jotting")
    say(friend, quest, "The party of Moblins waits for Marin.")
    battle, seat = start_battle(quest, "moblin"), quest.table.seats.get(is_dm=True)
    control.hand_over(seat, battle.pk, f"c{namesake.pk}", "Tamsin", user)
    control.hand_over(seat, battle.pk, f"c{hero.pk}", "Tamsin", friend)
    for _ in range(3):
        battle.refresh_from_db()
        mover = {f"c{hero.pk}": friend, f"c{namesake.pk}": user}.get(battle.waiting_for, dm)
        assert command(mover, battle, "EndTurn", by=battle.waiting_for).status_code == 204
    control.reclaim(quest.table.seats.get(user=user), battle.pk)
    close(quest, battle)
    sessions.close(quest)


def at_practice(user, friend):
    for host, guest in [(user, friend), (friend, user)]:
        sheet = fresh(user.characters.all()[1]).fighter_sheet
        title, foes = f"{host} against {guest} and Moblin", [entry("moblin").sheet]
        practice = arena.set_up(host, game="zurpg", title=title, sheet=sheet, foes=foes, others={guest: "foes"})
        arena.answer(practice, guest, sheet)
        arena.start(practice, host)
        say(user, practice, f"{WORD} taunt")
        say(friend, practice, f"/w {user}: Well met.")


def as_a_dm(user, friend):
    hero = hero_of(friend, "dorrum")
    judging.award(
        user, hero, version=fresh(hero).version, currency=Currency.RUPEES, amount=5, why=f"From {WORD} award"
    )
    blessing.bless(user, hero, version=fresh(hero).version, spirit=f"{WORD} spirit")
    asked = designs.submit(designs.slots_of(hero)[0], Entry("Cap", "mask", "Red.", bonuses={"armor": 1}))
    proposals.comment(user, asked, f"{WORD} remark")
    proposals.decide(user, asked, Status.SENT_BACK, f"{WORD} reply")
    proposals.offer(user, asked, Entry("Cap", "mask", f"{WORD} cap", bonuses={"armor": 2}), f"{WORD} offer")
    authoring.set_standing(
        authoring.write(user, Entry("Hat", "mask", f"{WORD} hat")), published=True, retired=False
    )
    posters.post(user, name="Grib", story=f"{WORD} poster", rupees=10)
    quest = open_quest(user, hero, story=f"{WORD} story", client=f"{WORD} client")
    overrule(quest, play=add_thing(quest, text=f"{WORD} page", notes=f"{WORD} notes").id)
    camp_tool(quest, "check", who=hero.pk, kind="power", number=3, reason=f"{WORD} reason")
    at_table(friend, "roll_check", quest.pk, roll=quest.members.get().checks.get().pk)
    say(user, quest, f"/narrate {WORD} narration", f"/as Ferrykeeper: {WORD} voice", f"{WORD} hello")
    sessions.close(quest)
    quest.sessions.played().update(recap=f"{WORD} recap")
    sessions.open_next(quest)
    endings.finish(quest, user, outcome=f"{WORD} outcome")


def a_crypt(shown=""):
    """An adventure with the word in each of its texts. Only what the party never comes to has it in a name."""
    things = [
        {"name": "Greet her", "voice": "keeper", "text": f"{WORD} greeting", "picture": shown},
        {"name": "The stone", "riddle": {"question": f"{WORD}?", "answers": [WORD], "hints": [f"{WORD} clue"]}},
        {"name": "The grate", "check": {"kind": "power", "number": 1, "reason": f"{WORD} grate."}},
        {"name": "Bats", "battle": {"foes": {"bat": 1}, "phases": [{"round": 1, "text": f"{WORD} phase"}]}},
        {"name": "Ring the bell", "ends": f"{WORD} ending.", "notes": f"{WORD} note"},
    ]
    unseen = {"name": f"{WORD} vault", "things": [{"name": f"{WORD} box", "loot": {"keepsake": f"{WORD} cup"}}]}
    written = {
        "format": 1,
        "game": "zurpg",
        "title": "The Crypt",
        "story": f"{WORD} shared",
        "notes": f"{WORD} plan",
        "start": "hall",
        "tokens": {"key": {"name": f"{WORD} key"}},
        "people": {"keeper": {"name": "Odda", "notes": f"{WORD} motive"}},
        "rooms": {"hall": {"name": "Hall", "text": f"{WORD} hall", "things": things}, "vault": unseen},
        "doors": [{"between": ["hall", "vault"], "hint": f"{WORD} hint", "text": f"{WORD} door"}],
    }
    bat = msgspec.structs.replace(entry("keese").content, text=f"{WORD} bat")
    return msgspec.convert(written, model.Adventure), {"bat": Row.objects.create(**Row.columns_for(bat))}


def as_an_author(user, friend):
    library.start(user, "zurpg", f"{WORD} draft")
    content, own = a_crypt()
    run = Party(user, content, hero_of(friend, "nerissa"), own=own)
    library.set_standing(run.quest.adventure.source, "shared", user)
    run.quest.adventure.revisions.create(data=run.quest.adventure.data, label=f"{WORD} edit")
    for label in ("Greet her", f"{WORD} hint", "The stone", "The grate"):
        run.do(label)
    assert run.roll() is None
    run.do("Bats")
    run.end_battle()
    run.do("Ring the bell")
    endings.finish(run.quest, user)


def a_full_life(name):
    """Returns someone who has played, practised and run a quest under that name."""
    owner = User.objects.create_user("Marin", role=Role.OWNER)
    user, friend = User.objects.create_user(name), User.objects.create_user("Big Bea")
    post(owner, "set_role", user.pk, role="dm", key="k")
    user.refresh_from_db()
    as_a_player(user, owner, friend)
    at_practice(user, friend)
    as_a_dm(user, friend)
    as_an_author(user, friend)
    return user


def stored_sentences():
    lines = Line.objects.order_by("id").values_list("data", flat=True)
    return {
        "lines": [[line.get(key) for key in ("text", "voice", "privacy", "recap")] for line in lines],
        "asides": list(Step.objects.order_by("id").values_list("aside", flat=True)),
        "titles": [each.title for kind in (Practice, Battle) for each in kind.objects.order_by("id")],
        "notices": [
            each.text for each in Notice.objects.filter(user__username__in=["Marin", "Big Bea"]).reverse()
        ],
        "ledger": list(LedgerLine.objects.order_by("id").values_list("why", flat=True)),
        "heroes": list(Character.objects.values_list("name", "blessing")),
    }


@pytest.mark.parametrize("with_words", [False, True])
def test_the_whole_database_forgets_the_name_and_if_asked_the_words(with_words):
    user = with_password(a_full_life(NAME))
    friend = User.objects.get(username="Big Bea")
    assert len(where("Zqxjv")) >= 10 and len(where(WORD)) >= 20
    assert post(user, "delete_account", password=PASSWORD, with_words=with_words, key="k").status_code == 302
    assert where("Zqxjv") == {}
    assert (where(WORD) == {}) == with_words, where(WORD)
    assert all(map(where, ["Gladly", "Well met", r'"Red\."', r"Dry\.", "Moon Ring", "Starting purse"]))
    for battle in Battle.objects.finished():
        assert Client().get(battle.get_absolute_url()).status_code == 200
    for seat in friend.seats.all():
        assert get(friend, "table", seat.table_id).status_code == 200
    for quest in Quest.objects.filter(dm=user):
        assert get(friend, "journal", quest.pk).status_code == 200
    assert [each.title for each in user.adventures.in_the_library()] == ([] if with_words else ["The Crypt"])
    assert where("jotting") == {}
    for version in Version.objects.all():
        assert get(User.objects.get(role="owner"), "review", version.pk).status_code == 200


@cache
def after_the_deletion_of(name):
    with transaction.atomic():
        chance.source.seed(1)
        count_ids_afresh()
        leaving.delete_account(a_full_life(name), with_words=False)
        stored = stored_sentences()
        transaction.set_rollback(True)
    return stored


@pytest.mark.once
@pytest.mark.parametrize("name", ["The", "party", "Bea", "Moblin", "Tamsin", "Battle"])
def test_a_name_that_means_something_else_too_goes_only_where_it_meant_the_account(name):
    assert after_the_deletion_of(name) == after_the_deletion_of("Zq")


@pytest.mark.parametrize(
    ("name", "recap", "becomes"),
    [
        ("Bea", "Bea's plan beat Big Bea. Beans!", "Former player 3's plan beat Big Bea. Beans!"),
        ("Bea", "_Bea_ and __Bea hid__.", "_Former player 3_ and __Former player 3 hid__."),
        ("Bea", "_Big Bea_, Bea_2 and x_Bea hid.", "_Big Bea_, Bea_2 and x_Bea hid."),
        ("will", "They will go.", "They will go."),
        ("Tamsin", "Tamsin fell.", "Tamsin fell."),
    ],
)
def test_a_recap_that_the_dm_wrote_loses_the_name_where_it_can_mean_nothing_else(dm, name, recap, becomes):
    user, _ = User.objects.create_user(name), User.objects.create_user("Big Bea")
    sessions.close(quest := open_quest(dm, hero_of(user, "tamsin")))
    Session.objects.played().update(recap=recap)
    sessions.open_next(quest)
    leaving.delete_account(user, with_words=False)
    assert (Session.objects.played()[0].recap, quest.table.lines.get(kind="page").data["text"]) == (becomes,) * 2


def test_flavor_and_a_trigger_go_from_a_battle_that_plays_on(dm, ana, cai, script):
    for player in (ana, cai):
        skirmish.build(player, rank_longblade=1, description=f"{player} look")
    skirmish.approve_all(dm)
    fight = Fight(quest := open_quest(dm, *Character.objects.all(), game="skirmish"), script, "bandit")
    first, second = fight["Ana"].id, fight["Cai"].id
    assert fight.send(ana, "Delay", by=first, trigger=f"{WORD}  moves").status_code == 204
    assert fight.send(cai, "Delay", by=second, trigger="a bell").status_code == 204
    for player, fighter, flavor, row in [(ana, first, f"{WORD} runs", 1), (cai, second, "Listens.", 2)]:
        fight.send(player, "Resume", by=fighter)
        fight.send(dm, "PutAt", fighter=fighter, to=[4, row])
        assert fight.send(player, "Rush", by=fighter, to=[5, row], flavor=flavor).status_code == 204
    seen = quest.table.lines.last().number
    leaving.delete_account(ana, with_words=True)
    assert where(WORD) == {}
    assert "Listens." in log_text(cai, quest) and "a bell" in log_text(cai, quest)
    assert "(deleted)" in str(get(cai, "catch_up", quest.table_id, after=seen).json()["revised"])
    fight.battle.refresh_from_db()
    fight.end_turns()


def test_another_dms_copy_and_running_quest_outlast_the_author_with_their_pictures(
    dm, owner, tamsin, dorrum, django_capture_on_commit_callbacks
):
    shared, private = (pictures.store_whole(picture(), "handouts") for _ in range(2))
    library.set_standing(crypt := writing.create(dm, *a_crypt(shared)), "shared", dm)
    theirs, running = library.add_copy(crypt, owner), open_quest(owner, tamsin, adventure=crypt)
    overrule(ended := open_quest(dm, dorrum), play=add_thing(ended, picture=private).id)
    endings.finish(ended, dm)
    with django_capture_on_commit_callbacks(execute=True):
        leaving.delete_account(dm, with_words=True)
    assert (default_storage.exists(shared), default_storage.exists(private)) == (True, False)
    assert "<img" not in log_text(dorrum.owner, ended) and not Adventure.objects.filter(pk=crypt.pk)
    assert f"{WORD} bat" in get(owner, "adventure", theirs.pk).content.decode()
    greeting, *_, bats, _ = running.adventure.content.rooms["hall"].things
    assert [overrule(running, play=each.id).status_code for each in (greeting, bats)] == [204, 204]
    assert f"{WORD} greeting" in log_text(tamsin.owner, running) and running.table.battles.open()


def test_a_gift_keeps_the_description_that_its_giver_wrote(dm, ana, cai, tamsin):
    profile = (PROFILES / "veteran-page-text.txt").read_text(encoding="utf-8")
    grant(dm, veteran := bring(cai, profile, race=entry("gerudo").pk))
    gift = next(each for each in fresh(veteran).possessions.filter(entry__key="") if each.entry.content.text)
    veteran.possessions.filter(pk=gift.pk).update(character=tamsin)
    leaving.delete_account(ana, with_words=True)
    assert tamsin.possessions.get(pk=gift.pk).entry.content == gift.entry.content


def test_a_practice_that_they_hosted_stays_for_the_friend_who_fought_in_it(ana, cai, tamsin, dorrum):
    setting = {"game": "zurpg", "title": "Bout", "sheet": tamsin.fighter_sheet, "foes": [entry("moblin").sheet]}
    arena.set_up(ana, **setting, others={})
    shared = arena.set_up(ana, **setting, others={cai: "party"})
    arena.answer(shared, cai, dorrum.fighter_sheet)
    arena.start(shared, ana)
    battle = shared.table.battles.get()
    leaving.delete_account(ana, with_words=True)
    assert (Practice.objects.get(), Practice.objects.get().host) == (shared, cai)
    assert get(cai, "table", shared.table_id).status_code == 200
    arena.start(Practice.objects.get(), cai, after=battle.pk)
    assert Client().get(battle.get_absolute_url()).status_code == 200


def sentences_that_name_a_user():
    """From the source of the services: each f-string, once for each user in it, who is Zq. Anything else is X."""
    a_user = re.compile(r"(\w+\.)*(user|dm|by|player|owner|host|author|proxy|heir|friend)")
    for file in (
        each
        for app in ("characters", "combat", "games", "quests", "tables")
        for each in (ROOT / app).rglob("*.py")
    ):
        if {"views", "forms", "models", "management"} & {file.stem, *file.relative_to(ROOT).parts}:
            continue
        tree = ast.parse(file.read_text(encoding="utf-8"))
        refusals = {id(each) for node in ast.walk(tree) if isinstance(node, ast.Raise) for each in ast.walk(node)}
        for node in ast.walk(tree):
            if isinstance(node, ast.JoinedStr) and id(node) not in refusals:
                for named in node.values:
                    if isinstance(named, ast.FormattedValue) and a_user.fullmatch(ast.unparse(named.value)):
                        parts = ("Zq" if part is named else part.value for part in node.values)
                        yield "".join(part if isinstance(part, str) else "X" for part in parts)


def test_every_sentence_that_the_site_stores_with_a_name_has_its_wording():
    known = [each for wordings in vars(sentences).values() if isinstance(wordings, tuple) for each in wordings]
    wordings, found = sentences.Wordings(known, "Zq", ""), set(sentences_that_name_a_user())
    assert "Zq is now the DM." in found
    # Their verbs are chosen elsewhere, they are not stored, or `Renaming` knows them as labels and titles.
    others = {
        "Zq X X.",
        "Zq X your X.",
        "Zq X a practice battle.",
        "Zq has X X. X",
        "/w Zq:",
        "Deleted by Zq.",
        "X (Zq)",
        "Zq against X",
        "X is with Zq, to accept.",
        "Zq still has time to move. Try again in X.",
        "Zq is your rival, and still has time to move. Try again in X.",
    }
    found = {each for each in found if "data-" not in each}  # HTML is drawn, and not stored
    assert {each for each in found - others if "Zq" in wordings.renamed(each)} == set()
