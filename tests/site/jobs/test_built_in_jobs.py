"""The standing jobs that come with the site need no DM, and the mystery can be solved either way."""

import pytest

from quests.models import Job, Poster, Status
from quests.sample import load_sample
from rules.adventures.checking.checker import check
from rules.adventures.checking.unattended import why_it_needs_a_dm, without_a_dm
from tests.site.jobs.runs import Runners
from tests.site.world import bag, fresh

INQUIRIES = [
    ("North", "Examine the door", "Examine the mud", "Sniff the dollop"),
    ("East", "Ask Tib where", "Ask Tib about Gloria"),
    ("South", "Ask Mrs Crumb where", "Ask about the green jars"),
    ("West", "West", "Ask the Colonel about Gloria"),
    ("East", "South", "Ask the Doctor where", "Ask who stands to gain"),
    ("North", "Ask for a warrant"),
]


def test_every_built_in_job_passes_the_checker_with_no_dm(db):
    jobs = {job.key: job.adventure.content for job in Job.objects.exclude(key="")}
    assert {"zurpg/millers-cellar", "zurpg/missing-marrow", "zurpg/house-of-shush"} <= set(jobs)
    for key, content in jobs.items():
        assert (why_it_needs_a_dm(content), check(without_a_dm(content)).unreachable) == (None, []), key


def test_the_sample_poster_for_the_baron_has_his_lair(db):
    load_sample()
    assert Poster.objects.get(name="Baron Bristle").lair.title == "Castle Crust"


def press(run, *labels):
    for label in labels:
        run.do(label)


@pytest.fixture
def case(tamsin):
    """The mystery, at the moment when someone can be accused."""
    run = Runners(Job.objects.get(key="zurpg/missing-marrow"), tamsin)
    for labels in INQUIRIES:
        press(run, *labels)
    return run


def unmask_the_thief(run):
    press(run, "South", "Accuse the Doctor")
    run.do("Answer", words="Her weight!")
    press(run, "East", "Open the chutney", "Knock on the marrow", "Ask what is to be done")


def test_a_sleuth_who_is_right_first_time_and_tells_the_truth_is_paid_for_both(case, tamsin):
    before = fresh(tamsin).rupees
    unmask_the_thief(case)
    case.do("Take Gloria back")
    assert not [each for each in case.buttons() if "Launch Gloria" in each.text]
    press(case, "South", "Say who really grew her")
    case.finish()
    assert (case.quest.status, case.quest.table.battles.count()) == (Status.FINISHED, 0)
    assert case.quest.run.ending.startswith("The truth came out")
    reward, right_first_time, weevils, mayor = 150, 60, 100, 100
    assert fresh(tamsin).rupees == before + reward + right_first_time + weevils + mayor


def test_a_sleuth_who_blunders_still_solves_it_and_may_keep_the_secret(case, tamsin):
    before = fresh(tamsin).rupees
    press(case, "West", "Accuse the Colonel", "East")
    unmask_the_thief(case)
    press(case, "Launch Gloria", "East", "Tell the town")
    case.finish()
    assert case.quest.run.ending.startswith("The Much Dithering marrow was never found")
    reward, weevils = 150, 100
    assert fresh(tamsin).rupees == before + reward + weevils
    assert "Firefly Locket" in bag(tamsin)
