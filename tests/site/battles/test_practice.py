import re

import msgspec
import pytest
from django.urls import reverse

from characters.models import Character
from combat.models import Practice
from combat.practice import arena
from compendium.models import Entry
from rules.game import Viewer
from tests.site.battles.test_questions import later
from tests.site.skirmish.test_skirmish import build
from tests.site.world import ability, at_table, bag, client_of, command, entry, fresh, get, news, post, refusal
from ui.art.catalogue import drawings
from zurpg_site.people.leaving import set_banned


def set_up(user, game="zurpg", **fields):
    return client_of(user).post(f"{reverse('arena')}?game={game}", fields)


def play_out(battle):
    while battle.waiting_for:
        chosen = msgspec.to_builtins(battle.rules.choose(battle.load()))
        player = battle.played.get(battle.waiting_for)
        if player:
            assert command(player.player, battle, **chosen).status_code == 204
        else:
            type(battle).objects.update(moved_at="2020-01-01T00:00Z")
            at_table(battle.table.seats.first().user, "tick", battle.table_id, battle.pk)
            battle.refresh_from_db()


def test_a_practice_is_fought_where_its_host_chose_or_else_somewhere(ana, tamsin):
    fight = {"hero": f"own-{tamsin.pk}", f"foe_{entry('moblin').pk}": 1}
    assert "Select a valid choice" in set_up(ana, scenery="moon", **fight).text
    set_up(ana, scenery="volcano", **fight)
    set_up(ana, **fight)
    by_chance, chosen = (each.table.battles.get().scenery for each in Practice.objects.all())
    assert chosen == "volcano" and by_chance in drawings("scenery")


@pytest.mark.once
def test_nothing_is_at_stake_even_in_the_middle_of_a_quest(quest, ana, tamsin):
    before = (bag(tamsin), Character.objects.values().get(pk=tamsin.pk))
    for _ in range(2):
        set_up(ana, hero=f"own-{tamsin.pk}", key="k", **{f"foe_{entry('moblin').pk}": 3})
    practice = Practice.objects.get()
    play_out(battle := practice.table.battles.get())
    assert "Fight again" in get(ana, "table", practice.table_id).text
    assert [at_table(ana, "start_practice", practice.pk, after=battle.pk).status_code for _ in range(2)] == [
        204,
        409,
    ]
    assert (bag(tamsin), Character.objects.values().get(pk=tamsin.pk)) == before
    assert "Only the DM" in refusal(command(ana, practice.table.battles.open().get(), "EndBattle"))


def test_a_friend_fights_only_after_accepting(ana, cai, outsider, tamsin):
    assert "Nobody else here is called Link" in set_up(ana, hero=f"own-{tamsin.pk}", rivals="Link").text
    set_up(ana, hero=f"own-{tamsin.pk}", rivals="CAI")
    practice = Practice.objects.get()
    assert "challenges you" in news(cai)
    assert [get(user, "table", practice.table_id).status_code for user in (ana, cai)] == [200, 404]
    assert get(outsider, "challenge", practice.pk).status_code == 404
    assert "until a challenge is accepted" in refusal(at_table(ana, "start_practice", practice.pk))
    assert "Select a valid choice" in post(cai, "challenge", practice.pk, hero=f"own-{tamsin.pk}").text
    post(cai, "challenge", practice.pk, hero=f"hero-{entry('hero-pim').pk}")
    at_table(cai, "start_practice", practice.pk)
    play_out(battle := practice.table.battles.get())
    assert [(each.name, each.side) for each in battle.load().fighters.values()] == [
        ("Tamsin", "party"),
        ("Pim", "foes"),
    ]


def test_only_published_enemies_are_offered(dm, ana):
    Entry.objects.filter(key="moblin").update(published=False, author=dm)
    fields = {"hero": f"hero-{entry('hero-pim').pk}", f"foe_{entry('moblin').pk}": 1}
    assert "no longer in the compendium" in set_up(ana, **fields).text


def test_a_skirmish_among_friends_gives_no_weakness_away(ana, cai):
    post(ana, "adopt_hero", hero=entry("hero-bram", "skirmish").pk)
    hero = fresh(ana.characters.get())
    foes = {f"foe_{entry('bandit', 'skirmish').pk}": 1, "map": entry("crossroads", "skirmish").pk}
    set_up(ana, "skirmish", hero=f"own-{hero.pk}", allies="cai", **foes)
    practice = Practice.objects.get()
    post(cai, "challenge", practice.pk, hero=f"hero-{entry('hero-wren', 'skirmish').pk}")
    at_table(ana, "start_practice", practice.pk)
    battle = practice.table.battles.get()
    assert hero.fighter_sheet.weaknesses
    assert battle.rules.inspect(battle.load(), "c1", Viewer(dm=True)).secrets == ()
    play_out(battle)
    assert battle.load().winner == "party"


