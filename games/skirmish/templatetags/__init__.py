"""Holds Skirmish's template tags."""
