"""Holds the commands that take adventures' files."""
