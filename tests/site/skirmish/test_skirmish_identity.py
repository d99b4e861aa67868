"""Traits keep their identity through edits, copies and the approval desk."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.urls import reverse
from msgspec import structs

from adventures.models import EntryKey
from characters.approvals import proposals
from characters.models import Status, Version
from compendium import authoring
from compendium.models import Entry
from rules.refusal import Refusal
from rules.skirmish.content.entries import Enemy, Item, Modifiers, Ranked, Trait, Weakness
from tests.site.skirmish.test_skirmish import approve_all, build, known
from tests.site.world import client_of, fields_of, fresh, get, post


def published(dm, content):
    made = authoring.write(dm, content)
    authoring.set_standing(made, published=True, retired=False)
    return made


def now(entry):
    return Entry.objects.get(pk=entry.pk)


def edit(entry, **changes):
    authoring.revise(now(entry), now(entry).version, structs.replace(now(entry).content, **changes))


def hero_with(user, trait, **more):
    address = reverse("create_character") + "?game=skirmish"
    client_of(user).post(address, {"name": "Ana", f"rank_{trait.pk}": 2, **more})
    return user.characters.get()


def strikes(trait, sheet):
    return any(each.is_struck_by(trait) for each in sheet.weaknesses)


@pytest.fixture
def ladle(dm):
    return published(dm, Trait("Ladle", drawback=Modifiers("Slow", move=-1)))


def test_weaknesses_follow_a_renamed_trait_and_not_the_next_to_take_its_name(dm, ana, ladle):
    hero, imp = hero_with(ana, ladle, weak_to=ladle.pk), authoring.write(dm, Enemy("Imp", weaknesses=("ladle",)))
    approve_all(dm)
    edit(ladle, name="Spoon", key="")
    other = published(dm, Trait("Ladle"))
    for sheet in (fresh(hero).fighter_sheet, now(imp).sheet):
        assert (strikes(now(ladle).content, sheet), strikes(other.content, sheet)) == (True, False)
        assert [each.name for each in sheet.weaknesses] == ["Spoon"]
    assert get(ana, "edit_character", hero.pk).context["form"]["weak_to"].value() == [ladle.pk]


def test_a_copy_of_a_trait_is_another_trait(dm):
    copy = authoring.write(dm, known("warhammer").content)
    armor = known("empty-armor").sheet
    assert (strikes(known("warhammer").content, armor), strikes(copy.content, armor)) == (True, False)


def test_an_enemys_trait_is_the_compendiums_only_if_it_came_from_there_and_keeps_its_name(dm):
    hammer, armor = known("warhammer").content, known("empty-armor").sheet
    traits = [hammer, structs.replace(hammer, pushes=3), structs.replace(hammer, name="Tail"), Trait("Warhammer")]
    ogre = authoring.write(dm, Enemy("Ogre", traits=tuple(map(Ranked, traits))))
    assert [strikes(each.trait, armor) for each in ogre.content.traits] == [True, True, False, False]
    edit(ogre, text="Older")
    assert now(ogre).content.traits == ogre.content.traits


def test_an_enemys_untuned_copies_follow_an_edit(dm, ladle):
    tea = published(dm, Item("Tea", sp=5))
    traits = (Ranked(ladle.content, 1, True), Ranked(structs.replace(ladle.content, pushes=1)))
    cook = authoring.write(dm, Enemy("Cook", traits=traits, items=(tea.content, Item("Tea", sp=40))))
    edit(ladle, pushes=4, drawback=None)
    edit(tea, sp=6)
    after = now(cook).content
    assert [(each.trait.pushes, each.with_drawback) for each in after.traits] == [(4, False), (1, False)]
    assert [each.sp for each in after.items] == [6, 40]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (["fire, frost"], "is more than one Weakness. Give fire and frost one each."),
        (["silver"], "Nothing would strike a Weakness to “silver”"),
        (["fire", "Fire"], "has the Weakness to Fire twice"),
    ],
)
def test_an_enemys_weakness_is_one_form_or_one_real_trait(dm, typed, reason):
    with pytest.raises(Refusal, match=reason):
        authoring.write(dm, Enemy("Imp", weaknesses=tuple(typed)))


def test_a_part_that_never_plays_is_refused_in_the_editor_and_at_the_desk(dm, ana):
    draft = fields_of({"name": "Hook", "pushes": -2})
    page = client_of(dm).post(reverse("write_entry", args=["trait"]) + "?game=skirmish", {"save": "", **draft})
    assert ("Hook cannot pull" in page.text, Entry.objects.filter(name="Hook").exists()) == (True, False)
    build(ana, rank_longblade=1)
    assert "Hook cannot pull" in post(dm, "amend", Version.objects.get().pk, save="", **draft).text


def test_an_amended_weakness_is_one_form_or_one_real_trait(dm, ana):
    build(ana, weaknesses=["Fire", "Edge"])
    asked = Version.objects.earliest("id")
    for typed, reason in (("fire, frost", "more than one Weakness"), ("edge", "already has that Weakness")):
        assert reason in post(dm, "amend", asked.pk, save="", **fields_of({"name": typed})).text
    proposals.answer_offer(proposals.offer(dm, asked, Weakness("warhammer"), ""), accepted=True)
    assert strikes(known("warhammer").content, fresh(ana.characters.get()).fighter_sheet)


def test_a_trait_that_is_edited_while_it_waits_is_read_anew_and_goes_on_following_edits(dm, ana, ladle):
    hero = hero_with(ana, ladle)
    stale = Version.objects.get()
    edit(ladle, pushes=1)
    assert "There is a newer version" in post(dm, "review", stale.pk, verdict="approved").text
    assert "pushes it 1 square" in get(dm, "approvals").text
    approve_all(dm)
    edit(ladle, pushes=3)
    assert [each.trait.pushes for each in fresh(hero).fighter_sheet.traits] == [3]


def test_a_trait_that_is_retired_while_it_waits_is_not_cut_off(dm, ana, ladle):
    hero = hero_with(ana, ladle)
    authoring.set_standing(ladle, published=True, retired=True)
    approve_all(dm)
    assert fresh(hero).held("trait")[0].entry == ladle


def test_a_trait_in_play_can_be_amended_and_is_still_that_trait(dm, ana):
    hero = hero_with(ana, hammer := known("warhammer"))
    approve_all(dm)
    post(dm, "amend", Version.objects.get().pk, save="", **fields_of({**hammer.data, "pushes": 3}))
    proposals.answer_offer(Version.objects.open().get(), accepted=True)
    (held,) = fresh(hero).fighter_sheet.traits
    assert (held.trait.pushes, strikes(held.trait, known("empty-armor").sheet)) == (3, True)
    assert hammer not in get(ana, "edit_character", hero.pk).context["form"].traits


def test_an_amendment_starts_from_the_trait_as_it_is_in_play(dm, ana, ladle):
    hero_with(ana, ladle)
    approve_all(dm)
    edit(ladle, pushes=2)
    editor = get(dm, "amend", (approved := Version.objects.get()).pk).context["editor"]
    offer = proposals.offer(dm, approved, structs.replace(editor.content, text="Dented"), "")
    assert (editor.content.pushes, get(dm, "review", offer.pk).context["changes"]) == (2, [(True, "Dented")])


def test_a_builder_that_was_open_does_not_undo_an_amendment(dm, ana):
    build(ana, weaknesses=["Fire"])
    hero = ana.characters.get()
    proposals.answer_offer(proposals.offer(dm, Version.objects.get(), Weakness("Frost"), ""), accepted=True)
    assert "changed after you opened" in build(ana, hero, version=hero.version, weaknesses=["Fire"]).text
    assert list(map(str, fresh(hero).held("weakness"))) == ["Frost"]


def test_a_declined_trait_cannot_be_amended(dm, ana):
    build(ana, rank_longblade=1)
    post(dm, "review", (asked := Version.objects.get()).pk, verdict="declined")
    assert "Amend it" not in get(dm, "review", asked.pk).text
    assert "no longer asks" in post(dm, "amend", asked.pk, save="", **fields_of({"name": "Axe"})).text


def test_two_traits_that_come_to_share_a_name_are_both_paid_for(dm, ana, ladle):
    hero = hero_with(ana, ladle, **{f"rank_{known('longblade').pk}": 3})
    authoring.set_standing(ladle, published=True, retired=True)
    edit(ladle, name="Longblade")
    assert fresh(hero).points_left == 1


def test_what_was_stored_by_name_is_tied_to_keys(dm, ana):
    def stored(kind, author=dm, **data):
        return Entry.objects.create(game="skirmish", kind=kind, name=data["name"], data=data, author=author)

    hero = hero_with(ana, known("longblade"), item_0=known("gale-fan").pk)
    hero.build_data.pop("items")
    hero.save()
    Version.objects.update(data={"name": "Longblade"})
    for each in Entry.objects.filter(kind="trait"):
        each.data.pop("key")
        each.save()
    EntryKey.objects.all().delete()  # adventures came after the migration
    Entry.objects.filter(kind__in=["enemy", "hero"]).delete()
    ladle, twin = stored("trait", name="Ladle"), stored("trait", name="Ladle", pushes=1)
    weaknesses = ["fire, frost", "LADLE", "Fire", "salt and silver"]
    imp = stored("enemy", name="Imp", traits=[{"trait": {"name": "Warhammer"}}], weaknesses=weaknesses)
    for name in ("Warhammer", "edge and storm"):
        hero.possessions.create(entry=stored("weakness", None, name=name))

    def get_model(app, name):  # entries were still in that app when the migration was written
        return Entry if name == "Entry" else apps.get_model(app, name)

    import_module("characters.migrations.0004_trait_keys").upgrade(SimpleNamespace(get_model=get_model), None)

    key = now(ladle).content.key
    assert now(imp).content.weaknesses == ("fire", "frost", Weakness("Ladle", key), "salt and silver")
    assert now(twin).content.key not in ("", key)
    assert [each.name for each in fresh(hero).fighter_sheet.weaknesses] == ["Warhammer", "edge", "storm"]
    assert (
        fresh(hero).held("weakness")[0].entry.content.trait == now(imp).content.traits[0].trait.key == "warhammer"
    )
    assert Version.objects.get(status=Status.WAITING).content == known("longblade").content
    assert get(ana, "edit_character", hero.pk).context["form"]["item_0"].value() == known("gale-fan").pk
