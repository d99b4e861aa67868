from concurrent.futures import ThreadPoolExecutor

import pytest

from characters import approvals
from combat.bench import desk, runs
from quests.views import bench
from rules.zurpg.entries import Entry
from rules.zurpg.language import Action, Attack
from tests.site.world import entry, hero_of, post, prepare


def run_to_the_end(user, route, *args):
    context, progress = post(user, route, *args).context, []
    while not context["finished"]:
        progress.append(context["done"])
        context = post(user, route, *args, run=context["run"].token).context
    assert progress == sorted(progress)
    return context


@pytest.fixture(autouse=True)
def _short_runs(monkeypatch):
    monkeypatch.setattr(bench, "BATTLES", 60)
    monkeypatch.setattr(desk, "ROUNDS", 2)
    monkeypatch.setattr(desk, "MOST_RIVALS", 2)
    # The bench's own process gives way to other tests for minutes. The browser tests use it.
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(runs, "_pool", lambda: pool)
        yield


def test_an_encounter_shows_its_chances_for_the_party_that_signed_up(quest, dm):
    def chances(foe, count):
        encounter = prepare(quest, "encounter", part_0=entry(foe).pk, count_0=count)
        context = run_to_the_end(dm, "try_encounter", quest.pk, encounter.pk)
        assert (context["done"], context["lengths"]["usual"] >= 1) == (60, True)
        return context["chances"]

    easy, hopeless = chances("keese", 1), chances("dark-link", 2)
    assert (easy["win"].least > 0.9, easy["wipe"].chance) == (True, 0)
    assert (hopeless["win"].chance, hopeless["death"].chance, hopeless["wipe"].least > 0.8) == (0, 1, True)


def test_a_run_has_a_bound_and_waits_its_turn(posted, dm, monkeypatch):
    encounter = prepare(posted, "encounter", part_0=entry("keese").pk)
    monkeypatch.setattr(bench, "BATTLES", 10**6)
    monkeypatch.setattr(runs, "MOST_SLICES", 2)
    assert 0 < run_to_the_end(dm, "try_encounter", posted.pk, encounter.pk)["done"] < 10**6
    monkeypatch.setattr(runs, "_queue", runs.Semaphore(0))
    assert "Others are using the bench" in post(dm, "try_encounter", posted.pk, encounter.pk, run="forged").text


def test_the_desk_compares_without_with_and_the_shops_best(ana, dm):
    mighty = Entry("Sunderer", "weapon", hands=1, actions=(Action("Sunder", Attack(dice=40, damage="+30")),))
    version = approvals.submit(approvals.slots_of(hero_of(ana, "quill"))[0], mighty)
    (_, without), (name, having), (best, shop) = run_to_the_end(dm, "try_version", version.pk)["rows"]
    assert (name, best.endswith("the best in the shop")) == ("With Sunderer", True)
    assert having.chance > max(without.chance, shop.chance)
