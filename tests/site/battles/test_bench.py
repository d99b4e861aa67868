from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.urls import reverse

from adventures import writing
from adventures.bench import views as bench
from characters.approvals import proposals
from characters.models import Version
from combat.bench import desk, runs
from compendium import authoring
from games.zurpg.characters import designs
from rules import simulation
from rules.skirmish.content.entries import Map
from rules.zurpg.content.entries import Entry
from rules.zurpg.language import Action, Attack
from tests.rules.adventures.dungeons import FINISH, adventure, thing
from tests.site.adventures.parties import millers_cellar
from tests.site.skirmish.test_skirmish import build
from tests.site.world import add_thing, client_of, get, hero_of, post


def play_slice(user, route, *args, run="", **query):
    return client_of(user).post(reverse(route, args=args, query=query), {"run": run})


def run_to_the_end(user, route, *args, **query):
    context, progress = play_slice(user, route, *args, **query).context, []
    while not context["finished"]:
        progress.append(context["done"])
        context = play_slice(user, route, *args, run=context["run"].token, **query).context
    assert progress == sorted(progress)
    return context


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch):
    monkeypatch.setattr(bench, "BATTLES", 60)
    monkeypatch.setattr(bench, "PARTIES", 6)
    monkeypatch.setattr(desk, "ROUNDS", 2)
    monkeypatch.setattr(desk, "MOST_RIVALS", 2)
    # The bench's own process gives way to other tests for minutes. The browser tests use it.
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(runs, "_pool", lambda: pool)
        yield


@pytest.mark.once
def test_a_battle_shows_its_chances_for_the_party_that_signed_up(quest, dm):
    def chances(foe, count):
        battle = add_thing(quest, battle={"foes": {foe: count}})
        context = run_to_the_end(dm, "try_adventure", quest.adventure_id, thing=battle.id)
        assert context["own"] == [hero.name for hero in quest.party()]
        assert (context["done"], context["lengths"]["usual"] >= 1) == (60, True)
        return context["chances"]

    easy, hopeless = chances("keese", 1), chances("dark-link", 2)
    assert (easy["win"].least > 0.9, easy["wipe"].chance) == (True, 0)
    assert (hopeless["win"].chance, hopeless["death"].chance, hopeless["wipe"].least > 0.8) == (0, 1, True)


@pytest.mark.once
def test_a_run_has_a_bound_and_waits_its_turn(posted, dm, monkeypatch):
    battle = add_thing(posted, battle={"foes": {"keese": 1}})
    monkeypatch.setattr(bench, "BATTLES", 10**6)
    monkeypatch.setattr(runs, "MOST_SLICES", 2)
    assert 0 < run_to_the_end(dm, "try_adventure", posted.adventure_id, thing=battle.id)["done"] < 10**6
    monkeypatch.setattr(runs, "_queue", runs.Semaphore(0))
    page = play_slice(dm, "try_adventure", posted.adventure_id, thing=battle.id, run="forged").text
    assert "Others are using the bench" in page


@pytest.mark.once
def test_the_desk_compares_without_with_and_the_shops_best(ana, dm):
    mighty = Entry("Sunderer", "weapon", hands=1, actions=(Action("Sunder", Attack(dice=40, damage="+30")),))
    version = designs.submit(designs.slots_of(hero_of(ana, "quill"))[0], mighty)
    (_, without), (name, having), (best, shop) = run_to_the_end(dm, "try_version", version.pk)["rows"]
    assert (name, best.endswith("the best in the shop")) == ("With Sunderer", True)
    assert having.chance > max(without.chance, shop.chance)


def test_a_slice_that_does_not_come_in_time_counts_as_busy(posted, dm, monkeypatch):
    battle, free = add_thing(posted, battle={"foes": {"keese": 1}}), Event()
    monkeypatch.setattr(runs, "LONGEST_WAIT", 0.01)
    runs._pool().submit(free.wait, 10)
    response = play_slice(dm, "try_adventure", posted.adventure_id, thing=battle.id)
    free.set()
    assert ("Others are using the bench" in response.text, response.context["run"].slices) == (True, 0)


