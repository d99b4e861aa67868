"""Drives the Firefox that is installed, by Mozilla's Marionette. Playwright needs a patched or a newer one."""

import os
import shutil
from contextlib import contextmanager
from unittest.mock import patch

from marionette_driver import By, Wait, errors
from marionette_driver.marionette import Marionette

PATH = shutil.which("firefox-esr") or shutil.which("firefox")
MISSING = "No Firefox was found. Install firefox-esr or firefox, and run make test again."
# With no proxy and no names, Firefox cannot call home. The tests' servers have numbers for addresses.
OFFLINE = {"network.proxy.type": 0, "network.dns.disabled": True, "network.trr.mode": 5}
ERRORS = """
return Services.console.getMessageArray()
  .filter((each) => each instanceof Ci.nsIScriptError && each.flags === Ci.nsIScriptError.errorFlag)
  .filter((each) => each.category.startsWith("CSP") || each.sourceName.startsWith(arguments[0]))
  .map((each) => each.message);
"""


class Firefox(Marionette):
    def find_all(self, selector):
        return self.find_elements(By.CSS_SELECTOR, selector)

    def wait(self, condition, message):
        """Tries again if the page is redrawn under it."""
        wait = Wait(self, timeout=20, ignored_exceptions=errors.StaleElementException)
        return wait.until(lambda _: condition(), message=message)

    def see(self, selector, text=""):
        def shown():
            return next((e for e in self.find_all(selector) if e.is_displayed() and text in e.text), None)

        return self.wait(shown, f"No {selector} shows {text!r}")

    def errors_from(self, url):
        """Script errors and violations of the Content-Security-Policy, as Firefox's own console has them."""
        with self.using_context(self.CONTEXT_CHROME):
            return self.execute_script(ERRORS, [url])


@contextmanager
def running(folder, by_night):
    preferences = OFFLINE | {"layout.css.prefers-color-scheme.content-override": 0 if by_night else 1}
    # Without this, a release build ignores the dummy that Marionette gives it for Mozilla's settings server.
    with patch.dict(os.environ, MOZ_REMOTE_SETTINGS_DEVTOOLS="1"):
        firefox = Firefox(
            bin=PATH, app="fxdesktop", port=0, headless=True, prefs=preferences, gecko_log=str(folder)
        )
    try:
        firefox.start_session()
        yield firefox
    finally:
        firefox.cleanup()
