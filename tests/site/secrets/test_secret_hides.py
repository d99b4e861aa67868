"""A private Hide shows in no open roll, and stays private if the first release stored it."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from characters.models import Character
from combat.models import Battle, Step
from tests.site.quests.test_camp import ask, roll
from tests.site.world import get, log_text


def upgrade():
    """From what the first release stored, which is the same without any mark of secrecy."""
    for model, fields in ((Character, ["condition"]), (Battle, ["state"]), (Step, ["state", "events"])):
        for row in model.objects.values("pk", *fields):
            pk = row.pop("pk")
            unmarked = json.loads(
                json.dumps(row), object_hook=lambda data: {k: v for k, v in data.items() if k != "secret"}
            )
            model.objects.filter(pk=pk).update(**unmarked)
    import_module("combat.migrations.0005_secret_hides").mark_private_hides(apps, None)


def chips(user, quest):
    stage = get(user, "catch_up", quest.table_id).json()["panels"]["stage"]
    return [name for name in ("Hidden", "Overlooked") if f">{name}" in stage]


def hide(quest, script, hero, private, *rolls):
    watcher = {"number": 8} if rolls else {}
    roll(quest, script, hero, ask(quest, hero, "hide", private="on" if private else "", **watcher), *rolls)


@pytest.mark.once
def test_an_open_sneak_up_does_not_name_a_private_hide(quest, script, tamsin, cai):
    hide(quest, script, tamsin, True, 1, 5)
    roll(quest, script, tamsin, ask(quest, tamsin, "sneak_up", number=8), 5, 1)
    assert ["Overlooked" in log_text(cai, quest), "+3 Secret Effect" in log_text(cai, quest)] == [False, True]


@pytest.mark.parametrize(
    ("first", "second", "known"),
    [(True, True, []), (False, True, ["Hidden"]), (False, False, ["Hidden", "Overlooked"])],
)
def test_an_upgrade_reads_from_the_log_which_hides_were_private(
    quest, script, tamsin, ana, cai, dm, first, second, known
):
    hide(quest, script, tamsin, first)
    hide(quest, script, tamsin, second, 1, 5)
    upgrade()
    assert chips(ana, quest) == chips(dm, quest) == ["Hidden", "Overlooked"]
    assert chips(cai, quest) == known


def test_a_hide_that_the_log_does_not_account_for_becomes_private(quest, script, tamsin, cai):
    hide(quest, script, tamsin, False)
    Character.objects.filter(pk=tamsin.pk).update(name="Renamed")
    upgrade()
    assert chips(cai, quest) == []


@pytest.mark.parametrize("private", [True, False])
def test_an_upgrade_reaches_the_battle_that_the_hero_opened_from_hiding(
    quest, script, fight_with, tamsin, cai, dm, private
):
    hide(quest, script, tamsin, private)
    fight = fight_with("moblin", unnoticed=f"c{tamsin.pk}")
    fight.end_turns()
    upgrade()
    assert chips(dm, quest) == ["Hidden"]
    assert bool(chips(cai, quest)) == ("comes in with Hide" in log_text(cai, quest)) == (not private)
    fight.post(dm, "rewind", step=1)
    assert bool(chips(cai, quest)) == (not private)
