"""Fits ZURPG into the compendium and its editor."""
