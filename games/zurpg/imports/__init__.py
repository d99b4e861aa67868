"""Imports a character or an enemy from the forum, and exports a character."""
