"""These are the pages that a character of any game has."""
