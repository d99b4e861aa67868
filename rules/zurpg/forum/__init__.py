"""Profiles as the forum keeps them: read from BBCode, page text or our own JSON, and written back."""
