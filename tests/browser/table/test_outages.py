"""The pages of a battle when the server goes away, or the reader does."""

import re

from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import follow, press
from tests.browser.table.test_combat import strike_tamsin

LONG_AGO = "import datetime as d; Battle.objects.update(asked_at=d.datetime.now(d.UTC) - d.timedelta(seconds=65))"


def test_a_question_whose_minute_ran_out_while_the_server_was_down_is_still_open(seated, sample):
    dm, ana, cai = seated()
    do.start_battle(dm, Moblin=2)
    strike_tamsin(dm, -99)
    expect(ana.locator("#turn")).to_contain_text("Counter Moblin 1?")
    sample.kill()
    sample.run(LONG_AGO)
    sample.start()
    cai.reload()
    expect(cai.locator("#clock")).to_have_text(re.compile("1:00|0:[1-5]"))
    do.be_live(ana)
    press(ana, "Slash")
    expect(cai.locator("#log")).to_contain_text("Tamsin counters Moblin 1!")


def test_a_replay_keeps_its_step_on_reload_and_back(seated):
    dm, *_ = seated()
    do.start_battle(dm, Moblin=1)
    do.use_tool(dm, ("Moblin", "Set Hearts"), "Set", Hearts=3)
    do.use_tool(dm, ("Moblin", "Set Hearts"), "Set", Hearts=0)
    press(dm, "Close the battle")
    dm.goto(dm.get_by_role("link", name="Replay it").get_attribute("href"))
    follow(dm, "Next")
    expect(dm.locator("#to-next")).to_be_focused()
    dm.keyboard.press("Enter")
    expect(dm.locator("#replay")).to_contain_text("step 3 of")
    dm.reload()
    expect(dm.locator("#replay")).to_contain_text("step 3 of")
    dm.go_back()
    expect(dm.locator("#replay")).to_contain_text("step 2 of")


def test_the_bench_says_that_the_server_failed_and_goes_on_afterwards(seated):
    dm, *_ = seated()
    dm.goto("/quests/1/")
    follow(dm, "Read it")
    answers = [502, 500]

    def fail_twice(route):
        if answers and route.request.method == "POST":
            route.fulfill(status=answers.pop(0))
        else:
            route.continue_()

    dm.route("**/bench/**", fail_twice)
    follow(dm, "Try it on the bench")
    expect(dm.locator("#bench-trouble")).to_contain_text("The server did not answer.")
    press(dm, "Try again")
    expect(dm.locator(".chances li")).to_have_count(3, timeout=60_000)
    expect(dm.locator("#bench-trouble")).to_be_hidden()


def test_a_page_that_was_cut_off_when_the_minute_ran_out_has_it_begun_again(seated, sample):
    dm, ana, cai = seated()
    do.start_battle(dm, Moblin=2)
    strike_tamsin(dm, -99)
    dm.close()
    cai.close()
    sample.run(LONG_AGO)
    ana.route("**/tick/", lambda route: route.abort())
    with ana.expect_response("**/tick/?cut_off"):
        ana.reload()
    expect(ana.locator("#clock")).to_have_text(re.compile("1:00|0:[1-5]"))
    expect(ana.locator("#turn")).to_contain_text("Counter Moblin 1?")
