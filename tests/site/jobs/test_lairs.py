"""A wanted poster's lair pays its price to every party that clears it, and once to a hero."""

import pytest
from django.urls import reverse

from adventures import writing
from quests import posters, sample
from quests.jobs import publishing
from quests.models import Job, Poster
from rules.refusal import Refusal
from tests.site.jobs.runs import Runners, adventure
from tests.site.tabs import Tab
from tests.site.world import fresh, get, hero_of, post

END = {"name": "Go home", "ends": "All is well."}


@pytest.fixture
def poster(dm):
    return posters.post(dm, name="Mags", story="Mud.", rupees=101)


def give_a_lair(poster):
    source = writing.create(poster.dm, adventure(yard=[END]))
    Tab(poster.dm, "poster", poster.pk).press("Save the lair", adventure=source.pk)
    return Job.objects.get(poster=poster, source=source)


def earned_by_finishing(run, *heroes):
    before = [fresh(hero).rupees for hero in heroes]
    run.do("Go home")
    run.finish()
    return [fresh(hero).rupees - had for hero, had in zip(heroes, before, strict=True)]


def hunt(job, *heroes):
    return earned_by_finishing(Runners(job, *heroes), *heroes)


def test_a_lair_is_listed_through_its_poster_which_stays_up_when_it_has_paid(poster, dm, tamsin, dorrum):
    assert "Hunt them now" not in get(None, "poster", poster.pk).text
    lair = give_a_lair(poster)
    assert hunt(lair, tamsin, dorrum) == [51, 50]
    for page in (Tab(None, "board"), Tab(None, "board", show="now"), Tab(None, "poster", poster.pk)):
        links = [each.text for each in page.page.all("a") if each.attributes["href"] == lair.get_absolute_url()]
        assert [each[:13] for each in links] == ["Hunt them now"]
    assert "went to Dorrum" in page.text
    assert not Poster.objects.claimed_before(dm).exists()


def test_a_hero_is_not_paid_again_by_a_claim_before_or_after(poster, dm, ana, tamsin):
    posters.claim(poster, tamsin, "A net.")
    claim = poster.hunts.get().pk
    assert hunt(give_a_lair(poster), tamsin) == [101]
    with pytest.raises(Refusal, match="Tick the claims"):
        posters.confirm(poster, dm, [claim])
    posters.dismiss(poster, claim, ana)
    with pytest.raises(Refusal, match="already had this price"):
        posters.claim(poster, tamsin, "Again.")


def test_a_price_that_is_paid_on_a_claim_is_not_paid_by_a_run_that_was_under_way(poster, dm, tamsin):
    run = Runners(give_a_lair(poster), tamsin)
    posters.claim(poster, tamsin, "A net.")
    posters.confirm(poster, dm, [poster.hunts.get().pk])
    assert earned_by_finishing(run, tamsin) == [0]


def test_another_lair_pays_nobody_twice_and_the_party_in_the_old_one_once(poster, ana, tamsin, dorrum):
    old = give_a_lair(poster)
    hunt(old, tamsin)
    under_way, new = Runners(old, dorrum), give_a_lair(poster)
    assert not Job.objects.open().contains(old)
    assert "Tamsin has already had this price" in Tab(ana, "job", new.pk).text
    assert earned_by_finishing(under_way, dorrum) == [101]
    assert hunt(new, tamsin, dorrum) == [0, 0]


def test_a_lair_is_a_sound_adventure_of_the_posters_own_dm_and_of_one_poster(poster, dm, owner):
    def choose(source, on=poster):
        return Tab(dm, "poster", on.pk).press("Save the lair", adventure=source.pk)

    lair, unsound = give_a_lair(poster), writing.create(dm, adventure(yard=[]))
    assert all(words in choose(unsound) for words in ("cannot be finished", "Mend it in the editor"))
    for source in (
        writing.create(owner, adventure(yard=[END])),
        writing.create(dm, adventure("skirmish", a=[END])),
    ):
        assert "valid choice" in choose(source)
    other = posters.post(dm, name="Bristle", story="Crumbs.", rupees=5)
    assert "already the lair of Mags" in choose(lair.source, on=other)
    publishing.set_withdrawn(lair, owner, True)
    assert "only they can put it back" in choose(lair.source)
    assert "Choose one of your" in Tab(dm, "poster", poster.pk).press("Save the lair", adventure="")
    assert Job.objects.get(poster__isnull=False) == lair
    Tab(dm, "poster", poster.pk).press("Remove the lair")
    assert not Job.objects.filter(poster=poster).exists()


def test_a_lair_closes_with_its_poster_and_can_come_back_as_a_job(poster, dm):
    lair = give_a_lair(poster)
    post(dm, "take_down", poster.pk)
    assert "The hunt is over" in Tab(None, "job", lair.pk).text
    Tab(dm, "manage_job", lair.pk).press("Put it back")
    assert reverse("job", args=[lair.pk]) in get(None, "board", q="test").text


def test_a_sample_poster_has_a_built_in_lair_whose_price_is_not_for_the_owner(owner, tamsin):
    written = {"name": "Rats", "story": "Flour.", "rupees": 30, "lair": "millers-cellar"}
    for _ in range(2):
        sample._load("zurpg", {"quests": {}, "posters": {"rats": dict(written)}}, owner)
    lair = Job.objects.get(key="zurpg/millers-cellar")
    assert (lair.poster, Job.objects.on_the_board().contains(lair)) == (Poster.objects.get(), False)
    lair.adventure, lair.reward = writing.create(None, adventure(yard=[END]), is_a_quests=True), {"rupees": 1}
    lair.save()
    assert hunt(lair, hero_of(owner, "pim"), tamsin) == [1, 16]
