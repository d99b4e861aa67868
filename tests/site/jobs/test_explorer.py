from random import Random

import pytest

from adventures import writing
from benchmarks.live import explorer
from quests.jobs import publishing
from tests.site.jobs.runs import adventure, publish
from tests.site.world import load_dice

END = {"name": "Go home", "ends": "All is well."}


def test_someone_who_fails_every_check_and_knows_no_answer_still_gets_to_the_end(dm, monkeypatch):
    load_dice(monkeypatch, {"c": 1, "r": 1})
    riddle = {"question": "What has keys and no locks?", "answers": ["a piano"], "hints": ["It is loud."]}
    trials = [
        {"name": "Heave", "check": {"kind": "lift", "number": 9999}, "gives": ["a"]},
        {"name": "Ponder", "riddle": riddle, "gives": ["b"], "hint": "The wall mutters."},
    ]
    doors = [{"between": ["yard", "hall"], "needs": ["a", "b"]}]
    job = publish(dm, adventure(doors=doors, tokens={"a": {}, "b": {}}, yard=trials, hall=[END]))
    assert explorer.Explorer(job, Random(1)).play().ending == "All is well."


def test_the_benchmarks_explorer_notices_a_job_that_cannot_be_finished(dm, monkeypatch):
    monkeypatch.setattr(explorer, "MOST_TAPS", 10)
    unchecked = publishing.put_up(writing.create(dm, adventure(yard=[], hall=[])))
    with pytest.raises(explorer.Stuck, match="no ending"):
        explorer.Explorer(unchecked, Random(1)).play()