@pytest.mark.once
def test_battles_that_the_rules_refuse_are_shown_as_undecided_with_the_reason(dm):
    tiny = authoring.write(dm, Map("Tiny", ("P.", ".F")))
    crush = thing("Crush", battle={"foes": {"bandit": 4}, "map": "tiny"})
    stored = writing.create(dm, adventure({"hall": [crush]}, game="skirmish"), {"tiny": tiny})
    page = play_slice(dm, "try_adventure", stored.pk, thing=stored.content.rooms["hall"].things[0].id).text
    assert ("battles were undecided" in page, "no free square left" in page) == (True, True)
    assert ("The party wins" in page, "usually takes" in page) == (False, False)


@pytest.mark.once
def test_the_desk_counts_waiting_traits_and_says_what_was_undecided(ana, dm, monkeypatch):
    build(ana, rank_longblade=3, weaknesses=["Fire"])
    version = Version.objects.get(proposal__kind="weakness")
    assert all(estimate.chance > 0 for _, estimate in run_to_the_end(dm, "try_version", version.pk)["rows"][:2])
    monkeypatch.setattr(simulation, "MOST_COMMANDS", 1)
    page = post(dm, "try_version", version.pk).text
    assert ("Neither side had won" in page, "wins alone" in page) == (True, False)


@pytest.mark.once
def test_the_desk_compares_a_new_version_with_the_one_in_play(ana, dm):
    quill = hero_of(ana, "quill")
    quill.possessions.all().delete()
    mighty = Entry("Sunderer", "misc", always_on=True, actions=(Action("Sunder", Attack(dice=40, damage="+30")),))
    proposals.decide(dm, designs.submit(designs.slots_of(quill)[0], mighty), "approved", "")
    feeble = Entry("Sunderer", "misc", always_on=True, bonuses={"magic": 1})
    version = designs.submit(designs.slots_of(quill)[0], feeble)
    (_, as_they_are), (_, with_the_new), *_ = run_to_the_end(dm, "try_version", version.pk)["rows"]
    assert as_they_are.chance > with_the_new.chance


@pytest.mark.once
def test_a_route_is_told_in_words_and_shows_how_parties_reach_each_battle(dm):
    cellar = writing.create(dm, millers_cellar())
    shortest, everything = (
        get(dm, "try_adventure", cellar.pk, thing=each).text for each in ("", bench.EVERYTHING)
    )
    assert ["Bricked-Up Nook" in page for page in (shortest, everything)] == [False, True]
    context = run_to_the_end(dm, "try_adventure", cellar.pk, heroes=1)
    bats, lodger = context["stops"]
    assert (context["done"], bats.reached, bats.left["Hearts"]) == (6, 1, 1)
    assert (lodger.thing.name, lodger.reached, lodger.left["Hearts"] < 1) == ("The lodger", 1 - bats.lost, True)
    page = play_slice(dm, "try_adventure", cellar.pk, heroes=1, run=context["run"].token).text
    assert ("The party finishes" in page, "Octorok ×2 will join: it came in" in page) == (True, True)
    assert f'action="/adventures/{cellar.pk}/bench/?heroes=1"' in page


def test_the_bench_says_why_it_has_nothing_to_try(dm):
    endless = writing.create(dm, adventure({"hall": [FINISH | {"needs": ["lever"]}]}))
    assert "No order of doors and things reaches an ending" in get(dm, "try_adventure", endless.pk).text
    assert "no longer in the adventure" in play_slice(dm, "try_adventure", endless.pk, thing="gone").text
    assert "Select a valid choice" in get(dm, "try_adventure", endless.pk, heroes=99).text


def test_a_player_cannot_read_their_quests_adventure_on_the_bench(quest, ana):
    assert [ask(ana, "try_adventure", quest.adventure_id).status_code for ask in (get, post)] == [404, 404]
