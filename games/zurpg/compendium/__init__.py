"""ZURPG in the compendium and its editor."""
