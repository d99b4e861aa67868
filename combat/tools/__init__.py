"""This package holds the forms that open over a battle: the DM's overrides, and a player's settings."""
