"""Bringing a character or an enemy across from the forum, and exporting a character."""
