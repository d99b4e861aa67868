"""What people do on the site, by clicking."""

import re

from playwright.sync_api import expect

PASSWORD = "three wise cuccos"
SAMPLE_TABLE = """
import json
from quests import party, sample, sessions
from tests.site.world import client_of, hero_of
people = {"dm": User.objects.create_user("Marin", role="owner")}
sample.load_sample()
quest = Quest.objects.get(pk=1)
for name, hero in (("ana", "tamsin"), ("cai", "dorrum")):
    people[name] = User.objects.create_user(name)
    party.join(quest, hero_of(people[name], hero))
sessions.open_next(quest)
print(json.dumps({"sessions": {who: client_of(u).cookies["zurpg_session"].value for who, u in people.items()}}))
"""
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def press(page, name, exact=False):
    page.get_by_role("button", name=name, exact=exact).first.click()


def follow(page, name, exact=False):
    page.get_by_role("link", name=name, exact=exact).first.click()


def fill(page, **fields):
    for label, value in fields.items():
        page.get_by_label(label.replace("_", " "), exact=True).fill(str(value))


def create_owner(page, server, name="Marin"):
    page.goto(server.owner_link)
    fill(page, Name=name, Password=PASSWORD)
    press(page, "Create the owner's account")
    expect(page.get_by_role("heading", name=f"Well met, {name}")).to_be_visible()


def sign_up(page, name):
    page.goto("/")
    follow(page, "Sign up")
    fill(page, Name=name, Password=PASSWORD)
    press(page, "Sign up")
    expect(page.get_by_role("heading", name=f"Well met, {name}")).to_be_visible()


def become(page, server, who):
    """One of those whom the site was filled with, or else a visitor."""
    session = server.filled_with["sessions"].get(who, "")
    page.context.add_cookies([{"name": "zurpg_session", "value": session, "url": server.url}])


def take_hero(page, hero):
    follow(page, "Characters")
    press(page, f"Play {hero}")


def open_quest(page, title):
    follow(page, "Bounties")
    follow(page, title)


def join(page, title, hero):
    open_quest(page, title)
    press(page, f"Join with {hero}")
    expect(page.get_by_text(f"{hero} is in the party.")).to_be_visible()


def be_live(page):
    expect(page.locator("#connection")).to_have_text("Live")


def show_tab(page, name):
    tab = page.locator(f".tabs [data-tab={name}]")
    (tab if tab.is_visible() else page.locator(".tabs [data-tab=log]")).click()


def say(page, text):
    page.get_by_label("Message").fill(text)
    page.get_by_label("Message").press("Enter")


def start_battle(dm, **foes):
    follow(dm, "Start a battle")
    fill(dm, **foes)
    press(dm, "Start the battle")
    expect(dm.locator("#turn")).to_be_visible()


def ask_for_a_jump(dm, feet):
    follow(dm, "Ask for a check")
    dm.locator("#check-kind").select_option("jump")
    dm.locator("#check-number").fill(str(feet))
    press(dm.locator("#popup"), "Ask", exact=True)
    expect(dm.locator("#popup")).to_be_hidden()


def log_of(page):
    return page.locator("#log > li").evaluate_all("lines => lines.map(line => line.id)")


def be_in_step(pages, source):
    """Waits until every page has the last line that `source` has."""
    last = log_of(source)[-1]
    for page in pages:
        expect(page.locator(f"#table #{last}")).to_be_attached()


def moving(page, move):
    """Makes a move, and waits for its line."""
    before = page.locator("#log > li").count()
    move()
    expect(page.locator(f"#table #log > li >> nth={before}")).to_be_attached()


def attack(page, action, target):
    """The two taps."""
    page.locator("#turn").get_by_role("button", name=re.compile(f"^{action}")).click()
    moving(page, page.locator(".aim:visible", has_text=target).first.click)


def end_turn(page):
    moving(page, page.locator("#end-turn").click)


def whose_turn(pages):
    mine = [page for page in pages if page.locator("[data-mine]").count()]
    assert len(mine) <= 1
    return mine[0] if mine else None


def decline_questions(pages, source):
    """The dice may have earned someone a counter."""
    be_in_step(pages, source)
    while (page := whose_turn(pages)) and page.locator(".answers").count():
        moving(page, page.locator(".answer").last.click)
        be_in_step(pages, page)


def use_tool(dm, link, verb, **fields):
    """One of the DM's forms: from the drawer, or under a fighter's name if `link` is (name, heading)."""
    if isinstance(link, tuple):
        dm.locator(".fighter").get_by_role("link", name=link[0], exact=True).click()
        form = dm.locator(".tools details", has_text=link[1]).first
        if not form.evaluate("details => details.open"):
            form.locator("summary").click()
    else:
        if not dm.get_by_role("link", name=link).count():
            show_tab(dm, "tools")
        follow(dm, link)
        form = dm.locator("#popup")
    for label, value in fields.items():
        field = form.get_by_label(label.replace("_", " "), exact=True)
        if value is True:
            field.check()
        elif field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(str(value))
    moving(dm, form.get_by_role("button", name=verb, exact=True).click)
    expect(dm.locator("#popup")).to_be_hidden()


def pass_turns_until(page, pages):
    while (current := whose_turn(pages)) is not page:
        end_turn(current)
        be_in_step(pages, current)
