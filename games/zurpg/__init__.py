"""Holds ZURPG's pages and forms. Its rules are in `rules.zurpg`."""
