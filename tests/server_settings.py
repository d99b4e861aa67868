"""The real settings, but with a quick hash for passwords, and with dice that fall alike in every run."""

import os
from random import Random

from tables import chance
from zurpg_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TEST_SEED = os.environ.get("TEST_SEED", "1")
chance.source = Random(TEST_SEED)
