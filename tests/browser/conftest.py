import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, clicks
from tests.sites import site

expect.set_options(timeout=20_000)


# Not for the whole session: Playwright's event loop would make Django refuse the other tests their database.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        path = chromium.find(playwright)
        if not path:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.MISSING)
        # friends.test stands in for the name of a machine on a home network.
        flags = [*chromium.FLAGS, "--host-resolver-rules=MAP friends.test 127.0.0.1", "--no-proxy-server"]
        with playwright.chromium.launch(executable_path=path, args=flags) as browser:
            yield browser


@pytest.fixture
def server(tmp_path):
    with site(tmp_path) as server:
        yield server
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def visitor(browser):
    """Opens a page in a browser context of its own. A script error or a CSP violation fails the test."""
    contexts, faults = [], []

    def open_page(url, **options):
        contexts.append(browser.new_context(base_url=url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def sample(tmp_path):
    with site(tmp_path, clicks.SAMPLE_TABLE) as server:
        yield server
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def seated(sample, visitor):
    """Opens the starter quest's table for the DM, for Tamsin on a phone and for Dorrum."""

    def open_pages(dm=None):
        pages = []
        for who, screen in (("dm", dm or {}), ("ana", clicks.PHONE), ("cai", {})):
            pages.append(visitor(sample.url, **screen))
            clicks.become(pages[-1], sample, who)
            pages[-1].goto("/tables/1/")
            clicks.be_live(pages[-1])
        return pages

    return open_pages
