from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from characters.approvals import proposals
from characters.models import Version
from combat.bench import desk, runs
from compendium import authoring
from games.zurpg.characters import designs
from quests import postings
from quests.views import bench
from rules import simulation
from rules.skirmish.content.entries import Map
from rules.zurpg.content.entries import Entry
from rules.zurpg.language import Action, Attack
from tests.site.skirmish.test_skirmish import build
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


@pytest.mark.once
def test_an_encounter_shows_its_chances_for_the_party_that_signed_up(quest, dm):
    def chances(foe, count):
        encounter = prepare(quest, "encounter", part_0=entry(foe).pk, count_0=count)
        context = run_to_the_end(dm, "try_encounter", quest.pk, encounter.pk)
        assert (context["done"], context["lengths"]["usual"] >= 1) == (60, True)
        return context["chances"]

    easy, hopeless = chances("keese", 1), chances("dark-link", 2)
    assert (easy["win"].least > 0.9, easy["wipe"].chance) == (True, 0)
    assert (hopeless["win"].chance, hopeless["death"].chance, hopeless["wipe"].least > 0.8) == (0, 1, True)


@pytest.mark.once
def test_a_run_has_a_bound_and_waits_its_turn(posted, dm, monkeypatch):
    encounter = prepare(posted, "encounter", part_0=entry("keese").pk)
    monkeypatch.setattr(bench, "BATTLES", 10**6)
    monkeypatch.setattr(runs, "MOST_SLICES", 2)
    assert 0 < run_to_the_end(dm, "try_encounter", posted.pk, encounter.pk)["done"] < 10**6
    monkeypatch.setattr(runs, "_queue", runs.Semaphore(0))
    assert "Others are using the bench" in post(dm, "try_encounter", posted.pk, encounter.pk, run="forged").text


@pytest.mark.once
def test_the_desk_compares_without_with_and_the_shops_best(ana, dm):
    mighty = Entry("Sunderer", "weapon", hands=1, actions=(Action("Sunder", Attack(dice=40, damage="+30")),))
    version = designs.submit(designs.slots_of(hero_of(ana, "quill"))[0], mighty)
    (_, without), (name, having), (best, shop) = run_to_the_end(dm, "try_version", version.pk)["rows"]
    assert (name, best.endswith("the best in the shop")) == ("With Sunderer", True)
    assert having.chance > max(without.chance, shop.chance)


def test_a_slice_that_does_not_come_in_time_counts_as_busy(posted, dm, monkeypatch):
    encounter, free = prepare(posted, "encounter", part_0=entry("keese").pk), Event()
    monkeypatch.setattr(runs, "LONGEST_WAIT", 0.01)
    runs._pool().submit(free.wait, 10)
    response = post(dm, "try_encounter", posted.pk, encounter.pk)
    free.set()
    assert ("Others are using the bench" in response.text, response.context["run"].slices) == (True, 0)


@pytest.mark.once
def test_battles_that_the_rules_refuse_are_shown_as_undecided_with_the_reason(dm):
    quest = postings.post(dm, title="Spoons", story="", game="skirmish")
    tiny = authoring.write(dm, Map("Tiny", ("P.", ".F")))
    encounter = prepare(quest, "encounter", part_0=entry("bandit", "skirmish").pk, count_0=4, map=tiny.pk)
    page = post(dm, "try_encounter", quest.pk, encounter.pk).text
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
