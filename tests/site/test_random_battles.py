"""Plays a few seeded battles. For others, name a range of seeds: `BATTLES=1-500 pytest THIS_FILE`."""

import os

import pytest
import time_machine
from django.utils import timezone

from characters.models import Character
from tables import chance
from tests.random_play.playing import Sitting

FIRST, LAST = map(int, os.environ.get("BATTLES", "1-6").split("-"))


@pytest.mark.once
@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_every_step_of_a_random_battle_can_be_drawn_and_answered(seed, monkeypatch):
    chance.source.seed(seed)
    with time_machine.travel(timezone.now(), tick=False) as clock:
        Sitting(seed, monkeypatch, clock).play()
    assert not Character.objects.filter(in_battle=True)
