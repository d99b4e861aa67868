"""Finds a Chromium for the browser tests. Run as a module, it tries to fetch one if there is none."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

MISSING = "NO CHROMIUM WAS FOUND, SO THE BROWSER TESTS DID NOT RUN. Install chromium, and run make test again."
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]


def find(playwright):
    on_path = filter(
        None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"])
    )
    own = playwright.chromium.executable_path
    return next(on_path, own if Path(own).exists() else None)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find(playwright)
    if not found:
        print("No Chromium is installed; trying to download one for the browser tests.", flush=True)
        with suppress(subprocess.TimeoutExpired):
            subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], timeout=180)
