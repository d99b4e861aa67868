"""Holds Skirmish's pages and forms. Its rules are in `rules.skirmish`."""
