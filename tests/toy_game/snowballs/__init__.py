"""Snowballs on the site. A real game keeps this in `games/KEY/`."""
