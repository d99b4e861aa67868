"""The pages that a character of any game has."""
