"""Skirmish on the site. Its rules are in `rules.skirmish`."""
