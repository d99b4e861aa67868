"""The real settings, with the real hash for passwords, but with dice that fall alike in every run."""

import os
from random import Random

from tables import chance
from zurpg_site.settings import *  # noqa: F403

chance.source = Random(os.environ.get("TEST_SEED", "1"))
POSTS_A_MINUTE = 0
