"""Holds the site's side of ZURPG's battles: how they open, the DM's tools, thieves and the lesson."""
