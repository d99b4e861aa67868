"""Snowballs: a third game, as small as one can be, which proves that a game touches no shared file."""
