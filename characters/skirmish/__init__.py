"""Skirmish characters and maps."""