def test_only_the_latest_practices_are_kept(ana):
    for key in range(arena.MOST_KEPT + 2):
        post(ana, "lesson", key=key)
    assert (Practice.objects.count(), ana.seats.count()) == (arena.MOST_KEPT, arena.MOST_KEPT)


def test_the_lesson_has_no_turn_clock_and_says_to_end_a_turn_only_while_it_is_spent(ana):
    url = post(ana, "lesson").url
    battle = Practice.objects.get().table.battles.get()

    def page():
        return client_of(ana).get(url).text

    assert 'class="clock"' not in page()
    assert "8.5 of 36" in re.search(r"\d+% hit[^<]*", page())[0]
    assert "“8.5 of 36”" in page()
    for name in ("Slash", "Cover"):
        assert "End your turn first" not in page()
        options = battle.rules.options(battle.load(), battle.waiting_for, Viewer(dm=True))
        aim = next(each for each in options if each.name == name).aims[0]
        command(ana, battle, **msgspec.to_builtins(aim.command))
        battle.refresh_from_db()
    assert "End your turn first" in page()
    command(ana, battle, **msgspec.to_builtins(battle.rules.choose(battle.load())))
    assert "Cast Ember" in page()
    assert "End your turn first" not in page()


def test_going_back_and_choosing_other_foes_makes_another_practice(ana):
    def url(foe, count):
        return set_up(
            ana, hero=f"hero-{entry('hero-pim').pk}", key="k" * 32, **{f"foe_{entry(foe).pk}": count}
        ).url

    assert len({url("keese", 1), url("keese", 1), url("keese", 2), url("moblin", 1)}) == 3


def test_a_trait_that_waits_for_a_dm_can_be_practised_with(ana):
    build(ana, rank_longblade=2)
    hero = ana.characters.get()
    set_up(ana, "skirmish", hero=f"own-{hero.pk}", **{f"foe_{entry('bandit', 'skirmish').pk}": 1})
    assert [each.rank for each in Practice.objects.get().table.battles.get().load().cast["c1"].traits] == [2]
    assert hero.possessions.get().pending


@pytest.fixture
def stalled(ana, cai, script):
    """Ana hosts, and the battle waits for Cai."""
    pim = f"hero-{entry('hero-pim').pk}"
    set_up(ana, hero=pim, allies="cai", **{f"foe_{entry('moblin').pk}": 1})
    practice = Practice.objects.get()
    post(cai, "challenge", practice.pk, hero=pim)
    at_table(ana, "start_practice", practice.pk)
    battle = practice.table.battles.get()
    assert "Let the autopilot play" not in get(ana, "table", practice.table_id).text
    command(ana, battle, "EndTurn", by="c1")
    assert battle.waiting_for == "c2"
    return battle


def test_the_host_puts_an_absent_friend_on_autopilot(stalled, ana, cai):
    ids = (stalled.table_id, stalled.pk)
    assert "Let the autopilot play for cai" in get(ana, "table", stalled.table_id).text
    assert "not yours" in refusal(at_table(cai, "autopilot", *ids, on="c1"))
    assert "not yours" in refusal(at_table(ana, "autopilot", *ids, off="f1"))
    at_table(ana, "autopilot", *ids, on="c2")
    assert "(the autopilot)" in get(ana, "table", stalled.table_id).text
    assert "I am back" in get(cai, "table", stalled.table_id).text
    assert at_table(cai, "autopilot", *ids, off="c2").status_code == 204


def test_a_friend_who_leaves_is_played_by_the_autopilot_and_not_seated_again(stalled, ana, cai):
    table = stalled.table
    assert ["?leave" in get(user, "table", table.pk).text for user in (ana, cai)] == [True, True]
    assert 'name="decline"' in get(cai, "challenge", table.practice.pk, leave="").text
    post(cai, "challenge", table.practice.pk, decline="")
    assert "(the autopilot)" in get(ana, "table", table.pk).text
    at_table(ana, "start_practice", table.practice.pk, after=stalled.pk)
    assert list(table.battles.open().get().cast) == ["c1", "f1"]


