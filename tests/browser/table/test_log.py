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
