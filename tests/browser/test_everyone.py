"""Every page on a phone, by axe in both themes; a battle by keyboard; what a screen reader hears."""

import re
from functools import partial

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser import clicks as do
from tests.browser.clicks import follow, press
from tests.sites import site

PAGES = "from tests.site.everything import print_pages; print_pages()"
# What the same routes show to someone else, or for the other game.
MORE = [
    ("visitor", "/"),
    ("visitor", "/accounts/login/"),
    ("visitor", "/accounts/signup/"),
    ("dm", "/quests/1/"),
    ("dm", "/bounties/wanted/1/"),
    ("dm", "/compendium/?game=skirmish"),
    ("dm", "/compendium/new/map/?game=skirmish"),
    ("player", "/practice/?game=skirmish"),
    ("player", "/rules/?game=skirmish"),
]
FAULTS = """async (options) => (await axe.run({ resultTypes: ["violations"], ...options })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact)).map(({ id, nodes }) => [id, nodes[0].html])"""


# In place of going there, which would start axe from cold for each page.
SHOW = """async ([address, html]) => {
  const { title, head, body } = new DOMParser().parseFromString(html, "text/html");
  const styles = [...head.querySelectorAll("link[rel=stylesheet]")];
  if (styles.length) {
    for (const link of document.head.querySelectorAll("link[rel=stylesheet]")) link.remove();
    document.head.append(...styles);
    await Promise.all(styles.map((link) => new Promise((loaded) => link.addEventListener("load", loaded))));
  }
  history.replaceState(null, "", address);
  document.title = title;
  document.body.replaceWith(body);
}"""
# Axe's time grows with a list's length, and a hundred cards that are built alike pass or fail alike.
THIN_OUT = """() => {
  const build = (part) => [part, ...part.querySelectorAll("*")].map((each) => [each.tagName, each.getAttribute("class"), ...each.getAttributeNames()]).join();
  for (const list of [...document.querySelectorAll("main *")].filter((each) => each.children.length > 5).reverse()) {
    const seen = new Set();
    for (const part of [...list.children].filter((each) => !each.matches("h1, h2, h3, td, th, dt, dd"))) {
      if (seen.has(build(part))) part.remove();
      seen.add(build(part));
    }
  }
}"""  # noqa: E501


def faults_of(page, thin_out=False):
    found = [("is wider than the screen",)] * (page.evaluate("document.documentElement.scrollWidth") > 360)
    if thin_out:
        page.evaluate(THIN_OUT)
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    page.emulate_media(color_scheme="light")
    found += [("light", *fault) for fault in page.evaluate(FAULTS, {})]
    page.emulate_media(color_scheme="dark")  # which changes colours, and nothing else
    found += [
        ("dark", *fault) for fault in page.evaluate(FAULTS, {"runOnly": ["color-contrast", "link-in-text-block"]})
    ]
    return [(page.url, *fault) for fault in found]


def test_every_page_fits_a_phone_and_passes_axe_in_both_themes(tmp_path, visitor):
    with site(tmp_path, PAGES) as server:
        page, filled, faults = visitor(server.url, **do.PHONE), server.filled_with, []
        assert {who for who, _ in filled["pages"]} == {"player", "dm", "owner"}
        page.goto("/")
        for who, address in filled["pages"] + MORE:
            do.become(page, server, who)
            answer = page.request.get(address)
            assert answer.ok, address
            page.evaluate(SHOW, [address, answer.text()])
            faults += faults_of(page, thin_out=True)
        for name, html in filled["rare"].items():
            page.evaluate(SHOW, [name, html])
            faults += faults_of(page)
        page.evaluate(SHOW, ["/bad/", "<title>Bad</title><main><input></main>"])
        assert [fault[2] for fault in faults_of(page, thin_out=True)] == ["label"]
    assert faults == []


def test_the_table_passes_axe_in_play_and_announces_new_lines(seated):
    dm, ana, _ = everyone = seated(dm=do.PHONE)
    do.ask_for_a_jump(dm, 12)
    expect(dm.locator("#checks")).to_be_visible()
    faults = faults_of(dm)
    follow(dm, "Ask for a check")
    expect(dm.locator("#popup")).to_be_visible()
    faults += faults_of(dm)
    press(dm, "Close", exact=True)
    do.moving(dm, lambda: press(dm, "Reveal Wings over the Landing"))
    do.be_in_step(everyone, dm)
    do.pass_turns_until(dm, everyone)
    dm.locator(".option:enabled").first.click()
    faults += faults_of(dm)
    dm.keyboard.press("Escape")
    dm.locator(".fighter a").first.click()
    expect(dm.locator("#popup")).to_contain_text("Set Hearts or Magic")
    faults += faults_of(dm)
    press(dm, "Close", exact=True)

    do.show_tab(ana, "log")
    do.say(ana, "$30d10")
    heard = dm.get_by_role("log").locator("p")
    expect(heard.last).to_have_text(re.compile(r"^Tamsin rolls 30d10: \d+ success(es)?$"))
    expect(heard.filter(has_text="Initiative:")).to_have_count(1)
    do.show_tab(dm, "log")
    assert faults + faults_of(dm) == []


def press_by_keyboard(page, selector):
    for _ in range(80):
        if page.locator(selector).and_(page.locator(":focus")).count():
            return page.keyboard.press("Enter")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}.")


def test_a_battle_is_fought_from_start_to_end_by_keyboard_alone(seated):
    dm, ana, _ = everyone = seated()
    do.moving(dm, lambda: press_by_keyboard(dm, "button:has-text('Reveal Wings over the Landing')"))
    do.be_in_step(everyone, dm)
    press_by_keyboard(ana, "[data-tab=log]")
    for page in everyone:  # from the chat to the actions, past the log
        page.get_by_label("Message").focus()
        for key in ("Shift+Tab", "Shift+Tab", "Enter"):
            page.keyboard.press(key)
    for _ in range(100):
        if not (page := do.whose_turn(everyone)):
            break
        expect(page.locator("#actions:focus, #turn :enabled:focus")).to_be_visible()
        attacks = ".option:enabled:not(:has-text('Cover')) >> nth=0"
        if page.locator(".answers").count():
            button = ".answer:last-of-type"
        elif page is not dm and page.locator(attacks).count():
            press_by_keyboard(page, attacks)
            button = ".aim"
        else:
            button = "#end-turn"
        do.moving(page, partial(press_by_keyboard, page, button))
        do.be_in_step(everyone, page)
    expect(ana.get_by_role("log")).to_contain_text("The party wins!")
    press_by_keyboard(dm, "button:has-text('Close the battle')")
    expect(dm.get_by_role("link", name="Replay it")).to_be_visible()
