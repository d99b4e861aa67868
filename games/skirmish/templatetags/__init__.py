"""Skirmish's template tags."""
