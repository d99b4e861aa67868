"""Fits Skirmish into the compendium and its editor."""
