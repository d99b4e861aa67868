"""The test server's settings, with one more game."""

from tests import server_settings as site
from tests import undefined
from tests.server_settings import *  # noqa: F403

GAMES = [*site.GAMES, "tests.toy_game.snowballs"]
INSTALLED_APPS = [*site.INSTALLED_APPS, GAMES[-1]]  # as the site's own settings do for each game
POSTS_A_MINUTE = 0
undefined.forbid()
