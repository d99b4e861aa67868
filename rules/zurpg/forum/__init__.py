"""Reads profiles as the forum keeps them, from BBCode, page text or our own JSON, and writes them back."""
