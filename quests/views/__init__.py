"""These are the pages of the board and of a quest."""
