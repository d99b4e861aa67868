import re

from playwright.sync_api import expect

from tests.browser import clicks as do

# As when a turn's buttons come in the same frame as the line before them.
LINES_THEN_BUTTONS = """async () => {
  document.getElementById("log").insertAdjacentHTML("beforeend", "<li>Filler</li>".repeat(60));
  document.getElementById("newer").click();
  document.getElementById("actions").style.minHeight = "300px";
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
}"""
SCROLL_UP = """(box) => new Promise((scrolled) => {
  box.addEventListener("scroll", () => scrolled());
  box.scrollTop = 0;
})"""


def test_the_log_follows_new_lines_until_its_reader_scrolls_up(sample, visitor):
    ana = visitor(sample.url, **do.PHONE)
    do.become(ana, sample, "ana")
    ana.goto("/tables/1/")
    do.be_live(ana)
    do.show_tab(ana, "log")
    ana.evaluate(LINES_THEN_BUTTONS)
    expect(ana.locator("#log > li").last).to_be_in_viewport()

    ana.locator("#scroll").evaluate(SCROLL_UP)
    do.moving(ana, lambda: do.say(ana, "Hello"))
    expect(ana.locator("#log > li").last).not_to_be_in_viewport()
    expect(ana.get_by_label("Message")).to_be_focused()  # which hides the actions, until it is left
    do.press(ana, "New lines")
    expect(ana.locator("#log > li").last).to_be_in_viewport()
    do.follow(ana, "What you can type")
    expect(ana.locator("#popup")).to_contain_text("/me")


def test_lines_have_the_times_and_days_of_the_accounts_zone_which_are_not_read_out(sample, visitor):
    sample.run(
        "User.objects.filter(username='ana').update(time_zone='Asia/Tokyo');"
        "from tables import chat; seat = Seat.objects.get(table=1, user__username='ana');"
        "chat.say(seat, 'Late'); chat.say(seat, 'Later');"
        "seat.table.lines.update(at='2026-03-01T14:59Z');"
        "seat.table.lines.filter(pk=seat.table.lines.last().pk).update(at='2026-03-01T15:00Z')"
    )
    ana = visitor(sample.url, timezone_id="America/New_York")
    do.become(ana, sample, "ana")
    ana.goto("/tables/1/")
    do.be_live(ana)
    expect(ana.locator("#log time").first).to_have_text("23:59")
    expect(ana.locator("#log time").last).to_have_text("00:00")
    expect(ana.locator("#log .day")).to_have_text([re.compile("1 March 2026"), re.compile("2 March 2026")])

    do.moving(ana, lambda: do.say(ana, "**Good** morning"))
    expect(ana.locator("#log .day")).to_have_count(3)
    expect(ana.get_by_role("log")).to_have_text("Tamsin: Good morning")

    do.say(ana, "/delete")
    expect(ana.locator("#log > li", has_text="Deleted by").locator("time")).to_have_text(re.compile(r"\d\d:\d\d"))
    expect(ana.locator("#log .day")).to_have_count(3)
