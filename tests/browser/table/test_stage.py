"""The stage in a browser: what fits, what moves, and what shares the screen with it."""

import re
from functools import partial
from itertools import combinations

import pytest
from playwright.sync_api import expect

from benchmarks.live.pages import Page, first_visit_kb
from tests.browser import clicks as do
from tests.sites import site

BATTLES = """
import json
from quests import party, postings, sessions
from tests.site.world import client_of, hero_of, start_battle
people = {"dm": User.objects.create_user("Marin", role="owner")}
heroes = "tamsin dorrum nerissa pim quill sizzik vesper wendel zahra kasumi grubb tamsin".split()
crowd = ["king-dodongo", "queen-gohma", *["moblin", "keese", "octorok", "deku-baba"] * 7]
for size, foes in ((1, ["moblin"]), (4, ["regal-mothula", "keese", "keese"]), (12, crowd), (1, [])):
    quest = postings.post(people["dm"], title="The Well", story="It is dry.", party_size=12)
    for n, hero in enumerate(heroes[:size]):
        user = people[f"{quest.table_id}-{n}"] = User.objects.create_user(f"player{quest.table_id}x{n}")
        party.join(quest, hero_of(user, hero))
    quest.table.seats.update(answers={"counter": "never", "reroll": "never"})
    sessions.open_next(quest)
    if foes:
        start_battle(Quest.objects.get(pk=quest.pk), *foes)
print(json.dumps({"sessions": {who: client_of(u).cookies["zurpg_session"].value for who, u in people.items()}}))
"""
SIDEWAYS = do.PHONE | {"viewport": {"width": 740, "height": 360}}
DUEL, BOSS, CROWD, CAMP = 1, 2, 3, 4
# Animations wait where they start, so that a test can look at any moment of them.
HOLD_STILL = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const made = animate.apply(this, given);
    made.pause();
    return made;
  };
}"""


@pytest.fixture
def battles(tmp_path):
    with site(tmp_path, BATTLES) as server:
        yield server
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def sit(battles, visitor):
    def open_table(table, who=None, **screen):
        page = visitor(battles.url, **screen)
        do.become(page, battles, who or f"{table}-0")
        page.goto(f"/tables/{table}/")
        do.be_live(page)
        return page

    return open_table


def boxes(page, selector):
    return page.locator(selector).evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 1 and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 1


def is_inside(box, frame):
    return all(box[each] >= frame[each] - 1 for each in ("left", "top")) and all(
        box[each] <= frame[each] + 1 for each in ("right", "bottom")
    )


def hit_everyone(dm, table_size):
    do.show_tab(dm, "tools")
    do.follow(dm, "Improvise an attack")
    expect(dm.locator("#popup [name=at]").first).to_be_visible()
    do.fill(dm, Dice_Modifier=99, Damage="1")
    dm.get_by_label("By", exact=True).select_option("f1")
    for target in dm.locator("#popup [name=at][value^=c]").all()[:table_size]:
        target.check()
    do.moving(dm, dm.get_by_role("button", name="Roll it").click)


@pytest.mark.parametrize("screen", [{}, do.PHONE, SIDEWAYS], ids=["desk", "phone", "sideways"])
def test_from_a_duel_to_a_crowd_everyone_stands_in_view_and_apart(sit, screen):
    for table, count in ((DUEL, 2), (BOSS, 7), (CROWD, 42)):
        page = sit(table, **screen)
        fighters, (frame,) = boxes(page, ".fighter"), boxes(page, ".theatre")
        assert len(fighters) == count
        assert all(is_inside(each, frame) and each["width"] >= 24 for each in fighters)
        assert not any(overlap(*pair) for pair in combinations(fighters, 2))
        assert page.locator(".theatre img").evaluate_all("all => all.every(each => each.naturalWidth > 0)")
    assert boxes(page, "#fighter-f1")[0]["width"] == pytest.approx(2 * boxes(page, "#fighter-f3")[0]["width"])

    expect(page.locator(".fighter.own")).to_contain_text(
        re.compile(r"Tamsin.*You\s+17/17", re.S), use_inner_text=True
    )

    do.press(page, "List", exact=True)
    expect(page.locator("#fighter-f3")).to_contain_text("16/16", use_inner_text=True)
    page.reload()
    expect(page.locator("#as-list")).to_have_attribute("aria-pressed", "true")


def test_a_figure_shows_its_odds_and_is_the_second_tap(sit):
    dm, ana = pages = sit(DUEL, "dm"), sit(DUEL, **do.PHONE)
    do.pass_turns_until(ana, pages)
    ana.evaluate(HOLD_STILL)
    do.press(ana, "Slash")
    expect(ana.locator("#fighter-f1")).to_have_attribute("data-odds", re.compile(r"\d+% hit"))
    do.moving(ana, ana.locator("#fighter-f1 .figure").tap)
    attack, defence = re.search(r"Slash \w+ Moblin, (\d+) vs (\d+)", ana.inner_text("#log")).groups()
    expect(ana.locator(".pools .pool > b")).to_have_text([attack, defence])
    expect(dm.locator("#log")).to_contain_text("Tamsin's Slash")
    expect(ana.locator(".party .you")).to_be_visible()  # after a redraw too
    expect(dm.locator(".you")).to_have_count(0)


def test_numbers_that_come_at_once_never_overlap_and_stay_away_if_motion_is_reduced(sit):
    dm, phone, calm = sit(CROWD, "dm"), sit(CROWD, **do.PHONE), sit(CROWD, reduced_motion="reduce")
    for page in (phone, calm):
        page.evaluate(HOLD_STILL)
    hit_everyone(dm, 12)
    do.be_in_step([phone, calm], dm)
    phone.evaluate("document.getAnimations().forEach(each => each.currentTime = 800)")
    numbers = boxes(phone, ".float")
    assert (
        len(numbers) == phone.locator("#log > li:last-child :is([data-hearts], [data-cue*=missed])").count() >= 10
    )
    assert not any(overlap(*pair) for pair in combinations(numbers, 2))
    expect(calm.locator(".spectacle > *")).to_have_count(0)


def test_a_treasure_is_held_up(sit):
    dm, ana = sit(CAMP, "dm"), sit(CAMP)
    ana.evaluate(HOLD_STILL)
    do.use_tool(dm, "Loot", "They find it", Rupees=20)
    expect(ana.locator(".party .you")).to_be_visible()  # between battles too
    expect(ana.locator(".held-up img")).to_have_attribute("src", re.compile("rupees"))


@pytest.mark.parametrize("width", [360, 900, 1440])
def test_the_dms_tools_leave_the_log_in_view(sit, width):
    dm = sit(BOSS, "dm", viewport={"width": width, "height": 740})
    do.show_tab(dm, "tools")
    for each in (dm.get_by_role("link", name="Rewind"), dm.locator("#log > li").last, dm.get_by_label("Message")):
        expect(each).to_be_in_viewport()
    assert not any(overlap(*pair) for pair in combinations(boxes(dm, ".drawer, .log, .stage"), 2))


def test_the_log_keeps_to_its_end_when_the_window_changes(sit):
    dm = sit(BOSS, "dm", viewport={"width": 1440, "height": 900})
    for n in range(12):
        do.moving(
            dm, partial(do.say, dm, f"Line {n}, which is long enough to wrap differently in a narrower log.")
        )
    do.show_tab(dm, "tools")
    dm.set_viewport_size({"width": 1024, "height": 700})
    do.moving(dm, lambda: do.say(dm, "And one more."))
    expect(dm.locator("#log > li").last).to_be_in_viewport()


def test_a_riddle_and_the_box_to_answer_it_are_in_view_with_the_keyboard_up(sit):
    dm, ana = sit(CAMP, "dm"), sit(CAMP, **do.PHONE)
    do.say(
        dm,
        "/narrate The door speaks. " + "I have a mouth and never eat, a bed and never sleep. " * 3 + "What am I?",
    )
    expect(ana.locator(".told .narration")).to_be_in_viewport(ratio=1)
    ana.get_by_label("Message").tap()
    expect(ana.locator(".theatre")).to_be_visible()  # until a keyboard takes the room
    ana.set_viewport_size({"width": 360, "height": 380})
    expect(ana.locator("#log .narration")).to_be_in_viewport(ratio=1)
    expect(ana.get_by_label("Message")).to_be_in_viewport(ratio=1)


def test_a_replay_plays_pauses_and_has_a_link_to_each_step(sit, battles, visitor):
    dm = sit(BOSS, "dm")
    for _ in range(3):
        hit_everyone(dm, 1)
    do.use_tool(dm, "End the battle", "End it", Winner="The party")
    do.moving(dm, dm.locator("#close-battle").click)
    stranger = visitor(battles.url)
    stranger.clock.install()
    stranger.goto(dm.get_by_role("link", name="Replay it").get_attribute("href"))
    stranger.clock.pause_at(stranger.evaluate("Date.now()") / 1000 + 5)

    do.press(stranger, "Play")
    expect(stranger).to_have_url(re.compile(r"step=2$"))
    expect(stranger.locator("#this-step")).to_have_text("step 2 of 5")  # and only now is the next one timed
    stranger.clock.run_for(2100)
    expect(stranger).to_have_url(re.compile(r"step=3$"))
    do.press(stranger, "Pause")
    stranger.clock.run_for(5000)
    stranger.reload()
    expect(stranger.locator("#this-step")).to_have_text("step 3 of 5")
    do.follow(stranger, "End", exact=True)
    expect(stranger.locator(".verdict")).to_have_text("The party wins!")


def test_a_first_visit_to_a_boss_fight_is_under_150_kb_with_its_art(battles):
    assert (
        60 < first_visit_kb(Page(battles.port, f"/tables/{BOSS}/", battles.filled_with["sessions"]["2-0"])) < 150
    )
