from zurpg_site.settings import *  # noqa: F403

POSTS_A_MINUTE = 0  # no limit: one bot plays faster than a room of people
