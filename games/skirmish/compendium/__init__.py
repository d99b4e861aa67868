"""Skirmish in the compendium and its editor."""
