import pytest
from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, follow, press
from tests.browser.test_everyone import faults_of
from tests.sites import site

MANY_TRAITS = """
import json
from compendium import authoring
from quests import postings
from rules.skirmish.content.entries import Modifiers, Trait
from tests.site.world import client_of
people = {"dm": User.objects.create_user("Marin", role="owner"), "ana": User.objects.create_user("ana")}
for n in range(120):
    made = authoring.write(people["dm"], Trait(f"Knack {n:03}", drawback=Modifiers("Slow", move=-2)))
    authoring.set_standing(made, published=True, retired=False)
quest = postings.post(people["dm"], game="skirmish", title="Spoons", story="")
print(json.dumps({"sessions": {who: client_of(u).cookies["zurpg_session"].value for who, u in people.items()}}))
"""


@pytest.fixture
def crowded(tmp_path):
    with site(tmp_path, MANY_TRAITS) as server:
        yield server
    assert "Traceback" not in server.output, server.output


def test_a_trait_is_found_in_a_long_compendium_and_an_open_table_sees_ap_spent(crowded, visitor):
    dm, ana = visitor(crowded.url), visitor(crowded.url, **do.PHONE)
    do.become(dm, crowded, "dm")
    do.become(ana, crowded, "ana")
    ana.goto("/characters/new/?game=skirmish")
    fill(ana, Name="Wren", Search_the_Traits="knack 119", Rank_in_Knack_119=2)
    ana.get_by_label("Take Slow").check()
    fill(ana, Search_the_Traits="longblade", Rank_in_Longblade=1)
    expect(ana.locator("#points")).to_contain_text("6 AP left")
    expect(ana.locator("#draft")).to_contain_text("3 squares")
    assert faults_of(ana) == []
    press(ana, "Create character")
    dm.goto("/approvals/")
    press(dm, "Approve Knack 119")

    do.join(ana, "Spoons", "Wren")
    do.open_quest(dm, "Spoons")
    press(dm, "Open a session now")
    do.be_live(dm)
    press(dm, "Call a rest")
    ana.goto("/characters/1/")
    follow(ana, "Spend AP")
    fill(ana, Stamina=1)
    expect(dm.get_by_label("30 of 30 SP").first).to_be_visible()
    press(ana, "Save")
    expect(dm.get_by_label("40 of 40 SP").first).to_be_visible()
