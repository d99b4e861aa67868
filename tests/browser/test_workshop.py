from pathlib import Path

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import fill, follow, press

PROFILE = Path(__file__).parents[1] / "profiles" / "geared-bbcode.txt"


def test_a_wish_is_written_up_in_the_editor_and_accepted(server, visitor):
    dm, ana = visitor(server.url), visitor(server.url, **do.PHONE)
    do.create_owner(dm, server)
    do.sign_up(ana, "ana")
    do.take_hero(ana, "Tamsin")
    follow(ana, "Signature Skill")
    fill(ana, Name="Gate Slam", What_you_wish_it_would_do="Knock someone flat.")
    press(ana, "Send the wish")

    follow(dm, "Approvals")
    follow(dm, "Review Gate Slam")
    follow(dm, "Write it up")
    card = dm.get_by_label("The card as it will be")
    dm.get_by_label("Add to it").select_option(label="Actions")
    dm.locator("[name='f.actions.0.name']").fill("Slam")
    dm.get_by_label("Add to Action 1").select_option(label="Attack")
    fill(dm, Damage="+2")
    expect(card).to_contain_text("Slam. Melee attack: Courage against Courage, damage +2.")
    dm.get_by_label("Add to Action 1").select_option(label="Effects")
    dm.get_by_label("Effect", exact=True).select_option(label="Give a status")
    dm.get_by_label("Status", exact=True).select_option(label="Immobilized")
    press(dm, "Add effect")
    expect(card).to_contain_text("takes 1 Neutral Damage")
    press(dm, "Remove Effect 2")
    expect(card).to_contain_text("On a hit, the target gets Immobilized for 1 round.")
    press(dm, "Offer it to the player")

    ana.goto("/")
    follow(ana, "Marin has written up Gate Slam")
    press(ana, "Accept")
    follow(ana, "Tamsin")
    expect(ana.locator("#gear")).to_contain_text("the target gets Immobilized")


def test_a_profile_is_uploaded_corrected_and_granted(server, visitor):
    dm, ana = visitor(server.url), visitor(server.url)
    do.create_owner(dm, server)
    do.sign_up(ana, "ana")
    follow(ana, "Characters")
    follow(ana, "Import from the forum")
    ana.get_by_label("Or upload it").set_input_files(PROFILE)
    press(ana, "Read it")
    expect(ana.locator(".ware", has_text="Reed Club")).to_contain_text("the target gets Immobilized for 1 round")
    fill(ana, Name="Ysolde")
    ana.get_by_label("Bring Pebble Sling").select_option(label="Leave it out")
    press(ana, "Save the character")
    expect(ana.get_by_text("Waiting for a DM, from the import")).to_be_visible()

    follow(dm, "Approvals")
    follow(dm, "Ysolde's import")
    dm.get_by_label("400 more Rupees").uncheck()
    press(dm, "Grant what is ticked")
    ana.reload()
    expect(ana.locator(".slots")).to_contain_text("Reed Club")
    expect(ana.locator(".facts")).to_contain_text("1,000")
    expect(ana.locator("#gear")).not_to_contain_text("Pebble Sling")
