import os
from tempfile import TemporaryDirectory

from machine.processes import spare_the_collector
from tests import undefined
from tests.browser.chromium import MISSING
from tests.sites import SHARED_FOLDER


def pytest_configure(config):
    undefined.forbid()
    if not hasattr(config, "workerinput"):  # xdist's workers inherit it
        folder = TemporaryDirectory(prefix="zurpg-sites-")
        os.environ[SHARED_FOLDER] = folder.name
        config.add_cleanup(folder.cleanup)


def pytest_collection_modifyitems(items):
    """Leaves the rules' many short files for last, so that the workers finish together."""
    items.sort(key=lambda item: item.nodeid.startswith(("tests/rules/", "tests/abilities/")))


def pytest_collection_finish():
    spare_the_collector()


def pytest_terminal_summary(terminalreporter):
    skipped = [report for report in terminalreporter.stats.get("skipped", []) if MISSING in str(report.longrepr)]
    if skipped:
        terminalreporter.write_sep("!", MISSING, red=True, bold=True)
        for report in skipped:
            terminalreporter.write_line(f"SKIPPED {report.nodeid}", red=True)
