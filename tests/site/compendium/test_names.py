"""The editor refuses a name that matches nothing on the site."""

from characters.models import Version
from compendium.models import Entry as Stored
from tests.site.world import fields_of, get, post

FLAIL = {"name": "Flail", "kind": "weapon", "hands": 1, "actions": [{"name": "Épée Whirl", "attack": {}}]}


def ward(name):
    answer = {"on": "was_hit", "when": [{"is": "using", "name": name}], "effects": [{"do": "kill"}]}
    return {"name": "Ward", "kind": "passive", "triggers": [answer]}


def errors(answer):
    return " ".join(answer.context["editor"].errors) if answer.status_code == 200 else ""


def write(dm, draft):
    return errors(post(dm, "write_entry", "entry", save="", **fields_of(draft)))


def design(character, kind, draft):
    return errors(post(character.owner, "design", character.pk, kind, 1, save="", **fields_of(draft)))


def test_a_misspelt_name_is_refused_beside_its_field_with_the_closest(dm):
    said = write(dm, ward("Travelers Swrd"))
    assert said.startswith("Trigger 1, ")
    assert "Did you mean “Traveler's Sword”" in said
    assert not Stored.objects.filter(name="Ward").exists()


def test_a_dm_may_name_their_own_draft_and_nobody_else_learns_of_it(dm, owner):
    write(dm, FLAIL)
    assert write(dm, ward("epee whirl")) == write(dm, ward("FLAIL")) == ""
    assert "Did you mean “Flail”" in write(dm, ward("Flaill"))
    assert "No entry" in write(owner, ward("Flail"))
    assert "“Flail”" not in write(owner, ward("Flaill"))


def test_a_personal_item_may_be_named_while_it_waits_and_once_it_is_held(dm, tamsin):
    assert "No entry" in design(tamsin, "signature", ward("Flail"))
    design(tamsin, "item", FLAIL)
    item = Version.objects.get()
    assert design(tamsin, "signature", ward("Flail")) == ""
    post(dm, "review", item.pk, verdict="approved")
    assert tamsin.possessions.filter(entry__name="Flail").exists()
    assert write(dm, ward("Épée Whirl")) == ""


def test_an_entry_that_was_stored_with_an_unknown_name_opens_and_its_editor_names_the_doubt(dm):
    write(dm, ward("Throw"))
    stored = Stored.objects.get(name="Ward")
    Stored.objects.filter(pk=stored.pk).update(data=ward("Trow"))
    assert "Trow" in get(dm, "entry", stored.pk).text
    assert "Did you mean “Throw”" in errors(get(dm, "edit_entry", stored.pk))
