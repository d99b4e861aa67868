"""The real settings, but for a password's hash, which is slow on purpose."""

from zurpg_site.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
