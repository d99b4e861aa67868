"""A site that has no game but the toy, so that anything of another game's on a page comes from shared code."""

from tests.toy_game import settings as beside
from tests.toy_game.settings import *  # noqa: F403

*_others, _toy = beside.GAMES
GAMES = [_toy]
INSTALLED_APPS = [app for app in beside.INSTALLED_APPS if app not in _others]
