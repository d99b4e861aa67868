"""ZURPG on the site. Its rules are in `rules.zurpg`."""