def test_a_friend_puts_an_absent_host_on_autopilot(stalled, ana, cai):
    at_table(ana, "start_practice", stalled.table.practice.pk, after=stalled.pk)
    stalled = stalled.table.battles.open().get()
    assert "Let the autopilot play for ana" in get(cai, "table", stalled.table_id).text
    assert at_table(cai, "autopilot", stalled.table_id, stalled.pk, on="c1").status_code == 204
    assert "I am back" in get(ana, "table", stalled.table_id).text


def test_a_host_who_leaves_is_followed_by_a_friend_and_the_battle_goes_on(stalled, ana, cai):
    post(ana, "challenge", stalled.table.practice.pk, decline="")
    practice = Practice.objects.get()
    assert (practice.host, practice.title) == (cai, "cai against Moblin")
    page = get(cai, "table", stalled.table_id).text
    assert ("Your turn" in page, "Start again" in page) == (True, True)


def test_a_banned_host_is_followed_by_a_friend_and_is_not_in_the_next_battle(stalled, ana, cai):
    set_banned(ana, True)
    at_table(cai, "start_practice", stalled.table.practice.pk, after=stalled.pk)
    assert (Practice.objects.get().host, list(stalled.table.battles.open().get().cast)) == (cai, ["c2", "f1"])


def test_a_friend_who_declines_can_be_replaced(ana, cai, outsider):
    pim = f"hero-{entry('hero-pim').pk}"
    set_up(ana, hero=pim, rivals="cai")
    practice = Practice.objects.get()
    post(cai, "challenge", practice.pk, decline="")
    assert "Ask a friend" in get(ana, "table", practice.table_id).text
    assert "Nobody here is called Link" in refusal(at_table(ana, "invite_to_practice", practice.pk, name="Link"))
    at_table(ana, "invite_to_practice", practice.pk, name="OUTSIDER", rival="")
    assert "challenges you" in news(outsider)
    post(outsider, "challenge", practice.pk, hero=pim)
    assert "cannot ask" in refusal(at_table(outsider, "invite_to_practice", practice.pk, name="cai"))
    assert at_table(ana, "start_practice", practice.pk).status_code == 204
    assert practice.table.battles.get().title == "ana against outsider"


def test_nobody_is_asked_to_a_practice_that_may_have_shown_a_weakness(ana, cai):
    post(ana, "adopt_hero", hero=entry("hero-bram", "skirmish").pk)
    set_up(ana, "skirmish", hero=f"own-{ana.characters.get().pk}", **{f"foe_{entry('bandit', 'skirmish').pk}": 1})
    assert "cannot ask" in refusal(at_table(ana, "invite_to_practice", Practice.objects.get().pk, name="cai"))


def test_the_limit_on_practices_erases_none_that_a_friend_is_in(stalled, ana, cai):
    for key in range(arena.MOST_KEPT + 1):
        post(ana, "lesson", key=key)
    assert get(cai, "table", stalled.table_id).status_code == 200
    assert Practice.objects.count() == arena.MOST_KEPT + 1


def test_a_practice_waits_for_an_answer_then_for_its_start_and_then_for_a_move(ana, cai, script):
    def awaited():
        found = (Practice.objects.unanswered_by, Practice.objects.waiting_for)
        return [[user for user in (ana, cai) if query(user)] for query in found]

    pim = f"hero-{entry('hero-pim').pk}"
    set_up(ana, hero=pim, rivals="cai")
    practice = Practice.objects.get()
    assert awaited() == [[cai], []]
    post(cai, "challenge", practice.pk, hero=pim)
    assert awaited() == [[], [ana]]
    at_table(ana, "start_practice", practice.pk)
    command(ana, practice.table.battles.get(), "EndTurn", by="c1")
    assert awaited() == [[], [cai]]


def test_a_rival_is_put_on_autopilot_only_after_keeping_the_table_waiting(ana, cai, script):
    pim = f"hero-{entry('hero-pim').pk}"
    set_up(ana, hero=pim, rivals="cai")
    practice = Practice.objects.get()
    post(cai, "challenge", practice.pk, hero=pim)
    at_table(ana, "start_practice", practice.pk)
    battle = practice.table.battles.get()

    def hand_over(seconds):
        with later(seconds):
            return at_table(cai, "autopilot", battle.table_id, battle.pk, on="c1")

    assert "Try again in 3 minutes" in refusal(hand_over(0))
    with later(120):
        script.next = [5, 2]
        command(ana, battle, "UseAbility", by="c1", ability=ability(battle, "c1", "Throw"), at=["c2"])
    assert "Try again in 1 minute." in refusal(hand_over(270))
    assert hand_over(310).status_code == 204
    assert practice.table.battles.get().autopilot == ["c1"]
