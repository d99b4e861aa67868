"""The table on a bad connection."""

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import press, say


def test_messages_sent_in_an_outage_go_one_by_one_and_a_whisper_stays_one(seated):
    dm, _, cai = pages = seated()
    # They arrive, and their answers do not.
    cai.route("**/say/", lambda route: (route.fetch(), route.abort()))
    say(cai, "/w DM I am the traitor")
    say(cai, "Is anyone lagging?")
    expect(cai.locator("#outbox li")).to_have_count(2)
    expect(cai.get_by_label("Message", exact=True)).to_have_value("")
    cai.get_by_label("Message", exact=True).fill("Half a thought")
    cai.reload()
    expect(cai.locator("#outbox li")).to_have_count(2)
    cai.unroute_all(behavior="ignoreErrors")
    expect(cai.locator("#outbox li")).to_have_count(0)
    expect(cai.get_by_label("Message", exact=True)).to_have_value("Half a thought")
    for page in pages:
        expect(page.locator("#log > li", has_text="Is anyone lagging?")).to_have_count(1)
    assert [page.locator("#log > li", has_text="traitor").count() for page in pages] == [1, 0, 1]
    assert "traitor" in dm.locator("#log > li").nth(-2).inner_text()


def test_a_refused_message_is_kept_apart_from_the_next(seated):
    _, _, cai = seated()
    box, held = cai.get_by_label("Message", exact=True), []
    say(cai, "I nod.\n/w DM secret")
    expect(cai.locator(".log .refusal")).to_contain_text("Nothing was sent")
    expect(box).to_have_value("I nod.\n/w DM secret")
    cai.route("**/say/", lambda route: held.append(route))
    with cai.expect_request("**/say/"):
        say(cai, "/w nobody psst")
    box.fill("Hello all")
    held[0].continue_()
    expect(cai.locator("#outbox")).to_contain_text("Nobody here has that name")
    expect(box).to_have_value("Hello all")
    press(cai, "Edit")
    expect(box).to_have_value("/w nobody psst")
    expect(cai.locator("#outbox q")).to_have_text("Hello all")


def test_the_enter_that_confirms_an_ime_word_sends_nothing(seated):
    box = seated()[2].get_by_label("Message", exact=True)
    box.fill("にほん")
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(box).to_have_value("にほん")


def test_a_tap_in_an_outage_lands_once_and_its_notice_goes(seated, sample):
    dm, *_ = seated()
    sample.kill()
    press(dm, "Call a rest")
    expect(dm.locator("#unanswered")).to_contain_text("The server did not answer “Call a rest”")
    sample.start()
    expect(dm.locator("#log > li", has_text="rested")).to_have_count(1)
    expect(dm.get_by_text("The server did not answer")).to_have_count(0)


def test_a_signed_out_table_says_so_and_comes_back_with_a_sign_in(seated, sample):
    dm, *_ = seated()
    dm.context.clear_cookies(name="zurpg_session")
    dm.evaluate("dispatchEvent(new Event('online'))")
    expect(dm.locator("#shut-out")).to_contain_text("You are signed out", use_inner_text=True)
    expect(dm.get_by_role("button", name="Call a rest")).to_be_hidden()
    do.become(dm, sample, "dm")
    do.be_live(dm)
    expect(dm.get_by_role("button", name="Call a rest")).to_be_visible()
    expect(dm.locator("#shut-out")).to_be_hidden()


def test_a_pop_up_with_an_error_can_be_closed_and_keeps_its_draft(seated):
    dm, *_ = seated(dm=do.PHONE)
    do.follow(dm, "Move", exact=True)
    dm.get_by_label("What they see in the new room").fill("A mossy well.")
    dm.locator("#popup").get_by_role("button", name="Go").click()
    expect(dm.locator("#popup .refusal")).to_contain_text("Choose where they go")
    dm.locator("#popup").get_by_role("button", name="Close").click()
    do.follow(dm, "Move", exact=True)
    expect(dm.get_by_label("What they see in the new room")).to_have_value("A mossy well.")


def test_forms_that_went_unanswered_are_each_listed_and_sent_unless_they_are_called_off(seated):
    dm, *_ = seated()
    dm.route(
        "**/tools/loot/", lambda route: route.abort() if route.request.method == "POST" else route.continue_()
    )
    for count, name in enumerate(("Wrong chest", "First chest", "Second chest"), 1):
        do.follow(dm, "Loot", exact=True)
        do.fill(dm, What_it_is=name)
        press(dm, "They find it")
        expect(dm.locator("#unanswered li")).to_have_count(count)
        press(dm, "Close", exact=True)
    press(dm, "Stop trying")
    dm.unroute_all()
    expect(dm.locator("#unanswered li")).to_have_count(0)
    finds = dm.locator("#log .leaflet:not(.arrival) .name")
    expect(finds).to_have_count(2)
    assert set(finds.all_inner_texts()) == {"First chest", "Second chest"}


def test_a_tap_that_was_called_off_but_had_counted_can_be_made_again(seated):
    dm, *_ = seated()

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    dm.route("**/rest/", lose_the_answer)
    press(dm, "Call a rest")
    expect(dm.locator("#log").get_by_text("rested")).to_have_count(1)
    press(dm, "Stop trying")
    dm.unroute_all(behavior="wait")
    say(dm, "That was restful.")
    expect(dm.locator("#log")).to_contain_text("That was restful.")
    press(dm, "Call a rest")
    expect(dm.locator("#log").get_by_text("rested")).to_have_count(2)


def test_a_waiting_whisper_is_not_sent_as_whoever_signs_in_next(seated, sample):
    dm, _, cai = seated()
    do.become(cai, sample, "ana")
    say(cai, "/w DM I am the traitor")
    expect(cai.locator("#outbox")).to_contain_text("You are signed out")
    do.become(cai, sample, "cai")
    expect(dm.locator("#log > li", has_text="traitor")).to_contain_text("Dorrum")
