"""A player lines up a move while waiting, and the DM gives like foes one order."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import pass_turns_until, press
from tests.sites import site

SKIRMISH_TABLE = """
import json
from games.skirmish.characters import building
from quests import party, postings, sample, sessions
from tests.site.world import client_of, entry
people = {"dm": User.objects.create_user("Marin", role="owner")}
sample.load_sample()
quest = postings.post(people["dm"], game="skirmish", title="Spoons", story="", advancement_points=2)
for name, hero in (("ana", "hero-wren"), ("cai", "hero-bram")):
    people[name] = User.objects.create_user(name)
    party.join(quest, building.adopt(people[name], entry(hero, "skirmish").content))
quest.table.seats.update(answers={"effort": "never"})
sessions.open_next(quest)
cookies = {who: client_of(u).cookies["zurpg_session"].value for who, u in people.items()}
print(json.dumps({"table": quest.table_id, "sessions": cookies}))
"""


@pytest.fixture
def skirmish(tmp_path, visitor):
    """The DM, Wren and Bram, against two Bandits."""
    with site(tmp_path, SKIRMISH_TABLE) as server:
        pages = [visitor(server.url) for _ in range(3)]
        for who, page in zip(("dm", "ana", "cai"), pages, strict=True):
            do.become(page, server, who)
            page.goto(f"/tables/{server.filled_with['table']}/")
            do.be_live(page)
        do.start_battle(pages[0], Bandit=2)
        do.be_in_step(pages, pages[0])
        yield pages
    assert "Traceback" not in server.output, server.output


def line_up(page, action, target):
    page.locator("#ahead").get_by_role("button", name=re.compile(f"^{action}")).click()
    page.locator(".fighter.in-reach", has_text=target).click()
    expect(page.locator("#lined-up")).to_contain_text(f"Lined up: {action} on {target}")


def assert_more_is_clear(page):
    expect(page.locator("#more")).to_be_in_viewport(ratio=1)
    more, last_row = (page.locator(each).bounding_box() for each in ("#more", "#turn-end"))
    assert more["y"] + more["height"] <= last_row["y"] + 1


def set_hearts(dm, name, hearts):
    do.use_tool(dm, (name, "Set Hearts or Magic"), "Set", Hearts=hearts)


def test_a_move_is_lined_up_and_offered_or_else_dropped_with_a_word(seated):
    dm, ana, cai = table = seated()
    do.start_battle(dm, Moblin=2)
    do.be_in_step(table, dm)
    pass_turns_until(cai, table)
    cai.set_viewport_size(do.PHONE["viewport"])
    expect(cai.locator(".option:visible")).to_have_count(8)
    assert_more_is_clear(cai)
    press(ana, "Plan my turn")
    press(ana, "Slash")
    set_hearts(dm, "Moblin 1", 9)
    expect(ana.locator(".aim:visible", has_text="Moblin 1")).to_contain_text(re.compile(r"% hit · [\d.]+ of 9\b"))
    press(ana, "Back")
    line_up(ana, "Slash", "Moblin 1")
    pass_turns_until(ana, table)
    expect(ana.locator("#play-lined-up b")).to_have_text(re.compile(r"Slash on Moblin 1, >?\d+% hit"))
    assert_more_is_clear(ana)
    set_hearts(dm, "Moblin 1", 0)
    expect(ana.locator("#lined-up")).to_contain_text("Slash on Moblin 1 cannot be played now.")
    expect(ana.locator("#play-lined-up")).to_be_hidden()

    do.end_turn(ana)
    do.be_in_step(table, ana)
    expect(ana.locator("#lined-up")).to_be_hidden()
    if do.whose_turn(table) is ana:  # her Bonus Turn was the last, and her turn is the first
        do.end_turn(ana)
        do.be_in_step(table, ana)
    shown = "lines => lines.map(line => line.innerText.trim())"  # no line is only its time
    assert not any(
        re.fullmatch(r"\d+:\d+( [AP]M)?", each) for each in ana.locator("#log > li").evaluate_all(shown)
    )
    press(ana, "More")
    line_up(ana, "Strike with Power", "Moblin 2")
    pass_turns_until(ana, table)
    expect(ana.locator("#log")).not_to_contain_text("Tamsin's Strike")
    ana.locator("#play-lined-up").click()
    expect(cai.locator("#log")).to_contain_text(re.compile("Tamsin's Strike with Power.* Moblin 2"))


def test_a_lined_up_area_move_outlasts_a_fallen_target_an_undo_and_a_refusal(seated):
    dm, ana, cai = table = seated()
    do.start_battle(dm, Moblin=3)
    do.be_in_step(table, dm)
    pass_turns_until(cai, table)
    press(ana, "Plan my turn")
    press(ana, "More")
    press(ana, re.compile("^Escape"))
    press(ana, "All enemies")
    set_hearts(dm, "Moblin 1", 0)
    do.be_in_step(table, dm)
    pass_turns_until(ana, table)
    play = ana.locator("#play-lined-up:visible")
    expect(play).to_contain_text("Escape: All enemies")

    do.moving(dm, dm.locator("#undo").click)
    do.be_in_step(table, dm)
    expect(ana.locator("#lined-up:visible")).to_contain_text("Lined up: Escape")
    pass_turns_until(ana, table)

    def as_if_stale(route):
        route.continue_(post_data=re.sub(r"version=\d+", "version=0", route.request.post_data))

    ana.route("**" + ana.locator("#turn").get_attribute("action"), as_if_stale)
    play.click()
    expect(ana.locator(".dock .refusal")).not_to_be_empty()
    expect(play).to_contain_text("Escape: All enemies")

    do.end_turn(dm)
    do.be_in_step(table, dm)
    expect(ana.locator("#lined-up")).to_be_hidden()


def test_the_dms_tick_outlasts_a_redraw_and_the_order_is_carried_out(seated, sample):
    dm, *_ = table = seated()
    sample.run("Seat.objects.update(answers={'counter': 'never', 'reroll': 'never'})")
    do.start_battle(dm, Keese=3)
    do.be_in_step(table, dm)
    while not dm.get_by_label("Same order for all 3").count():
        do.end_turn(current := do.whose_turn(table))
        do.be_in_step(table, current)
    dm.get_by_label("Same order for all 3").check()
    set_hearts(dm, "Dorrum", 15)
    expect(dm.get_by_label("Same order for all 3")).to_be_checked()
    do.attack(dm, "Swoop", "Dorrum")
    swoops = dm.locator("#log > li", has_text=re.compile("Swoop (hits|misses) Dorrum"))
    while dm.locator("#orders").count():
        if (current := do.whose_turn(table)) and current is not dm:
            do.end_turn(current)
            do.be_in_step(table, current)
        dm.wait_for_timeout(200)
    expect(swoops).to_have_count(3)


def test_the_tick_outlasts_a_move_but_not_an_order(skirmish):
    dm, *_ = skirmish
    tick = dm.get_by_label("Same order for both")
    pass_turns_until(dm, skirmish)
    tick.check()
    dm.locator("#grid").focus()
    for key in ("ArrowLeft", "Enter"):
        dm.keyboard.press(key)
    do.moving(dm, lambda: press(dm, "Move to"))
    expect(tick).to_be_checked()
    do.end_turn(dm)
    expect(tick).to_have_count(0)
    while not tick.count():
        do.moving(dm, dm.locator("#undo").click)
    expect(tick).not_to_be_checked()

    # As when the leader's order earns it more to do, and so its turn stays open.
    dm.route("**" + dm.locator("#turn").get_attribute("action"), lambda route: route.fulfill(status=204))
    tick.check()
    press(dm, "End turn")
    expect(tick).not_to_be_checked()


def test_a_lined_up_move_outlasts_an_interruption(skirmish):
    dm, *heroes = skirmish
    while (first := do.whose_turn(skirmish)) is dm:
        do.end_turn(dm)
        do.be_in_step(skirmish, dm)
    [second] = [page for page in heroes if page is not first]
    press(second, "Plan my turn")
    second.locator("#ahead .option:enabled").first.click()
    expect(second.get_by_role("button", name="Back")).to_be_in_viewport(ratio=1)
    second.locator(".aim:visible").first.click()
    press(first, "More")
    press(first, re.compile("^Delay"))
    do.fill(first, The_trigger="A sign")
    do.moving(first, first.locator(".aim:visible").click)
    do.be_in_step(skirmish, first)
    pass_turns_until(second, skirmish)
    do.moving(first, lambda: press(first, "It has happened"))
    do.be_in_step(skirmish, first)
    do.end_turn(first)
    expect(second.locator("[data-mine] #lined-up")).to_be_visible()
    expect(second.locator(".token.own.acting")).to_have_count(1)
    expect(second.locator(".roster [aria-current] .you")).to_be_visible()
