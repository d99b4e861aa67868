from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from games.zurpg.quests.check_terms import prepared_check
from PIL import Image

from quests import party, preparation, sessions
from quests.models import Quest
from quests.sample import load_sample
from tests.site.world import at_table, command, entry, get, picture, post, prepare, refusal, use
from ui.versions import Stale


def test_an_encounter_starts_with_one_tap(quest, dm):
    assert "1 to 30 foes" in post(dm, "add_prepared", quest.pk, "encounter", title="Nobody").text
    use(prepare(quest, "encounter", title="Bats", part_0=entry("keese").pk, count_0=2, part_3=entry("moblin").pk))
    battle = quest.table.battles.get()
    foes = sorted(fighter.name for fighter in battle.load().fighters.values() if fighter.side == "foes")
    assert (battle.title, foes) == ("Bats", ["Keese 1", "Keese 2", "Moblin"])


def test_a_handouts_picture_reaches_players_once_shown_and_outlives_the_handout(
    quest, dm, ana, django_capture_on_commit_callbacks
):
    handout = prepare(quest, "handout", picture=picture((3200, 800), "JPEG"))
    unshown = prepare(quest, "handout", picture=picture())
    assert get(ana, "prepared_picture", quest.pk, handout.pk).status_code == 403
    use(handout)
    line = quest.table.lines.last().number
    with django_capture_on_commit_callbacks(execute=True):
        for each in (handout, unshown):
            post(dm, "delete_prepared", quest.pk, each.pk)
    assert Image.open(BytesIO(get(ana, "line_picture", quest.table_id, line).content)).size == (1600, 400)
    assert not default_storage.exists(unshown.picture)


def test_a_bad_picture_keeps_what_was_typed(quest, dm):
    upload = SimpleUploadedFile("map.png", b"<svg onload=alert(1)>")
    page = post(dm, "add_prepared", quest.pk, "handout", title="Map", text="X marks it", picture=upload).text
    assert ("not a PNG" in page, "X marks it" in page, quest.prepared.count()) == (True, True, 0)


def test_saving_over_a_newer_version_warns_first_and_keeps_the_text(quest, dm):
    note = prepare(quest, "note")
    post(dm, "edit_prepared", quest.pk, note.pk, title="First tab", version=note.version)
    second = post(dm, "edit_prepared", quest.pk, note.pk, title="Second tab", version=note.version)
    assert ("changed after you opened this form" in second.text, quest.prepared.get().title) == (True, "First tab")
    post(dm, "edit_prepared", quest.pk, note.pk, **second.context["form"].data.dict())
    assert quest.prepared.get().title == "Second tab"


def test_of_two_saves_that_overlap_the_later_is_told_the_version_that_is_stored(quest):
    note = prepare(quest, "note")
    preparation.save(quest.prepared.get(), note.version, {"title": "First"}, {})
    with pytest.raises(Stale) as refused:
        preparation.save(note, note.version, {"title": "Second"}, {})
    assert refused.value.now == note.version + 1


def test_steps_are_added_once_reordered_and_skipped(quest, dm):
    first, second, _ = (prepare(quest, "note", title=key, key=key) for key in "abb")
    post(dm, "shift_prepared", quest.pk, up=second.pk)
    post(dm, "shift_prepared", quest.pk, up=second.pk)
    assert list(quest.prepared.all()) == [second, first]
    at_table(dm, "use_prepared", quest.pk, second.pk, skip="")
    assert get(dm, "table", quest.table_id).context["script"].to_come == [first]


@pytest.mark.once
def test_every_step_of_the_sample_world_can_be_edited_and_played(owner, tamsin):
    load_sample()
    post(tamsin.owner, "adopt_hero", hero=entry("hero-bram", "skirmish").pk)
    for quest in Quest.objects.all():
        party.join(quest, tamsin.owner.characters.get(game=quest.game))
        sessions.open_next(quest)
        for step in quest.prepared.all():
            form = get(owner, "edit_prepared", quest.pk, step.pk).context["form"]
            typed = {
                field.name: field.value()
                for field in form
                if field.value() not in (None, "") and field.value() is not False
            }
            assert post(owner, "edit_prepared", quest.pk, step.pk, **typed).status_code == 302
            saved = quest.prepared.get(pk=step.pk)
            assert step.kind != "check" or prepared_check(saved) == prepared_check(step)
            assert refusal(use(saved)) is None, step
            for check in quest.members.get().checks.filter(rolled=False):
                assert refusal(at_table(tamsin.owner, "roll_check", quest.pk, roll=check.pk)) is None
            for battle in quest.table.battles.open():
                command(owner, battle, "EndBattle", winner="party")
                at_table(owner, "close_battle", quest.table_id, battle.pk, version=battle.version)
            type(tamsin).objects.update(condition={})
        post(owner, "end_quest", quest.pk)
    assert Quest.objects.filter(status="finished").count() == 5
