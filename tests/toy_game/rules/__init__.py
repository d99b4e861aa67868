"""The rules of Snowballs. A real game keeps these in `rules/KEY/`."""
